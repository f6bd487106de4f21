import { indices } from '../../base/arrays.js';
import { type Controls, inform, warn } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { counted, grouped } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { checkRows } from '../../learn/data/checks.js';
import { collectJob, type Dataset } from '../../learn/data/dataset.js';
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
  await toSource(examples).scan(collectJob, undefined, {
    ...controls,
    labels: true,
    fields: usesFields(recipe),
    onOutput,
  });
  const rows = batches.flat();
  const test = rows.filter(({ labels }) => labels !== undefined);
  checkRows(test.length, rows.length - test.length, controls);
  const seen = new Set(dataset.rows.map(copyKey));
  const copies = test.filter((row) => seen.has(copyKey(row))).length;
  if (2 * copies > test.length) {
    warn(
      controls,
      `${grouped(copies)} of the ${counted(test.length, 'row')} of ${option('test')} are also training rows, which flatters the figures.`,
    );
  }
  return { training: indices(dataset.rows.length), test };
}

export function splitsOfData(dataset: Dataset, settings: CurveSettings, controls: Controls): TrainTestSplit[] {
  const folds = splitRows(dataset, settings, settings.seed, controls);
  const splits = folds.tested.map((fold) => splitAtFold(dataset, folds, fold));
  if (splits.length === 1)
    inform(controls, `testing on ${grouped(splits[0].test.length)} of the ${counted(dataset.rows.length, 'row')}.`);
  return splits;
}
