import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Controls, inform, warn } from '../base/controls.js';
import { templateOf } from '../base/errors.js';
import type { Model } from '../model/model.js';
import { loadModel } from '../node/store/model-files.js';

const POLL_MS = 250;

/** Changes whenever the file does. Polling it also sees a swapped symbolic link and a mounted volume, unlike `watch`. */
function versionOf(path: string): Promise<string> {
  return stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs].join(),
    () => 'missing',
  );
}

/** Loads a model, and gives a function for the last good one that its file has held. Watching keeps no process alive. */
export async function watchModel(path: string, controls: Controls): Promise<() => Model> {
  let version = await versionOf(path);
  let model = await loadModel(path);

  async function follow(): Promise<never> {
    for (;;) {
      await sleep(POLL_MS, undefined, { ref: false });
      const latest = await versionOf(path);
      if (latest === version) continue;
      version = latest;
      try {
        model = await loadModel(path);
        inform(controls, `Reloaded ${path}.`);
      } catch (error) {
        warn(controls, `still serving the previous model: ${templateOf(error)}`);
      }
    }
  }

  // A pipe can be read only once.
  if ((await stat(path).catch(() => undefined))?.isFile()) void follow();
  return () => model;
}
