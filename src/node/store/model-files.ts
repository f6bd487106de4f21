import { open } from 'node:fs/promises';
import { BagwiseError, locate } from '../../base/errors.js';
import { toggle } from '../../base/kinds.js';
import { parseOptions, refuseUnknown } from '../../base/options.js';
import { checkMagic } from '../../model/file/container.js';
import { load } from '../../model/load.js';
import { Model } from '../../model/model.js';
import { systemError } from '../system-error.js';
import { OutputFile } from './output-file.js';
import { MODEL_FILE } from './output-kinds.js';

/** Looks at the first bytes first, so that a large data file given by mistake is not read whole. */
async function readModelFile(path: string | URL): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(8));
    checkMagic(buffer.subarray(0, bytesRead));
    return Buffer.concat([buffer.subarray(0, bytesRead), await file.readFile()]);
  } finally {
    await file.close();
  }
}

/**
 * Opens a model's file.
 *
 * @example
 * const model = await loadModel('tickets.bagwise');
 */
export async function loadModel(path: string | URL): Promise<Model> {
  try {
    return await load(await readModelFile(path));
  } catch (error) {
    throw locate(systemError(error, String(path)), { file: String(path) });
  }
}

const SAVE_OPTIONS = { force: { kind: toggle, help: 'replace a file that is not a model' } } as const;

/**
 * Saves a model atomically: if the save fails or is interrupted, an older file at that path stays whole. It replaces
 * only an empty file or another model, unless `force` is true.
 *
 * @example
 * await saveModel(model, 'tickets.bagwise');
 */
export async function saveModel(model: Model, path: string, options: { force?: boolean } = {}): Promise<void> {
  if (!(model instanceof Model) || typeof path !== 'string')
    throw new BagwiseError('bad-option', 'saveModel takes a model, then a path.');
  refuseUnknown(options, SAVE_OPTIONS);
  const { force } = parseOptions(SAVE_OPTIONS, options);
  const bytes = model.toBytes();
  await new OutputFile(path, MODEL_FILE, { inputs: [], force }).write(bytes);
}
