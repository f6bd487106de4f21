import { open } from 'node:fs/promises';
import { CONTROLS, type Controls } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { toggle } from '../../base/kinds.js';
import { parseOptions, refuseUnknown } from '../../base/options.js';
import type { Encoder } from '../../encoder/encoder.js';
import type { EncoderName } from '../../encoder/name.js';
import { checkMagic } from '../../model/file/container.js';
import type { Header } from '../../model/file/header.js';
import { openSections } from '../../model/file/model-file.js';
import { openModel } from '../../model/load.js';
import { Model } from '../../model/model.js';
import { keepFile } from '../../model/sharing.js';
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

/** @internal What a model's file says of it, without its weights or its encoder. */
export async function readModelHeader(path: string): Promise<Header> {
  return openSections(await readModelFile(path).catch((error) => Promise.reject(systemError(error, path)))).header;
}

/**
 * Opens a model's file. If the model has an encoder from the hub, that is taken from the cache or downloaded. `encoder`
 * gives it, or names the folder or prepared file where it is.
 *
 * @example
 * const model = await loadModel('tickets.bagwise');
 */
export async function loadModel(
  path: string | URL,
  options: Controls & { encoder?: Encoder | string } = {},
): Promise<Model> {
  refuseUnknown(options, { encoder: true }, CONTROLS);
  const { encoder, ...controls } = options;
  async function encoderNamed({ repository, commit }: EncoderName): Promise<Encoder | undefined> {
    if (typeof encoder === 'object') return encoder;
    const name = encoder ?? (repository && commit && { repository, commit });
    return name ? (await import('../encoders/find.js')).findEncoder(name, controls) : undefined;
  }
  try {
    const bytes = await readModelFile(path);
    const model = await openModel(bytes, encoderNamed);
    keepFile(model, bytes);
    return model;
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
