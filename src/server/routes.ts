import { setImmediate } from 'node:timers/promises';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import type { Model } from '../model/model.js';
import { readBody } from '../web/body.js';
import type { App } from '../web/listen.js';
import type { ServerSettings } from './options.js';
import { page } from './page.js';
import { batchOf, documentOf, topOf } from './requests.js';

const EXPLAIN_KEYS = ['text', 'fields'];
const PREDICT_KEYS = [...EXPLAIN_KEYS, 'texts', 'top'];

let turn: Promise<void> | undefined;

/**
 * Resolves, for all who wait, once the sockets that are ready have been read. Their predictions then run back to back
 * while the model is in the processor's cache, and their answers are written in one burst.
 */
function endOfTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}

/** The routes. Each request asks for the current model once, so a batch is never split between two. */
export function createApp(currentModel: () => Model, settings: ServerSettings): App {
  const app: App = new Hono();
  const { cors: origins, maxBody, maxBatch } = settings;
  if (origins) app.use(cors({ origin: origins.includes('*') ? '*' : origins, allowMethods: ['GET', 'POST'] }));

  app.post('/predict', async (context) => {
    const body = await readBody(context.env.incoming, maxBody, PREDICT_KEYS);
    await endOfTurn();
    const model = currentModel();
    const documents = body.texts === undefined ? [documentOf(body)] : batchOf(body, maxBatch);
    const top = topOf(body, documents.length, model);
    const predictions = documents.map((document) => model.predict(document, top === undefined ? undefined : { top }));
    return context.json(body.texts === undefined ? predictions[0] : { predictions });
  });
  app.post('/explain', async (context) => {
    const body = await readBody(context.env.incoming, maxBody, EXPLAIN_KEYS);
    return context.json(currentModel().explain(documentOf(body)));
  });
  app.get('/model', (context) => context.json(currentModel().describe()));
  app.get('/health', (context) => context.json({ status: 'ok' }));
  app.get('/', page);
  return app;
}
