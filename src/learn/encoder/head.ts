// A linear head on vectors: softmax regression, or with many labels a text, logistic regression for each label.
//
// It minimises   ‖W‖² / 2C + Σᵢ sᵢ · loss(W xᵢ + b, yᵢ),   where sᵢ is row i's weight and the loss is cross-entropy.
// xᵢ is the row's vector, centred and scaled, with one constant column for the part of the bias that is learned.
import type { LinearHead } from '../../model/components/head.js';
import { DenseMatrix } from './dense-matrix.js';
import { minimise } from './lbfgs.js';

/** One vector after another. */
export interface VectorTable {
  readonly values: Float32Array;
  readonly width: number;
  /** A vector is made of equally long parts, each of which is scaled by itself and then given this weight. */
  readonly parts: readonly number[];
}

export interface HeadExample {
  /** Its row in the table. */
  readonly row: number;
  readonly labels: readonly number[];
  readonly unjudged?: readonly number[];
  readonly weight?: number;
}

export interface HeadSettings {
  readonly labels: number;
  readonly multiLabel: boolean;
  /** C. */
  readonly cost: number;
}

/** About as large as the vectors' own main directions. At 1 it would dwarf them, and slow the search down. */
const BIAS_COLUMN = 0.25;
const TOLERANCE = 0.002;

export const vectorAt = ({ values, width }: VectorTable, row: number): Float32Array =>
  values.subarray(row * width, (row + 1) * width);

/** The rows' mean, and each column's factor that gives the centred rows a mean squared length of 1. */
export function standardisationOf(
  table: VectorTable,
  rows: readonly number[],
): { centre: Float64Array; factors: Float64Array } {
  const { values, width, parts } = table;
  const centre = new Float64Array(width);
  const squares = new Float64Array(width);
  for (const row of rows) for (let at = 0; at < width; at++) centre[at] += values[row * width + at] / rows.length;
  for (const row of rows) {
    for (let at = 0; at < width; at++) {
      const deviation = values[row * width + at] - centre[at];
      squares[at] += deviation * deviation;
    }
  }
  const factors = new Float64Array(width);
  const length = width / parts.length;
  const total = parts.reduce((sum, weight) => sum + weight * weight, 0);
  for (const [part, weight] of parts.entries()) {
    const spread =
      squares.subarray(part * length, (part + 1) * length).reduce((sum, square) => sum + square) / rows.length;
    // Rows that all have one vector differ only by rounding, which must not be blown up.
    factors.fill(spread < 1e-10 ? 0 : weight / Math.sqrt(spread * total), part * length, (part + 1) * length);
  }
  return { centre, factors };
}

/** Returns a row's loss, and replaces its scores with the loss's derivatives by them. */
type Loss = (example: HeadExample, scores: Float32Array, start: number) => number;

function softmaxLoss(count: number): Loss {
  return ({ labels: [truth], weight = 1 }, scores, start) => {
    const end = start + count;
    let largest = scores[start];
    for (let at = start; at < end; at++) if (scores[at] > largest) largest = scores[at];
    const shortfall = largest - scores[start + truth];
    let sum = 0;
    // The floor keeps the products clear of subnormal numbers, which are slow.
    for (let at = start; at < end; at++) sum += scores[at] = Math.exp(Math.max(scores[at] - largest, -40));
    for (let at = start; at < end; at++) scores[at] *= weight / sum;
    scores[start + truth] -= weight;
    return weight * (Math.log(sum) + shortfall);
  };
}

function logisticLoss(offsets: Float64Array): Loss {
  const signs = new Int8Array(offsets.length);
  return ({ labels, unjudged = [], weight = 1 }, scores, start) => {
    signs.fill(-1);
    for (const label of labels) signs[label] = 1;
    for (const label of unjudged) signs[label] = 0;
    let loss = 0;
    for (let label = 0; label < signs.length; label++) {
      const margin = Math.max(-40, Math.min(40, signs[label] * (scores[start + label] + offsets[label])));
      const odds = Math.exp(-margin);
      if (signs[label] !== 0) loss += Math.log1p(odds);
      scores[start + label] = (-weight * signs[label] * odds) / (1 + odds);
    }
    return weight * loss;
  };
}

