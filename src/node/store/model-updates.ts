import type { Controls } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { updateFrom } from '../../learn/bayes/open-model.js';
import type { Model } from '../../model/model.js';
import { openPart } from '../../model/updates.js';
import type { Files } from '../files/files.js';
import { loadModel } from './model-files.js';
import { replaceUnderLock, type Saved } from './model-lock.js';
import { OutputFile } from './output-file.js';
import { MODEL_FILE } from './output-kinds.js';
import { isAmong, statOrNothing } from './output-path.js';

export async function save(model: Model, output: OutputFile): Promise<Saved> {
  const bytes = model.toBytes();
  // A count model holds every word that it has learned. Only auto and svm can hide the rare ones.
  const isMasked = (model.method === 'auto' || model.method === 'svm') && model.data.text.mask;
  await output.write(bytes, { holdsText: !isMasked });
  return { model, path: output.path, bytes: bytes.length };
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

interface Replacement {
  /** Where to save. The default is the model's own path. */
  readonly output?: string;
  readonly force?: boolean;
}

/** Where a command that changes the model at `path` saves it. That model is the one input that it may replace. */
export function updatedModelFile(
  path: string,
  data: readonly string[],
  { output = path, force }: Replacement,
): OutputFile {
  const model = statOrNothing(path);
  if (model === undefined) throw new BagwiseError('system', 'no such file or folder. Check the path.', { file: path });
  // In place, a file that is no model is refused when it is loaded, and `force` would be the wrong advice.
  const rules = isAmong(model, [output]) ? { inputs: data, force: true } : { inputs: [path, ...data], force };
  return new OutputFile(output, MODEL_FILE, rules);
}

interface Update extends Replacement {
  readonly path: string;
  readonly files: Files;
  readonly sign: 1 | -1;
}

/** Learns or unlearns the rows of some files, and saves the model. */
export async function updateModelFile(update: Update, controls: Controls): Promise<Saved> {
  const { path, files, sign } = update;
  return replaceUnderLock(updatedModelFile(path, await files.paths(), update), controls, async () => {
    const model = await loadOpenModel(path);
    await updateFrom(model, files, sign, controls);
    return model;
  });
}

/** Adds up the models of some files. A file that is named twice, also by another name, counts once. */
export async function mergeModelFiles(paths: readonly string[], output: OutputFile): Promise<Saved> {
  const [first, ...others] = paths.filter((path, at) => {
    const file = statOrNothing(path);
    return file === undefined || !isAmong(file, paths.slice(0, at));
  });
  const model = await loadOpenModel(first);
  for (const path of others) await about(path, async () => model.merge(await loadOpenModel(path)));
  return save(model, output);
}
