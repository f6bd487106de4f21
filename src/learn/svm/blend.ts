import { sum } from '../../base/arrays.js';
import { type Column, fromColumns } from '../../weights/columns.js';
import type { Frequencies, Linear } from '../../weights/linear.js';
import { CandidateList } from '../calibration/candidates.js';
import { fitLogistic, type LogisticFit } from '../calibration/logistic.js';
import type { Task } from '../data/task.js';
import type { HeldOutPlan } from '../folds/held-out.js';
import { type LabelFit, LEARNERS } from './solve-job.js';

/** A split's fits by label. A label that its training rows lack, or a mirror image, has none. */
export type SplitFits = readonly (LabelFit | undefined)[];

/** What the learners' weights are near where there is too little data to tell. */
const PRIOR = [
  { mean: 1.5, deviation: 2 },
  { mean: 1.5, deviation: 2 },
  { mean: 0.1, deviation: 0.3 },
];
const BIAS_DEVIATION = 0.5;

export interface Blends {
  /** Fitted on all held-out rows, for the final model. */
  readonly whole: LogisticFit;
  /** Each fitted without its own fold's rows, so that the estimate stays honest. */
  readonly byFold: readonly LogisticFit[];
}

/** Fits the learners' weights and a bias for each label to the out-of-fold scores. */
export function fitBlends(task: Task, plan: HeldOutPlan, fits: readonly SplitFits[]): Blends {
  const candidates = new CandidateList(LEARNERS);
  const ranks = new Float64Array(task.labels.length);
  const foldOf: number[] = [];
  for (const [fold, { heldOut, isLearned }] of plan.folds.entries()) {
    for (const [position, row] of heldOut.entries()) {
      const truth = task.truthOf(row);
      if (!task.multiLabel && !isLearned[truth[0]]) continue;
      const featureOf = (label: number, learner: number): number =>
        fits[fold][label]?.scores[LEARNERS * position + learner] ?? 0;
      for (let label = 0; label < ranks.length; label++)
        ranks[label] = isLearned[label] ? featureOf(label, 0) + featureOf(label, 1) : -Infinity;
      candidates.add(ranks, truth, featureOf);
      foldOf.push(fold);
    }
  }
  // A label that some fold lacks has too few rows for a bias of its own.
  const biasDeviations = ranks.map((_, label) =>
    plan.folds.every(({ isLearned }) => isLearned[label]) ? BIAS_DEVIATION : 0,
  );
  const problem = { candidates, multiLabel: task.multiLabel, prior: PRIOR, biasDeviations };
  const all = [...foldOf.keys()];
  const whole = fitLogistic({ ...problem, rows: all });
  if (plan.folds.length === 1) return { whole, byFold: [whole] };
  return {
    whole,
    byFold: plan.folds.map((_, fold) =>
      fitLogistic({ ...problem, rows: all.filter((row) => foldOf[row] !== fold) }, whole),
    ),
  };
}

function mixInto(mixed: Float32Array, runs: Float32Array, weights: Float64Array): void {
  for (let at = 0, run = 0; at < mixed.length; at++, run += LEARNERS)
    mixed[at] = weights[0] * runs[run] + weights[1] * runs[run + 1] + weights[2] * runs[run + 2];
}

/** Adds the learners up into one model, over the corpus's ids. `lifts` join the biases. */
export function blend(
  fits: SplitFits,
  { weights, biases }: LogisticFit,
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
        bias +
        lifts[label] +
        weights[LEARNERS] +
        sum((fits[label]?.biases ?? []).map((own, learner) => weights[learner] * own)),
    ),
    perLabel: Float64Array.from(fits, (fit) => weights[2] * (fit?.shared ?? 0)),
    sparse: fromColumns(columns, frequencies.termDocuments.length),
    step: 0,
  };
}
