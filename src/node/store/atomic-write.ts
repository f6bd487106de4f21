import { randomUUID } from 'node:crypto';
import { rmSync, type Stats } from 'node:fs';
import { type FileHandle, open, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { systemError } from '../system-error.js';
import { isStream, statOrNothing } from './output-path.js';

export type Produce = (append: (content: Uint8Array | string) => Promise<void>) => Promise<void>;

/** For what some file systems and users cannot do, and a file is whole without. */
const ignore = (): void => {};

async function using(opening: Promise<FileHandle>, work: (file: FileHandle) => Promise<void>): Promise<void> {
  const file = await opening;
  await work(file).finally(() => file.close());
}

/** Unlike `write`, which may stop short on a full disk without an error, `writeFile` writes all or fails. */
const fill = (file: FileHandle, produce: Produce): Promise<void> => produce((content) => file.writeFile(content));

async function replace(target: string, existing: Stats | undefined, produce: Produce, mode?: number): Promise<void> {
  const temporary = join(dirname(target), `.${basename(target).slice(0, 50)}.${randomUUID().slice(0, 8)}.tmp`);
  const remove = (): void => rmSync(temporary, { force: true });
  const forget = onExit(remove);
  try {
    await using(open(temporary, 'wx', existing?.mode ?? mode), async (file) => {
      if (existing !== undefined) {
        await file.chown(existing.uid, existing.gid).catch(ignore);
        await file.chmod(existing.mode).catch(ignore);
      }
      await fill(file, produce);
      await file.sync();
    });
    await rename(temporary, target);
  } finally {
    forget();
    remove();
  }
  // The new name outlasts a power cut only once its folder is on the disk too.
  await using(open(dirname(target)), (folder) => folder.sync()).catch(ignore);
}

async function write(path: string, produce: Produce, mode?: number): Promise<void> {
  const existing = statOrNothing(path);
  try {
    if (isStream(path)) await using(open(path, 'a'), (file) => fill(file, produce));
    else await replace(existing === undefined ? path : await realpath(path), existing, produce, mode);
  } catch (error) {
    throw systemError(error, path);
  }
}

/** The latest write of each path, so that a slow one cannot land after a later one. */
const latest = new Map<string, Promise<void>>();

/**
 * Writes what `produce` appends into a file that appears whole or not at all. A link is followed, and an older file
 * passes on its owner and permissions. A new file gets `mode`, less the umask.
 */
export function writeAtomically(path: string, produce: Produce, mode?: number): Promise<void> {
  const key = resolve(path);
  const start = (): Promise<void> => write(path, produce, mode);
  const writing = (latest.get(key) ?? Promise.resolve()).then(start, start);
  latest.set(key, writing);
  return writing.finally(() => latest.get(key) === writing && latest.delete(key));
}
