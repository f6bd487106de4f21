import { sigmoid, softplus } from '../../weights/probabilities.js';
import type { Candidates } from './candidates.js';

export interface LogisticFit {
  /** One for each feature, never negative; then the offset, which matters only to a sigmoid. */
  readonly weights: Float64Array;
  readonly biases: Float64Array;
}

/** Most labels are far too unlikely for a row to move the fit. */
const NEGLIGIBLE_ERROR = 1e-4;

/**
 * A fit's log loss and its derivatives, added up row by row. The methods are kept small: as one function, this took
 * longer to compile than to run.
 */
export class LogLoss {
  loss = 0;
  /** The gradient. */
  readonly weights: Float64Array;
  readonly biases: Float64Array;
  /** Second derivatives: weights by weights, biases by weights, and each bias by itself. */
  readonly hessian: Float64Array;
  readonly cross: Float64Array;
  readonly diagonal: Float64Array;
  readonly #candidates: Candidates;
  readonly #fit: LogisticFit;
  /** For each candidate of the current row. */
  readonly #scores: Float64Array;
  /** The current row's expected features. Under a sigmoid they stay 0. */
  readonly #centre: Float64Array;
  /** The current candidate's features less the centre, and then the offset's feature. */
  readonly #features: Float64Array;

  constructor(candidates: Candidates, { weights, biases }: LogisticFit) {
    this.weights = new Float64Array(weights.length);
    this.biases = new Float64Array(biases.length);
    this.hessian = new Float64Array(weights.length ** 2);
    this.cross = new Float64Array(weights.length * biases.length);
    this.diagonal = new Float64Array(biases.length);
    this.#candidates = candidates;
    this.#fit = { weights, biases };
    this.#scores = new Float64Array(biases.length);
    this.#centre = new Float64Array(candidates.width);
    this.#features = new Float64Array(weights.length);
  }

  /** Adds a row in which each label is its own yes or no. */
  addSigmoids(row: number, weight: number): void {
    const { starts, isTrue, weights: times } = this.#candidates;
    this.#score(row);
    this.#features[this.#centre.length] = 1;
    for (let entry = starts[row], at = 0; entry < starts[row + 1]; entry++, at++) {
      const score = this.#scores[at];
      this.loss += weight * (times[entry] * softplus(score) - isTrue[entry] * score);
      const chance = sigmoid(score);
      const error = weight * (times[entry] * chance - isTrue[entry]);
      const curvature = weight * times[entry] * chance * (1 - chance);
      if (Math.abs(error) >= NEGLIGIBLE_ERROR) this.#addDerivatives(entry, error, curvature, curvature);
    }
  }

  /** Adds a row whose labels compete. */
  addSoftmax(row: number, weight: number): void {
    const { starts, isTrue, weights: times } = this.#candidates;
    const first = starts[row];
    const count = starts[row + 1] - first;
    const highest = this.#score(row);
    const chances = this.#scores;
    let total = 0;
    let ofTruth = 0;
    for (let at = 0; at < count; at++) {
      ofTruth += isTrue[first + at] * chances[at];
      chances[at] = times[first + at] * Math.exp(chances[at] - highest);
      total += chances[at];
    }
    this.loss += weight * (highest + Math.log(total) - ofTruth);
    for (let at = 0; at < count; at++) chances[at] /= total;
    this.#findCentre(first, count);
    for (let at = 0; at < count; at++) {
      const chance = chances[at];
      const error = weight * (chance - isTrue[first + at]);
      // The biases pull against each other. Twice the diagonal bounds their Hessian from above.
      if (Math.abs(error) >= NEGLIGIBLE_ERROR)
        this.#addDerivatives(first + at, error, weight * chance, 2 * weight * chance * (1 - chance));
    }
  }

  /** Writes a row's scores, and returns the highest. */
  #score(row: number): number {
    const { width, starts, labels, features } = this.#candidates;
    const { weights, biases } = this.#fit;
    const scores = this.#scores;
    let highest = -Infinity;
    for (let entry = starts[row], end = starts[row + 1], at = 0; entry < end; entry++, at++) {
      let score = weights[width] + biases[labels[entry]];
      for (let k = 0; k < width; k++) score += weights[k] * features[width * entry + k];
      scores[at] = score;
      if (score > highest) highest = score;
    }
    return highest;
  }

  #findCentre(first: number, count: number): void {
    const { width, features } = this.#candidates;
    const chances = this.#scores;
    for (let k = 0; k < width; k++) {
      let expected = 0;
      for (let at = 0; at < count; at++) expected += chances[at] * features[width * (first + at) + k];
      this.#centre[k] = expected;
    }
  }

  #addDerivatives(entry: number, error: number, curvature: number, biasCurvature: number): void {
    const { width, labels, features } = this.#candidates;
    const { weights, hessian, cross } = this;
    const x = this.#features;
    const label = labels[entry];
    this.biases[label] += error;
    this.diagonal[label] += biasCurvature;
    for (let k = 0; k <= width; k++) {
      if (k < width) x[k] = features[width * entry + k] - this.#centre[k];
      if (x[k] === 0) continue;
      const curved = curvature * x[k];
      weights[k] += error * x[k];
      cross[x.length * label + k] += curved;
      for (let j = 0; j <= k; j++) hessian[x.length * k + j] += curved * x[j];
    }
  }
}
