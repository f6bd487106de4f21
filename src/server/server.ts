import type { Controls } from '../base/controls.js';
import { type Given, parseOptions } from '../base/options.js';
import { listen, type RunningServer } from '../web/listen.js';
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
  return listen(createApp(await watchModel(path, controls), settings), settings, controls);
}
