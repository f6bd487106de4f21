import { sum } from '../../base/arrays.js';
import { type Column, fromColumns } from '../../weights/columns.js';
import type { Frequencies, Linear } from '../../weights/linear.js';
import type { Blend, ScoreTable } from '../blend/blend.js';
import { type LabelFit, LEARNERS } from './solve-job.js';

/** A split's fits by label. A label that its training rows lack, or a mirror image, has none. */
export type SplitFits = readonly (LabelFit | undefined)[];

/** What the blend's weights of the plain SVM, the scaled SVM and Naive Bayes are near where there is little data. */
const PRIORS = [
  { mean: 1.5, deviation: 2, floor: 0.3 },
  { mean: 1.5, deviation: 2 },
  { mean: 0.1, deviation: 0.3 },
];

/** The held-out scores of the three sparse learners, from each fold's fits. */
export function sparseScoreTables(folds: readonly SplitFits[]): ScoreTable[] {
  return PRIORS.map((prior, learner) => ({
    prior,
    scoreOf: (fold, position, label) => folds[fold][label]?.scores[LEARNERS * position + learner] ?? 0,
  }));
}

function mixInto(mixed: Float32Array, runs: Float32Array, weights: Float64Array): void {
  for (let at = 0, run = 0; at < mixed.length; at++, run += LEARNERS)
    mixed[at] = weights[0] * runs[run] + weights[1] * runs[run + 1] + weights[2] * runs[run + 2];
}

/** Adds the sparse learners, which come first in the blend, into one table over the corpus's ids. `lifts` join the biases. */
export function mergeLearners(
  fits: SplitFits,
  { weights, biases }: Blend,
  lifts: Float64Array,
  frequencies: Frequencies,
): Linear {
  const columns = fits.map((fit): Column => {
    const ids = fit?.ids ?? new Uint32Array();
    const values = new Float32Array(ids.length);
    if (fit !== undefined) mixInto(values, fit.weights, weights);
    return { ids, values };
  });
  return {
    ...frequencies,
    bias: biases.map(
      (bias, label) =>
        bias + lifts[label] + sum((fits[label]?.biases ?? []).map((own, learner) => weights[learner] * own)),
    ),
    perLabel: Float64Array.from(fits, (fit) => weights[2] * (fit?.shared ?? 0)),
    sparse: fromColumns(columns, frequencies.termDocuments.length),
    step: 0,
  };
}
