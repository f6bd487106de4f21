import { setImmediate } from 'node:timers/promises';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import type { Model } from '../model/model.js';
import { readBytes } from '../web/body.js';
import type { App } from '../web/listen.js';
import type { Metrics } from './metrics.js';
import type { ServerSettings } from './options.js';
import { page } from './page.js';
import { batchOf, bodyOf, documentOf, EXPLAIN_KEYS, nestedOptionsOf, optionsOf, PREDICT_KEYS } from './requests.js';
import type { WatchedModel } from './watched-model.js';

const MODEL_HEADER = 'Bagwise-Model';

let turn: Promise<void> | undefined;

/**
 * Resolves, for all who wait, once the sockets that are ready have been read. Short bodies have arrived by then. Their
 * predictions run back to back while the model is in the processor's cache, and their answers are written in one burst.
 */
function endOfTurn(): Promise<void> {
  turn ??= setImmediate().then(() => {
    turn = undefined;
  });
  return turn;
}

/** JSON, with the id of the model that it comes from. */
function answerOf({ id }: Model, body: unknown): Response {
  return new Response(JSON.stringify(body), { headers: { 'Content-Type': 'application/json', [MODEL_HEADER]: id } });
}

/** The routes. Each request takes the current model once, so its answer never mixes two. */
export function createApp(watched: WatchedModel, metrics: Metrics, settings: ServerSettings): App {
  const app: App = new Hono();
  const { cors: origins, maxBody, maxBatch } = settings;
  if (origins) {
    const origin = origins.includes('*') ? '*' : origins;
    app.use(cors({ origin, allowMethods: ['GET', 'HEAD', 'POST'], exposeHeaders: [MODEL_HEADER] }));
  }

  app.post('/predict', async ({ env: { incoming } }) => {
    const start = performance.now();
    await endOfTurn();
    const body = bodyOf(incoming, await readBytes(incoming, maxBody), PREDICT_KEYS);
    const isBatch = body.texts !== undefined;
    const documents = isBatch ? await batchOf(body, maxBatch) : [await documentOf(body)];
    const { model, answer } = watched.current;
    const { predictions } = await answer({ documents, options: optionsOf(body, documents.length, model) });
    metrics.countPredictions(predictions, start);
    return answerOf(model, isBatch ? { predictions } : predictions[0]);
  });
  // Middleware slows each request that it sees, so `/predict` goes without, and counts for itself.
  for (const route of ['/explain', '/model', '/health', '/metrics', '/']) {
    app.use(route, async (context, next) => {
      await next();
      if (context.res.ok) metrics.countSuccess(route);
    });
  }
  app.post('/explain', async ({ env: { incoming } }) => {
    const body = bodyOf(incoming, await readBytes(incoming, maxBody), EXPLAIN_KEYS);
    const documents = [await documentOf(body)];
    const { model, answer } = watched.current;
    const options = body.predict === undefined ? undefined : nestedOptionsOf(body, model);
    const { predictions, explanation } = await answer({ documents, options: options ?? {}, explains: true });
    return answerOf(model, { ...explanation, prediction: options && predictions[0] });
  });
  app.get('/model', () => answerOf(watched.current.model, watched.current.model.describe()));
  app.get('/health', () => answerOf(watched.current.model, { status: 'ok', id: watched.current.model.id }));
  app.get('/metrics', () => metrics.toResponse());
  app.get('/', page);
  return app;
}
