// Fits score = Σₖ weightₖ · featureₖ + offset + bias[label] to out-of-fold rows by penalised log loss. It serves both
// to blend learners and to calibrate one. The method is Newton's, with the biases' Hessian taken as diagonal and
// eliminated, so a step costs one pass over the rows however many labels there are.
import { softplus } from '../../weights/probabilities.js';
import type { Candidates } from './candidates.js';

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
  readonly rows: readonly number[];
  /** How much each row counts, by its number. Absent means 1. */
  readonly rowWeights?: readonly number[];
  /** Whether each label is its own yes or no (sigmoid), or the labels compete (softmax). */
  readonly multiLabel: boolean;
  readonly prior: readonly WeightPrior[];
  /** The prior deviation of each label's bias. 0 fits none. */
  readonly biasDeviations: Float64Array;
}

export interface LogisticFit {
  /** One for each feature, never negative; then the offset, which matters only to a sigmoid. */
  readonly weights: Float64Array;
  readonly biases: Float64Array;
}

interface Slope extends LogisticFit {
  readonly loss: number;
  /** Second derivatives: weights by weights, biases by weights, and each bias by itself. */
  readonly hessian: Float64Array;
  readonly cross: Float64Array;
  readonly diagonal: Float64Array;
}

const MOST_STEPS = 40;
/** Most labels are far too unlikely for a row to move the fit. */
const NEGLIGIBLE_ERROR = 1e-4;
const OFFSET_DEVIATION = 10;
/** Unless its prior names a floor, a weight stays above this share of its prior mean. */
const FLOOR = 1e-3;

/** The loss and its derivatives. The result's `weights` and `biases` hold the gradient. */
function slopeAt(problem: LogisticProblem, fit: LogisticFit): Slope {
  const { candidates, rows, rowWeights, multiLabel, prior, biasDeviations } = problem;
  const { width, starts, labels, isTrue, weights: times, features } = candidates;
  const size = width + 1;
  const [weights, biases, diagonal] = [size, fit.biases.length, fit.biases.length].map(
    (length) => new Float64Array(length),
  );
  const [hessian, cross] = [size * size, size * biases.length].map((length) => new Float64Array(length));
  const [scores, chances] = [new Float64Array(biases.length), new Float64Array(biases.length)];
  const [centre, x] = [new Float64Array(width), new Float64Array(size).fill(multiLabel ? 1 : 0)];
  let loss = 0;
  for (const row of rows) {
    const first = starts[row];
    const count = starts[row + 1] - first;
    const rowWeight = rowWeights?.[row] ?? 1;
    let highest = -Infinity;
    for (let at = 0; at < count; at++) {
      let score = fit.weights[width] + fit.biases[labels[first + at]];
      for (let k = 0; k < width; k++) score += fit.weights[k] * features[width * (first + at) + k];
      scores[at] = score;
      highest = Math.max(highest, score);
      if (isTrue[first + at]) loss -= rowWeight * score;
    }
    let total = 0;
    for (let at = 0; at < count; at++) {
      chances[at] = multiLabel ? 1 / (1 + Math.exp(-scores[at])) : times[first + at] * Math.exp(scores[at] - highest);
      total += multiLabel ? times[first + at] * softplus(scores[at]) : chances[at];
    }
    loss += rowWeight * (multiLabel ? total : highest + Math.log(total));
    for (let k = 0; k < width; k++) centre[k] = 0;
    for (let at = 0; !multiLabel && at < count; at++) {
      chances[at] /= total;
      for (let k = 0; k < width; k++) centre[k] += chances[at] * features[width * (first + at) + k];
    }
    for (let at = 0; at < count; at++) {
      const label = labels[first + at];
      const chance = chances[at];
      const expected = multiLabel ? times[first + at] * chance : chance;
      const error = rowWeight * (expected - (isTrue[first + at] ? 1 : 0));
      if (Math.abs(error) < NEGLIGIBLE_ERROR) continue;
      const curvature = rowWeight * (multiLabel ? expected * (1 - chance) : chance);
      biases[label] += error;
      // Under softmax the biases pull against each other. Twice the diagonal bounds their Hessian from above.
      diagonal[label] += multiLabel ? curvature : 2 * curvature * (1 - chance);
      for (let k = 0; k < width; k++) x[k] = features[width * (first + at) + k] - centre[k];
      for (let k = 0; k < size; k++) {
        weights[k] += error * x[k];
        cross[size * label + k] += curvature * x[k];
        for (let j = 0; j <= k; j++) hessian[size * k + j] += curvature * x[k] * x[j];
      }
    }
  }
  for (const [k, { mean, deviation }] of [...prior, { mean: 0, deviation: OFFSET_DEVIATION }].entries()) {
    loss += ((fit.weights[k] - mean) / deviation) ** 2 / 2;
    weights[k] += (fit.weights[k] - mean) / deviation ** 2;
    hessian[size * k + k] += 1 / deviation ** 2;
  }
  for (const [label, deviation] of biasDeviations.entries()) {
    diagonal[label] += 1 / deviation ** 2;
    if (deviation === 0) continue;
    loss += (fit.biases[label] / deviation) ** 2 / 2;
    biases[label] += fit.biases[label] / deviation ** 2;
  }
  return { loss, weights, biases, hessian, cross, diagonal };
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
function newtonStep({ weights, biases, hessian, cross, diagonal }: Slope, held: readonly boolean[]): LogisticFit {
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

/** `from` is a fit to start at, such as that of a like problem. */
export function fitLogistic(problem: LogisticProblem, from?: LogisticFit): LogisticFit & { loss: number } {
  const floors = [...problem.prior.map(({ mean, floor }) => floor ?? FLOOR * mean), -Infinity];
  let fit = from ?? {
    weights: Float64Array.of(...problem.prior.map(({ mean }) => mean), 0),
    biases: new Float64Array(problem.biasDeviations.length),
  };
  let slope = slopeAt(problem, fit);
  for (let steps = 0, gain = Infinity; steps < MOST_STEPS && gain > 1e-4 * slope.loss; steps++) {
    const start = fit;
    const step = newtonStep(
      slope,
      floors.map((floor, k) => start.weights[k] <= floor && slope.weights[k] > 0),
    );
    gain = 0;
    for (let length = 1; gain === 0 && length > 1e-6; length /= 3) {
      const next = {
        weights: start.weights.map((weight, k) => Math.max(floors[k], weight - length * step.weights[k])),
        biases: start.biases.map((bias, label) => bias - length * step.biases[label]),
      };
      const nextSlope = slopeAt(problem, next);
      if (nextSlope.loss <= slope.loss)
        [gain, fit, slope] = [slope.loss - nextSlope.loss || Number.MIN_VALUE, next, nextSlope];
    }
  }
  return { ...fit, loss: slope.loss };
}
