import { indices } from '../../base/arrays.js';
import { type Controls, inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { counted, grouped } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { checkRows } from '../../learn/data/checks.js';
import { collectJob, type Dataset } from '../../learn/data/dataset.js';
import { vectorColumnOf } from '../../learn/encoder/options.js';
import { copyKey } from '../../learn/folds/groups.js';
import type { Recipe } from '../../learn/recipe.js';
import { usesFields } from '../../text/options.js';
import { splitAtFold, type TrainTestSplit } from '../cross-validation/experiment.js';
import { splitRows } from '../cross-validation/splits.js';
import type { CurveSettings } from './options.js';

export async function splitWithTestData(
  dataset: Dataset,
  examples: Examples,
  recipe: Recipe,
  controls: Controls,
): Promise<TrainTestSplit> {
  const batches: Row[][] = [];
  const onOutput = (batch: Row[]): void => void batches.push(batch);
  await toSource(examples, controls).scan(collectJob, undefined, {
    ...controls,
    labels: true,
    fields: usesFields(recipe),
    keep: [vectorColumnOf(recipe, dataset.rows) ?? []].flat(),
    onOutput,
  });
  const rows = batches.flat();
  const test = rows.filter(({ labels }) => labels !== undefined);
  checkRows(test.length, rows.length - test.length, controls);
  const tested = new Set(test.map(copyKey));
  const training = indices(dataset.rows.length).filter((row) => !tested.has(copyKey(dataset.rows[row])));
  if (training.length === 0) {
    const problem = `every row of the data is also in ${option('test')}, which leaves nothing to train on.`;
    throw new BagwiseError('too-little-data', `${problem} Test on other rows, or leave out ${option('test')}.`);
  }
  const copies = dataset.rows.length - training.length;
  if (copies > 0)
    inform(controls, `left ${counted(copies, 'row')} out of training, because ${option('test')} has the text.`);
  return { training, test };
}

export function splitsOfData(dataset: Dataset, settings: CurveSettings, controls: Controls): TrainTestSplit[] {
  const folds = splitRows(dataset, settings, settings.seed, controls);
  const splits = folds.tested.map((fold) => splitAtFold(dataset, folds, fold));
  if (splits.length === 1)
    inform(controls, `testing on ${grouped(splits[0].test.length)} of the ${counted(dataset.rows.length, 'row')}.`);
  return splits;
}
