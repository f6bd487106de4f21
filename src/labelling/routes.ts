import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { type Context, Hono } from 'hono';
import { BagwiseError, templateOf } from '../base/errors.js';
import { asFlag, worded } from '../base/remedies.js';
import { readBody } from '../web/body.js';
import type { App } from '../web/listen.js';
import { Refusal } from '../web/refusals.js';
import { ACTION_KEYS, actionIn, originIn } from './actions.js';
import { labellingPage } from './page.js';
import { history, openedCard, search } from './session/cards.js';
import type { Workspace } from './workspace.js';

const LARGEST_BODY = 1_000_000;
const MOST_LISTED = 5000;
const FILE_HEADERS = { 'Content-Type': 'application/octet-stream', 'Content-Disposition': 'attachment' };

/** A browser says which page a request comes from, and no other page can forge that. */
function checkSender({ req }: Context): void {
  const isOwn =
    req.method === 'POST'
      ? req.header('Origin') === `http://${req.header('Host')}`
      : ['same-origin', 'none', undefined].includes(req.header('Sec-Fetch-Site'));
  if (!isOwn) throw new Refusal('bad-origin', 'the app takes requests only from its own page.');
}

const mostOf = ({ req }: Context): number => Math.min(Number(req.query('most')) || 50, MOST_LISTED);

/** The user started the app as a command, so a remedy names flags. */
function refuse(error: unknown): never {
  if (!(error instanceof BagwiseError)) throw error;
  throw new Refusal(error.code === 'system' ? 'not-saved' : 'bad-request', worded(templateOf(error), asFlag));
}

export function createApp(workspace: Workspace): App {
  const { session } = workspace;
  const app: App = new Hono();
  app.get('/', labellingPage(workspace.table.path));
  app.use(async (context, next) => {
    checkSender(context);
    context.header('Cache-Control', 'no-store');
    await next();
  });

  app.get('/state', (context) => {
    const { session: id, row, origin } = context.req.query();
    const known = originIn(origin);
    if (id === session.journal.id && row && known) session.keepShowing(row, known);
    return context.json(workspace.state());
  });
  app.get('/card', (context) => context.json(openedCard(session, session.rowOf(context.req.query('row') ?? ''))));
  app.get('/history', (context) => context.json(history(session, context.req.query('only') ?? '', mostOf(context))));
  app.get('/search', async (context) =>
    context.json(await search(session, context.req.query('for') ?? '', mostOf(context))),
  );
  app.post('/act', async (context) => {
    const body = await readBody(context.env.incoming, LARGEST_BODY, ['session', ...ACTION_KEYS]);
    if (body.session !== session.journal.id) throw new Refusal('conflict', 'this page belongs to another table.');
    await workspace.act(actionIn(body)).catch(refuse);
    return context.json(workspace.state());
  });
  app.get('/table', async (context) => {
    await workspace.saveTable().catch(refuse);
    return context.body(Readable.toWeb(createReadStream(workspace.table.path)) as ReadableStream, 200, FILE_HEADERS);
  });
  app.get('/model', async (context) => context.body(await workspace.advisor.model().catch(refuse), 200, FILE_HEADERS));
  return app;
}
