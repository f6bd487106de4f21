import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Controls, inform, warn } from '../base/controls.js';
import { templateOf } from '../base/errors.js';
import { type Answerer, openAnswerer } from './answerer.js';

const POLL_MS = 250;

/** Changes whenever the file does. Polling it also sees a swapped symbolic link and a mounted volume, unlike `watch`. */
function versionOf(path: string): Promise<string> {
  return stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs].join(),
    () => 'missing',
  );
}

export interface WatchedModel {
  /** The last good model that the file has held. */
  current: Answerer;
  /** How often the file changed and could not be loaded. */
  failures: number;
}

/** Loads a model, and again whenever its file changes. Watching keeps no process alive. */
export async function watchModel(path: string, encoder: string | undefined, controls: Controls): Promise<WatchedModel> {
  let version = await versionOf(path);
  const watched = { current: await openAnswerer(path, { encoder, ...controls }), failures: 0 };

  async function follow(): Promise<never> {
    for (;;) {
      await sleep(POLL_MS, undefined, { ref: false });
      const latest = await versionOf(path);
      if (latest === version) continue;
      version = latest;
      try {
        const previous = watched.current;
        watched.current = await openAnswerer(path, { encoder, ...controls });
        void previous.close();
        inform(controls, `Reloaded ${path}: the model is now ${watched.current.model.id}.`);
      } catch (error) {
        watched.failures++;
        warn(controls, `still serving the previous model: ${templateOf(error)}`);
      }
    }
  }

  // A pipe can be read only once.
  if ((await stat(path).catch(() => undefined))?.isFile()) void follow();
  return watched;
}
