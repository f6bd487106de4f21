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
  options: Given<typeof SERVER_OPTIONS> & { encoder?: string },
  controls: Controls,
): Promise<RunningServer> {
  const settings = parseOptions(SERVER_OPTIONS, options);
  const watched = await watchModel(path, options.encoder, controls);
  const metrics = new Metrics(watched);
  const app = createApp(watched, metrics, settings);
  try {
    const { url, close } = await listen(app, { ...settings, onRefusal: metrics.countRefusal }, controls);
    return { url, close: () => close().finally(() => watched.current.close()) };
  } catch (error) {
    await watched.current.close();
    throw error;
  }
}