/** Each label's log odds. They are most of a rare label's bias, which the penalty should not pull towards 0. */
function logOddsOf(examples: readonly HeadExample[], count: number): Float64Array {
  const positives = new Float64Array(count).fill(0.5);
  const judged = new Float64Array(count).fill(examples.length + 1);
  for (const { labels, unjudged = [] } of examples) {
    for (const label of labels) positives[label]++;
    for (const label of unjudged) judged[label]--;
  }
  return positives.map((own, label) => Math.log(own / (judged[label] - own)));
}

/** A mean of fewer distinct vectors, the label's name among them, would give a text's own vector away. */
const FEWEST_FOR_MEAN = 4;

/** Each label's mean vector, of length 1. A label with too few rows gets the mean of all. */
function meansOf(
  table: VectorTable,
  examples: readonly HeadExample[],
  labels: number,
  centre: Float64Array,
): Float32Array {
  const { width } = table;
  const means = new Float32Array(labels * width);
  const distinct = Array.from({ length: labels }, () => new Set<number>());
  for (const { row, labels: own } of examples) {
    const vector = vectorAt(table, row);
    const fingerprint = vector.reduce((sum, value, at) => sum + value * (at + 1), 0);
    for (const label of own) {
      distinct[label].add(fingerprint);
      for (let at = 0; at < width; at++) means[label * width + at] += vector[at];
    }
  }
  for (const [label, { size }] of distinct.entries()) {
    const mean = means.subarray(label * width, (label + 1) * width);
    if (size < FEWEST_FOR_MEAN) mean.set(centre);
    const length = Math.sqrt(mean.reduce((sum, value) => sum + value * value, 0)) || 1;
    for (let at = 0; at < width; at++) mean[at] /= length;
  }
  return means;
}

export function fitHead(table: VectorTable, examples: readonly HeadExample[], settings: HeadSettings): LinearHead {
  const { width } = table;
  const { labels, multiLabel, cost } = settings;
  const { centre, factors } = standardisationOf(
    table,
    examples.map(({ row }) => row),
  );
  const matrix = new DenseMatrix(examples.length, width + 1, labels);
  for (const [position, { row }] of examples.entries()) {
    const [source, target] = [vectorAt(table, row), matrix.row(position)];
    for (let at = 0; at < width; at++) target[at] = (source[at] - centre[at]) * factors[at];
    target[width] = BIAS_COLUMN;
  }
  const offsets = multiLabel ? logOddsOf(examples, labels) : new Float64Array(labels);
  const lossOf = multiLabel ? logisticLoss(offsets) : softmaxLoss(labels);
  function objective(point: Float32Array, gradient: Float32Array): number {
    let value = 0;
    matrix.weights.set(point);
    matrix.sweep((row, scores, start) => {
      value += lossOf(examples[row], scores, start);
    }, true);
    for (let at = 0; at < point.length; at++) {
      value += (point[at] * point[at]) / (2 * cost);
      gradient[at] = matrix.gradient[at] + point[at] / cost;
    }
    return value;
  }
  const best = minimise(objective, matrix.weights.length, TOLERANCE);
  const weights = new Float32Array(labels * width);
  for (let label = 0; label < labels; label++) {
    for (let at = 0; at < width; at++) weights[label * width + at] = best[matrix.indexOf(label, at)] * factors[at];
  }
  const bias = offsets.map((offset, label) => offset + BIAS_COLUMN * best[matrix.indexOf(label, width)]);
  return { centre: Float32Array.from(centre), weights, bias, means: meansOf(table, examples, labels, centre) };
}

/** A score for each label, for one row after another. */
export function scoreRows(
  { centre, weights, bias }: Omit<LinearHead, 'means'>,
  table: VectorTable,
  rows: ArrayLike<number>,
): Float32Array {
  const { width } = table;
  const matrix = new DenseMatrix(rows.length, width, bias.length);
  for (let position = 0; position < rows.length; position++) {
    const [source, target] = [vectorAt(table, rows[position]), matrix.row(position)];
    for (let at = 0; at < width; at++) target[at] = source[at] - centre[at];
  }
  for (let label = 0; label < bias.length; label++) {
    for (let at = 0; at < width; at++) matrix.weights[matrix.indexOf(label, at)] = weights[label * width + at];
  }
  const all = new Float32Array(rows.length * bias.length);
  matrix.sweep((row, scores, start) => {
    for (let label = 0; label < bias.length; label++)
      all[row * bias.length + label] = scores[start + label] + bias[label];
  });
  return all;
}
