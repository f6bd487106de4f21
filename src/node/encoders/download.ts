// Brings an encoder from the hub into its cache. Every file appears whole and checked or not at all, so two
// processes may download at once without a lock.
import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { copyFile, mkdir, readFile, rename, rm, stat, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { type Controls, inform } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { COMMIT, type EncoderOrigin } from '../../encoder/name.js';
import { prepare } from '../../encoder/prepare.js';
import { isLfsPointer } from '../../encoder/safetensors.js';
import { writeAtomically } from '../store/atomic-write.js';
import { systemError } from '../system-error.js';
import { openParts } from './folder.js';
import { Hub, type RemoteFile, UnreachableHub } from './hub.js';
import { cacheFolderOf } from './hub-cache.js';

/** Only files of this size get a note and a progress bar. */
const LARGE_BYTES = 2 ** 22;

const isOffline = (): boolean => /^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? '');

function notCached(repository: string): BagwiseError {
  const remedy = 'Unset it to download the encoder, or name a folder or a prepared file.';
  return new BagwiseError('system', `${repository} is not in the cache, and HF_HUB_OFFLINE is set. ${remedy}`);
}

async function makeFolderFor(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error) => {
    throw systemError(error, dirname(path));
  });
}

export async function writeToCache(path: string, content: Uint8Array | string): Promise<void> {
  await makeFolderFor(path);
  await writeAtomically(path, (append) => append(content));
}

async function withHub<T>({ signal }: Controls, work: (hub: Hub) => Promise<T>): Promise<T> {
  const hub = new Hub(signal);
  return work(hub).finally(() => hub.close());
}

function notFound(repository: string, revision: string): BagwiseError {
  const remedy = 'Check the name, or the path if you meant a folder.';
  return new BagwiseError('bad-option', `the hub has no model ${repository}@${revision} (status 404). ${remedy}`);
}

/** The commit that a branch or a tag points to now or, without the hub, the last time that it was asked. */
export async function resolveRevision(repository: string, revision: string, controls: Controls): Promise<string> {
  const path = join(cacheFolderOf(repository), 'refs', revision);
  const known = await readFile(path, 'utf8').catch(() => '');
  try {
    if (isOffline()) throw notCached(repository);
    const file = await withHub(controls, (hub) => hub.find(repository, revision, 'config.json'));
    if (file === undefined) throw notFound(repository, revision);
    const { commit = '' } = file;
    if (!COMMIT.test(commit)) throw new UnreachableHub(`the hub did not name the commit of ${repository}`);
    if (commit !== known) await writeToCache(path, commit);
    return commit;
  } catch (error) {
    if (COMMIT.test(known) && (isOffline() || error instanceof UnreachableHub)) return known;
    throw error;
  }
}

/** The digest of a file in the form of `expected`. Git puts a blob's size before its bytes. */
async function digestOf(path: string, expected: string | undefined): Promise<string> {
  const isGit = expected?.length === 40;
  const hash = isGit ? createHash('sha1').update(`blob ${(await stat(path)).size}\0`) : createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

/** Downloads a file into `blobs/`, and returns its path there. */
async function saveBlob(file: RemoteFile, folder: string, name: string, controls: Controls): Promise<string> {
  const { size: total, digest } = file;
  if (digest !== undefined && (await openParts(join(folder, 'blobs', digest)))) return join(folder, 'blobs', digest);
  const isLarge = (total ?? 0) >= LARGE_BYTES;
  if (isLarge) inform(controls, `Downloading ${name} (${Math.round((total as number) / 1e6)} MB), once.`);
  const unchecked = join(folder, 'blobs', `${randomUUID()}.incomplete`);
  await makeFolderFor(unchecked);
  try {
    await writeAtomically(unchecked, async (append) => {
      let done = 0;
      for await (const chunk of file.download()) {
        if (done === 0 && isLfsPointer(chunk))
          throw new UnreachableHub(`the hub sent a Git LFS pointer in place of ${name}`);
        await append(chunk);
        done += chunk.length;
        if (isLarge) controls.onProgress?.({ stage: 'downloading', done, total });
      }
    });
    const found = await digestOf(unchecked, digest);
    if (found !== (digest ?? found))
      throw new UnreachableHub(`${name} arrived with another digest than the hub gives for it`);
    await rename(unchecked, join(folder, 'blobs', found));
    return join(folder, 'blobs', found);
  } finally {
    await rm(unchecked, { force: true });
  }
}

async function link(blob: string, path: string): Promise<void> {
  await makeFolderFor(path);
  const temporary = `${blob}.${randomUUID()}.incomplete`;
  // Windows lets few users make links.
  await symlink(relative(dirname(path), blob), temporary).catch(() => copyFile(blob, temporary));
  await rename(temporary, path);
}

/** Makes the prepared file of a commit, downloading what the cache lacks. */
export function prepareFromHub(origin: EncoderOrigin, controls: Controls): Promise<Uint8Array> {
  const { repository, commit } = origin;
  const folder = cacheFolderOf(repository);
  return withHub(controls, (hub) => {
    async function open(path: string): ReturnType<typeof openParts> {
      const local = join(folder, 'snapshots', commit, path);
      const cached = await openParts(local);
      if (cached !== undefined) return cached;
      // Offline, an optional file that was never fetched must not pass for one that the repository lacks.
      const absent = join(folder, '.no_exist', commit, path);
      if (await openParts(absent)) return undefined;
      if (isOffline()) throw notCached(repository);
      const file = await hub.find(repository, commit, path);
      if (file !== undefined) await link(await saveBlob(file, folder, `${repository}/${path}`, controls), local);
      else if (path === 'config.json') throw notFound(repository, commit);
      return openParts(local);
    }
    return prepare({ name: repository, open }, origin).catch((error) => {
      throw systemError(error, folder);
    });
  });
}
