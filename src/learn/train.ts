import { CONTROLS } from '../base/controls.js';
import { refuseUnknown } from '../base/options.js';
import { type Examples, toSource } from '../base/source.js';
import type { Model } from '../model/model.js';
import { trainOpen } from './bayes/open-model.js';
import { readDataset } from './data/dataset.js';
import { warnOfIdleOptions } from './idle-options.js';
import { TRAIN_OPTIONS, type TrainOptions } from './options.js';
import { isOpenRecipe, toRecipe } from './recipe.js';
import type { Trained } from './trainer.js';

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
  return (await trainAndAssess(examples, options)).model;
}

/** @internal `train`, with all that it measured. */
export async function trainAndAssess(examples: Examples, options: TrainOptions): Promise<Trained> {
  refuseUnknown(options, TRAIN_OPTIONS, CONTROLS);
  const recipe = toRecipe(options);
  const source = toSource(examples, options);
  const { onNote, onProgress, signal } = options;
  const controls = { onNote, onProgress, signal };
  warnOfIdleOptions(recipe, controls);
  if (isOpenRecipe(recipe)) return { model: await trainOpen(source, recipe, controls) };
  const { Trainer } = await import('./trainer.js');
  return new Trainer(await readDataset(source, recipe, controls), controls).train(recipe);
}
