import { CONTROLS } from '../base/controls.js';
import { pickOptions, refuseUnknown } from '../base/options.js';
import { type Examples, toSource } from '../base/source.js';
import type { Model } from '../model/model.js';
import { trainOpen } from './bayes/open-model.js';
import { readDataset } from './data/dataset.js';
import { warnOfIdleOptions } from './idle-options.js';
import { optionsLike, withColumnsOf } from './like.js';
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

/** @internal `train`, with all that it measured. `onLabels` gets a final model's labels before it is trained, and may refuse them. */
export async function trainAndAssess(
  examples: Examples,
  options: TrainOptions,
  onLabels?: (labels: readonly string[]) => void,
): Promise<Trained> {
  refuseUnknown(options, TRAIN_OPTIONS, { like: true }, CONTROLS);
  const { like, onNote, onProgress, signal } = options;
  const recipe = toRecipe(like === undefined ? options : optionsLike(like, options));
  const given = toSource(examples, options);
  const source = like === undefined ? given : withColumnsOf(like, given);
  const controls = { onNote, onProgress, signal };
  warnOfIdleOptions(like === undefined ? recipe : { ...recipe, given: pickOptions(TRAIN_OPTIONS, options) }, controls);
  if (isOpenRecipe(recipe)) return { model: await trainOpen(source, recipe, controls) };
  if (recipe.method === 'auto' && (recipe.encoder !== undefined || recipe.distill)) {
    return (await import('./encoder/pile.js')).trainWithPile(source, recipe, controls, onLabels);
  }
  const { Trainer } = await import('./trainer.js');
  const dataset = await readDataset(source, recipe, controls);
  onLabels?.(dataset.labels);
  return new Trainer(dataset, controls).train(recipe);
}
