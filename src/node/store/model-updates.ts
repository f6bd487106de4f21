import { existsSync } from 'node:fs';
import type { Controls } from '../../base/controls.js';
import { locate } from '../../base/errors.js';
import { updateFrom } from '../../learn/bayes/open-model.js';
import type { Model } from '../../model/model.js';
import { openPart } from '../../model/updates.js';
import type { Files } from '../files/files.js';
import { loadModel, writeWhole } from './model-files.js';
import { replaceUnderLock, type Saved } from './model-lock.js';
import { checkOutputPath } from './output-path.js';

export type { Saved };

export async function save(model: Model, path: string): Promise<Saved> {
  const bytes = model.toBytes();
  await writeWhole(path, bytes);
  return { model, path, bytes: bytes.length };
}

/** Runs `work`, and blames the file for an error that names no place. */
async function about<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw locate(error, { file });
  }
}

async function loadOpenModel(path: string): Promise<Model> {
  const model = await loadModel(path);
  await about(path, () => openPart(model.data));
  return model;
}

interface Update {
  readonly path: string;
  readonly output: string;
  readonly files: Files;
  readonly sign: 1 | -1;
}

/** Learns or unlearns the rows of some files, and saves the model. */
export async function updateModelFile({ path, output, files, sign }: Update, controls: Controls): Promise<Saved> {
  // A mistyped model is a missing file, before it is an output that has no folder.
  if (output !== path || existsSync(path)) checkOutputPath(output, await files.paths());
  return replaceUnderLock(output, controls, async () => {
    const model = await loadOpenModel(path);
    await updateFrom(model, files, sign, controls);
    return model;
  });
}

export async function mergeModelFiles(paths: readonly string[], output: string): Promise<Saved> {
  // `merge *.bagwise -o all.bagwise`, run a second time, would otherwise count everything twice.
  checkOutputPath(output, paths);
  const model = await loadOpenModel(paths[0]);
  for (const path of paths.slice(1)) await about(path, async () => model.merge(await loadOpenModel(path)));
  return save(model, output);
}
