import type { Controls } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import { datasetOf, type RowOrigin } from './data/dataset.js';
import { type Recipe, usesPile } from './recipe.js';
import { type Trained, Trainer } from './trainer.js';

/** Trains a final model on rows that have been read. `onLabels` gets the labels before the work, and may refuse them. */
export async function trainOnRows(
  rows: readonly Row[],
  recipe: Recipe,
  origin: RowOrigin,
  controls: Controls,
  onLabels?: (labels: readonly string[]) => void,
): Promise<Trained> {
  if (usesPile(recipe))
    return (await import('./encoder/pile.js')).trainWithPile(rows, recipe, origin, controls, onLabels);
  const dataset = datasetOf(rows, recipe, origin, controls);
  onLabels?.(dataset.labels);
  return new Trainer(dataset, controls).train(recipe);
}
