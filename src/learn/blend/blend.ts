import { indices, sum } from '../../base/arrays.js';
import { mean } from '../../metrics/statistics.js';
import { CandidateList } from '../calibration/candidates.js';
import type { LogisticFit } from '../calibration/log-loss.js';
import { fitLogistic, type WeightPrior } from '../calibration/logistic.js';
import type { Task } from '../data/task.js';
import type { HeldOutPlan } from '../folds/held-out.js';

/** One learner's scores of the held-out rows. */
export interface ScoreTable {
  /** What its weight in the blend is near where there is too little data to tell. */
  readonly prior: WeightPrior;
  /** `position` counts among the fold's held-out rows. A label that the fold did not learn is never asked for. */
  scoreOf(fold: number, position: number, label: number): number;
}

/** A label's score is its bias plus each learner's score times that learner's weight. */
export interface Blend {
  readonly weights: Float64Array;
  readonly biases: Float64Array;
}

export interface Blends {
  /** Fitted on all held-out rows, for the final model. */
  readonly whole: Blend;
  /** Each fitted without its own fold's rows, so that the estimate stays honest. */
  readonly byFold: readonly Blend[];
}

const BIAS_DEVIATION = 0.5;

function blendOf({ weights, biases }: LogisticFit): Blend {
  const offset = weights[weights.length - 1];
  return { weights: weights.subarray(0, -1), biases: biases.map((bias) => bias + offset) };
}

/** Fits a weight for each learner and a bias for each label to the out-of-fold scores. */
export function fitBlends(task: Task, plan: HeldOutPlan, tables: readonly ScoreTable[]): Blends {
  const candidates = new CandidateList(
    tables.length,
    task.multiLabel ? 0 : sum(plan.folds.map(({ heldOut }) => heldOut.length)),
  );
  const ranks = new Float64Array(task.labels.length);
  const [foldOf, rowWeights]: number[][] = [[], []];
  for (const [fold, { heldOut, isLearned }] of plan.folds.entries()) {
    for (const [position, row] of heldOut.entries()) {
      const truth = task.truthOf(row);
      if (!task.multiLabel && !isLearned[truth[0]]) continue;
      for (let label = 0; label < ranks.length; label++) {
        ranks[label] = isLearned[label] ? 0 : -Infinity;
        for (let at = 0; isLearned[label] && at < tables.length; at++)
          ranks[label] += tables[at].prior.mean * tables[at].scoreOf(fold, position, label);
      }
      for (const label of task.unjudgedOf(row)) ranks[label] = -Infinity;
      candidates.add(ranks, truth, (label, learner) => tables[learner].scoreOf(fold, position, label));
      foldOf.push(fold);
      rowWeights.push(task.dataset.rows[row].weight ?? 1);
    }
  }
  // A label that some fold lacks has too few rows for a bias of its own.
  const biasDeviations = ranks.map((_, label) =>
    plan.folds.every(({ isLearned }) => isLearned[label]) ? BIAS_DEVIATION : 0,
  );
  // The weights say which rows matter more, and not that there is more evidence, so they are scaled to a mean of 1.
  const meanWeight = mean(rowWeights);
  const problem = {
    candidates: candidates.finish(),
    rowWeights: new Float64Array(rowWeights).map((weight) => weight / meanWeight),
    multiLabel: task.multiLabel,
    prior: tables.map(({ prior }) => prior),
    biasDeviations,
  };
  const all = indices(foldOf.length);
  const whole = fitLogistic({ ...problem, rows: all });
  const without = (fold: number): LogisticFit =>
    plan.folds.length === 1
      ? whole
      : fitLogistic({ ...problem, rows: all.filter((row) => foldOf[row] !== fold) }, whole);
  return { whole: blendOf(whole), byFold: plan.folds.map((_, fold) => blendOf(without(fold))) };
}
