// Fits score = Σₖ weightₖ · featureₖ + offset + bias[label] to out-of-fold rows by penalised log loss. It serves both
// to blend learners and to calibrate one. The method is Newton's, with the biases' Hessian taken as diagonal and
// eliminated, so a step costs one pass over the rows however many labels there are.
import type { Candidates } from './candidates.js';
import { type LogisticFit, LogLoss } from './log-loss.js';

/** A Gaussian prior on a weight. It decides the fit where there are few rows. */
export interface WeightPrior {
  readonly mean: number;
  readonly deviation: number;
  /** The least that the weight may be, so that noise in a few rows cannot erase the scores. */
  readonly floor?: number;
}

export interface LogisticProblem {
  readonly candidates: Candidates;
  /** The rows to fit on. */
  readonly rows: Uint32Array;
  /** How much each row counts, by its number. Absent means 1. */
  readonly rowWeights?: Float64Array;
  /** Whether each label is its own yes or no (sigmoid), or the labels compete (softmax). */
  readonly multiLabel: boolean;
  readonly prior: readonly WeightPrior[];
  /** The prior deviation of each label's bias. 0 fits none. */
  readonly biasDeviations: Float64Array;
}

const MOST_STEPS = 40;
/** The search ends with a step that saves less than this share of the loss. */
const LEAST_GAIN = 1e-4;
const OFFSET_DEVIATION = 10;
/** Unless its prior names a floor, a weight stays above this share of its prior mean. */
const FLOOR = 1e-3;

/** The loss and its derivatives, with the priors'. */
function slopeAt(problem: LogisticProblem, fit: LogisticFit): LogLoss {
  const { candidates, rows, rowWeights, multiLabel } = problem;
  const slope = new LogLoss(candidates, fit);
  for (let at = 0; at < rows.length; at++) {
    const weight = rowWeights?.[rows[at]] ?? 1;
    if (multiLabel) slope.addSigmoids(rows[at], weight);
    else slope.addSoftmax(rows[at], weight);
  }
  addPriors(slope, problem, fit);
  return slope;
}

function addPriors(slope: LogLoss, { prior, biasDeviations }: LogisticProblem, fit: LogisticFit): void {
  const { weights, biases, hessian, diagonal } = slope;
  const size = weights.length;
  for (const [k, { mean, deviation }] of [...prior, { mean: 0, deviation: OFFSET_DEVIATION }].entries()) {
    slope.loss += ((fit.weights[k] - mean) / deviation) ** 2 / 2;
    weights[k] += (fit.weights[k] - mean) / deviation ** 2;
    hessian[size * k + k] += 1 / deviation ** 2;
  }
  for (const [label, deviation] of biasDeviations.entries()) {
    diagonal[label] += 1 / deviation ** 2;
    if (deviation === 0) continue;
    slope.loss += (fit.biases[label] / deviation) ** 2 / 2;
    biases[label] += fit.biases[label] / deviation ** 2;
  }
}

/** Solves a small positive definite system, given as rows with their right-hand side last. */
function eliminate(rows: number[][]): number[] {
  for (const [pivot, pivotRow] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivotRow ? 0 : row[pivot] / pivotRow[pivot];
      for (const column of row.keys()) row[column] -= factor * pivotRow[column];
    }
  }
  return rows.map((row, at) => row[rows.length] / row[at]);
}

/** Newton's step, to be subtracted. Weights that are `held` do not move. */
function newtonStep({ weights, biases, hessian, cross, diagonal }: LogLoss, held: readonly boolean[]): LogisticFit {
  const size = weights.length;
  const overLabels = (k: number, other: (label: number) => number): number =>
    diagonal.reduce((total, own, label) => total + (cross[size * label + k] * other(label)) / own, 0);
  const system = Array.from(weights, (gradient, k) => [
    ...Array.from(weights, (_, j) => {
      if (held[k] || held[j]) return k === j ? 1 : 0;
      return hessian[size * Math.max(k, j) + Math.min(k, j)] - overLabels(k, (label) => cross[size * label + j]);
    }),
    held[k] ? 0 : gradient - overLabels(k, (label) => biases[label]),
  ]);
  const step = eliminate(system);
  const rest = (label: number): number => step.reduce((total, moved, k) => total + moved * cross[size * label + k], 0);
  return {
    weights: Float64Array.from(step),
    biases: biases.map((gradient, label) => (gradient - rest(label)) / diagonal[label]),
  };
}

function dot(first: Float64Array, second: Float64Array): number {
  return first.reduce((total, value, at) => total + value * second[at], 0);
}

/** `from` is a fit to start at, such as that of a like problem. */
export function fitLogistic(problem: LogisticProblem, from?: LogisticFit): LogisticFit & { loss: number } {
  const floors = [...problem.prior.map(({ mean, floor }) => floor ?? FLOOR * mean), -Infinity];
  let fit = from ?? {
    weights: Float64Array.of(...problem.prior.map(({ mean }) => mean), 0),
    biases: new Float64Array(problem.biasDeviations.length),
  };
  let slope = slopeAt(problem, fit);
  for (let steps = 0, gain = Infinity; steps < MOST_STEPS && gain > LEAST_GAIN * slope.loss; steps++) {
    const start = fit;
    const step = newtonStep(
      slope,
      floors.map((floor, k) => start.weights[k] <= floor && slope.weights[k] > 0),
    );
    const moved = (length: number): LogisticFit => ({
      weights: start.weights.map((weight, k) => Math.max(floors[k], weight - length * step.weights[k])),
      biases: start.biases.map((bias, label) => bias - length * step.biases[label]),
    });
    // A step that promises so little is the last, and is not worth a pass over the rows to check it.
    const promised = (dot(step.weights, slope.weights) + dot(step.biases, slope.biases)) / 2;
    if (promised >= 0 && promised < LEAST_GAIN * slope.loss) return { ...moved(1), loss: slope.loss - promised };
    gain = 0;
    for (let length = 1; gain === 0 && length > 1e-6; length /= 3) {
      const next = moved(length);
      const nextSlope = slopeAt(problem, next);
      if (nextSlope.loss <= slope.loss)
        [gain, fit, slope] = [slope.loss - nextSlope.loss || Number.MIN_VALUE, next, nextSlope];
    }
  }
  return { ...fit, loss: slope.loss };
}
