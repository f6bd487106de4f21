// Probabilities for labelled and unlabelled rows that come from the very same models. A model of all the labelled rows
// would be surer than its folds' models, so their residuals would correct it for a bias that it does not have.

import { indices } from '../../base/arrays.js';
import type { Controls } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { inlineExecutor } from '../../base/jobs.js';
import { counted } from '../../base/phrases.js';
import type { Dataset } from '../../learn/data/dataset.js';
import { shuffle } from '../../learn/folds/random.js';
import type { Recipe } from '../../learn/recipe.js';
import { Trainer } from '../../learn/trainer.js';
import type { Model } from '../../model/model.js';
import { fitControls, pacer } from '../cross-validation/experiment.js';

/** `guesses` are in the order of the dataset's labels, and are reused. `isSampled` marks a row of the random sample. */
type Visitor = (row: Row, guesses: Float64Array, isSampled: boolean) => void;

const FOLDS = 5;
const FEWEST_SAMPLED = 2 * FOLDS;
/** From this many rows on, one held-out sample is enough to blend and calibrate a fold's model. */
const ROWS_FOR_ONE_INNER_SAMPLE = 300;
const BATCH = 256;

async function guessAll(
  { classifier }: Model,
  labels: readonly string[],
  rows: readonly Row[],
  visit: (row: Row, guesses: Float64Array) => void,
  { signal }: Controls,
): Promise<void> {
  // A label that the fold's training rows lack keeps a probability of 0.
  const guesses = new Float64Array(labels.length);
  const positionOf = new Map(labels.map((label, at) => [label, at]));
  const positions = classifier.labels.map((label) => positionOf.get(label) as number);
  function step(start: number): void {
    const batch = rows.slice(start, start + BATCH);
    for (const scorer of classifier.scorers) scorer.expect?.(batch);
    for (const row of batch) {
      try {
        const probabilities = classifier.decider.probabilitiesOf(classifier.score(row));
        for (let at = 0; at < positions.length; at++) guesses[positions[at]] = probabilities[at];
      } catch (error) {
        throw locate(error, row);
      }
      visit(row, guesses);
    }
  }
  const starts = Array.from({ length: Math.ceil(rows.length / BATCH) }, (_, batch) => batch * BATCH);
  await inlineExecutor.run({ name: 'shares', start: () => ({ step, finish() {} }) }, undefined, starts, { signal });
}

/** Visits each row of the dataset and of the pile once. No model has seen a row of the random sample that it answers. */
export async function crossPredict(
  grouped: Dataset,
  pile: readonly Row[],
  given: Recipe,
  visit: Visitor,
  controls: Controls,
): Promise<void> {
  const { rows, labels } = grouped;
  const all = indices(rows.length);
  const sampled = shuffle(
    all.filter((row) => !rows[row].learnOnly),
    given.seed,
  );
  if (sampled.length < FEWEST_SAMPLED) {
    const problem = `shares need at least ${FEWEST_SAMPLED} labelled rows that were chosen at random, and there are only ${counted(sampled.length, 'row')}.`;
    throw new BagwiseError('too-little-data', `${problem} Label a random few hundred.`);
  }
  const others = [...rows.filter(({ learnOnly }) => learnOnly), ...pile];
  const otherOrder = shuffle(indices(others.length), given.seed);
  // The pile has copies of the training rows. So must the held-out rows, or their residuals would be larger than its.
  const trainer = new Trainer({ ...grouped, groupOf: all, copyOf: all }, fitControls(controls));
  const recipe = rows.length < ROWS_FOR_ONE_INNER_SAMPLE ? given : { ...given, mostFolds: 1 };
  const nextFit = pacer('estimating', FOLDS, controls);
  await trainer.counts(recipe);
  for (let fold = 0; fold < FOLDS; fold++) {
    await nextFit();
    const partOf = (order: Uint32Array): number[] => [...order.filter((_, at) => at % FOLDS === fold)];
    const heldOut = new Set<Row>(partOf(sampled).map((row) => rows[row]));
    const model = await trainer.fit(
      recipe,
      all.filter((row) => !heldOut.has(rows[row])),
    );
    const answered = [...heldOut, ...partOf(otherOrder).map((row) => others[row])];
    await guessAll(model, labels, answered, (row, guesses) => visit(row, guesses, heldOut.has(row)), controls);
  }
}
