import { existsSync, readdirSync, realpathSync, rmSync, type Stats } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Controls, inform } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import type { Model } from '../../model/model.js';
import { systemError } from '../system-error.js';
import type { OutputFile } from './output-file.js';
import { isStream, statOrNothing } from './output-path.js';

export interface Saved {
  readonly model: Model;
  readonly path: string;
  readonly bytes: number;
}

/** A live holder renews its lock. One that was killed blocks others for this long. */
const STALE_MS = 20_000;
const RETRY_MS = 50;

/** Changes whenever the file is replaced or rewritten. */
function versionOf(path: string): string {
  const stats = statOrNothing(path);
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

/** A lock is an empty folder. An empty file, such as `touch` or `flock` leaves, counts as one too. */
function checkIsLock(lockPath: string, stats: Stats): void {
  if (stats.isDirectory() ? readdirSync(lockPath).length === 0 : stats.size === 0) return;
  const problem = "this has the name of the model's lock, but is not empty as a lock is. Move it or remove it.";
  throw new BagwiseError('system', problem, { file: lockPath });
}

/** Gives a function that removes the lock once it is stale. The library leaves a file, and a lock that is dated ahead. */
function staleLockRemover(lockPath: string): () => void {
  let [date, renewed] = [Number.NaN, 0];
  return () => {
    const stats = statOrNothing(lockPath);
    if (stats === undefined) return;
    checkIsLock(lockPath, stats);
    // A live holder changes the date, whatever its clock says. So a date in the future counts from when it is first seen.
    if (stats.mtimeMs !== date) [date, renewed] = [stats.mtimeMs, Math.min(stats.mtimeMs, Date.now())];
    if (Date.now() - renewed >= STALE_MS) rmSync(lockPath, { recursive: true, force: true });
  };
}

async function acquire(path: string, controls: Controls): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  const target = existsSync(path) ? realpathSync(path) : path;
  const removeIfStale = staleLockRemover(`${target}.lock`);
  // A lost lock matters only if the model has changed too, and that is checked before the save.
  const options = { stale: STALE_MS, update: 1000, realpath: false, onCompromised() {} };
  for (let tries = 0; ; tries++) {
    try {
      removeIfStale();
      return await lock(target, options);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      // A lock may be released while it is looked into, or a file may go stale just before the library sees it.
      const isBusy =
        code === 'ELOCKED' ||
        (code === 'ENOENT' && syscall === 'scandir') ||
        (code === 'ENOTDIR' && syscall === 'rmdir');
      if (!isBusy) throw systemError(error, path);
      if (tries === 1000 / RETRY_MS) inform(controls, `${path}: waiting for another update of this model to end.`);
      await sleep(RETRY_MS);
    }
  }
}

/**
 * Replaces a model's file with what `update` makes, while no other update runs, so that neither is lost. `train` takes
 * no lock, and a long computation can let one go stale, so a file that has changed meanwhile is left as it is.
 */
export async function replaceUnderLock(
  output: OutputFile,
  controls: Controls,
  update: () => Promise<Model>,
): Promise<Saved> {
  const { path } = output;
  const release = isStream(path) ? undefined : await acquire(path, controls);
  try {
    const version = versionOf(path);
    const model = await update();
    const bytes = model.toBytes();
    await output.write(async (append) => {
      await append(bytes);
      if (release === undefined || versionOf(path) === version) return;
      const problem = 'another command changed the model meanwhile, so this update was not saved. Run it again.';
      throw new BagwiseError('system', problem, { file: path });
    });
    return { model, path, bytes: bytes.length };
  } finally {
    // Releasing a lock that was lost is an error, and no news.
    await release?.().catch(() => {});
  }
}
