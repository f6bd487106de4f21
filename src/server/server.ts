import type { Controls } from '../base/controls.js';
import { type Given, parseOptions } from '../base/options.js';
import { listen, type RunningServer } from '../web/listen.js';
import { Metrics } from './metrics.js';
import { SERVER_OPTIONS } from './options.js';
import { createApp } from './routes.js';
import { watchModel } from './watched-model.js';

/** Serves the model in a file over HTTP, and follows that file when it is replaced. */
export async function serve(
  path: string,
  options: Given<typeof SERVER_OPTIONS>,
  controls: Controls,
): Promise<RunningServer> {
  const settings = parseOptions(SERVER_OPTIONS, options);
  const watched = await watchModel(path, controls);
  const metrics = new Metrics(watched);
  return listen(createApp(watched, metrics, settings), { ...settings, onRequest: metrics.onRequest }, controls);
}
