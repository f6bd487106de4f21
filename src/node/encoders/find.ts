// From what a user calls an encoder to the encoder. The code that downloads and prepares loads only if it is needed.
import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Controls } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { type Encoder, loadEncoder } from '../../encoder/encoder.js';
import { COMMIT, type EncoderOrigin, REPOSITORY } from '../../encoder/name.js';
import { checkMagic } from '../../encoder/prepared-file.js';
import { systemError } from '../system-error.js';
import { folderRepository, openParts } from './folder.js';
import { preparedPathOf } from './hub-cache.js';

/** Each is tied to a commit, so that it means the same weights for ever, and needs no network once it is cached. */
const SHORT_NAMES: Readonly<Record<string, EncoderOrigin>> = {
  english: { repository: 'sentence-transformers/all-MiniLM-L6-v2', commit: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41' },
  'english-large': {
    repository: 'sentence-transformers/all-mpnet-base-v2',
    commit: 'e8c3b32edf5434bc2275fc9bab85f82640a19130',
  },
  multilingual: {
    repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    commit: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
  },
};

const REVISION = /^\w[\w.-]*(\/\w[\w.-]*)*$/;

async function fromFile(path: string): Promise<Encoder> {
  try {
    // Its first bytes are checked first, so that a large file given by mistake is not read whole.
    const file = await openParts(path);
    if (file !== undefined) checkMagic(await file.read(0, 16));
    return await loadEncoder(await readFile(path));
  } catch (error) {
    throw locate(systemError(error, path), { file: path });
  }
}

async function fromHub(origin: EncoderOrigin, controls: Controls): Promise<Encoder> {
  const path = preparedPathOf(origin.repository, origin.commit);
  // A prepared file that is missing or damaged is made again.
  const cached = await fromFile(path).catch(() => undefined);
  if (cached !== undefined) return cached;
  const { prepareFromHub, writeToCache } = await import('./download.js');
  const bytes = await prepareFromHub(origin, controls);
  // A cache that cannot be written, as in many containers, only costs the time to prepare again.
  await writeToCache(path, bytes).catch(() => {});
  return loadEncoder(bytes);
}

export async function findEncoder(name: string | EncoderOrigin, controls: Controls): Promise<Encoder> {
  if (typeof name !== 'string') return fromHub(name, controls);
  if (Object.hasOwn(SHORT_NAMES, name)) return fromHub(SHORT_NAMES[name], controls);
  const stats = await stat(name).catch(() => undefined);
  if (stats?.isDirectory()) {
    const { prepare } = await import('../../encoder/prepare.js');
    return loadEncoder(await prepare(folderRepository(resolve(name))));
  }
  if (stats !== undefined) return fromFile(name);
  const [repository, revision = 'main', ...rest] = name.split('@');
  if (!REPOSITORY.test(repository) || !REVISION.test(revision) || rest.length > 0) {
    const kinds = `${Object.keys(SHORT_NAMES).join(', ')}, a hub's owner/name, a folder or a prepared file`;
    throw new BagwiseError('bad-option', `there is no encoder ${JSON.stringify(name)}. Name ${kinds}.`);
  }
  if (COMMIT.test(revision)) return fromHub({ repository, commit: revision }, controls);
  const { resolveRevision } = await import('./download.js');
  return fromHub({ repository, commit: await resolveRevision(repository, revision, controls) }, controls);
}
