import { CONTROLS, type Controls, warn } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import { pickOptions, refuseUnknown } from '../base/options.js';
import { option } from '../base/remedies.js';
import { type Examples, toSource } from '../base/source.js';
import { encoderFor } from '../encoder/lookup.js';
import type { Model } from '../model/model.js';
import { trainOpen } from './bayes/open-model.js';
import { type RowOrigin, type RowRequest, readRows } from './data/dataset.js';
import { namesLabels } from './encoder/options.js';
import { warnOfIdleOptions } from './idle-options.js';
import { optionsLike, withColumnsOf } from './like.js';
import { TRAIN_OPTIONS, type TrainOptions } from './options.js';
import { isOpenRecipe, type Recipe, toRecipe, usesPile } from './recipe.js';
import type { Trained } from './trainer.js';

/** @internal The long part of training a final model, which starts when its rows have been read. */
export type RowTrainer = (
  rows: readonly Row[],
  recipe: Recipe,
  origin: RowOrigin,
  controls: Controls,
) => Promise<Trained>;

/** @internal Trains on the calling thread. `onLabels` gets the labels before the work, and may refuse them. */
export function trainingHere(onLabels?: (labels: readonly string[]) => void): RowTrainer {
  return async (...given) => (await import('./train-rows.js')).trainOnRows(...given, onLabels);
}

let libraryTrainer = trainingHere();

/** @internal Lets the entry point of a runtime that has threads keep `train` from holding up a program's event loop. */
export function provideRowTrainer(trainer: RowTrainer): void {
  libraryTrainer = trainer;
}

/**
 * Learns a model from labelled examples.
 *
 * @example
 * const model = await train([
 *   { text: 'my card has not arrived', label: 'delivery' },
 *   { text: 'I was charged twice', label: 'billing' },
 * ]);
 */
export async function train(examples: Examples, options: TrainOptions = {}): Promise<Model> {
  return (await trainAndAssess(examples, options, libraryTrainer)).model;
}

/** Whoever names the labels of data that has none most likely means to learn from those names. */
function withEncoderAdvice(error: unknown, { labels, encoder }: Recipe): unknown {
  const lacksLabels =
    error instanceof BagwiseError && error.remedies.some(({ option: name }) => name === 'labelColumn');
  if (!lacksLabels || labels === undefined || encoder !== undefined) return error;
  return new BagwiseError(
    error.code,
    `${error.problem} To learn from the names in ${option('labels')} alone, add ${option('encoder', 'english')}.`,
    error,
  );
}

function requestOf(recipe: Recipe): RowRequest {
  // A second file of unlabelled texts has no label column, and none of its other columns should be taken for one.
  return usesPile(recipe) ? { withPile: true, labels: namesLabels(recipe) ? 'optional' : 'named' } : {};
}

/** @internal `train`, with all that it measured. */
export async function trainAndAssess(
  examples: Examples,
  options: TrainOptions,
  trainer: RowTrainer = trainingHere(),
): Promise<Trained> {
  refuseUnknown(options, TRAIN_OPTIONS, { like: true }, CONTROLS);
  const { like, onNote, onProgress, signal } = options;
  const recipe = toRecipe(like === undefined ? options : optionsLike(like, options));
  const given = toSource(examples, options);
  const source = like === undefined ? given : withColumnsOf(like, given);
  const controls = { onNote, onProgress, signal };
  warnOfIdleOptions(like === undefined ? recipe : { ...recipe, given: pickOptions(TRAIN_OPTIONS, options) }, controls);
  if (like?.data.final?.hasSample) {
    const problem = `the model of ${option('like')} was calibrated on live traffic, and this one is not, so its promise does not carry over.`;
    warn(controls, `${problem} Run \`calibrate\` on the new model before it is served.`);
  }
  if (isOpenRecipe(recipe)) return { model: await trainOpen(source, recipe, controls) };
  // A wrong name is refused before the data is read.
  const encoder =
    recipe.method === 'auto' && recipe.encoder !== undefined ? await encoderFor(recipe.encoder, controls) : undefined;
  const rows = await readRows(source, recipe, controls, requestOf(recipe)).catch((error: unknown) => {
    throw withEncoderAdvice(error, recipe);
  });
  return trainer(rows, { ...recipe, encoder }, source, controls);
}
