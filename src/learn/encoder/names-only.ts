// A head from the labels' names and a pile of unlabelled texts, by self-training. The names give a first guess. Each
// round evens the guesses out, smooths them over near texts, and fits a head to the surest.
import { argmax } from '../../base/arrays.js';
import type { LinearHead } from '../../model/components/head.js';
import { fitHead, type HeadExample, scoreRows, standardisationOf, type VectorTable, vectorAt } from './head.js';
import { nearestNeighbours } from './neighbours.js';

/** Encoders differ in how widely their cosines spread, so the first scores are scaled to this standard deviation. */
const SPREAD = 2;
const NEIGHBOURS = 10;
/** The share of each label's texts that each round learns from. */
const SUREST = [0.5, 0.65, 0.8];
/** A low C, since many of the labels that the head learns from are wrong. */
const COST = 3;
const BALANCING_ROUNDS = 20;

/**
 * Each text's product with each name, less that name's mean, because some names are near everything. The names are
 * centred among themselves, which takes out what all short phrases share.
 */
function firstScores(table: VectorTable, rows: readonly number[], labels: number): Float32Array {
  const { width } = table;
  const { centre, factors } = standardisationOf(table, rows);
  const names = Array.from({ length: labels }, (_, label) => rows.length + label);
  const meanName = standardisationOf(table, names).centre;
  const weights = new Float32Array(labels * width);
  for (const [label, row] of names.entries()) {
    const name = vectorAt(table, row).map((value, at) => (value - meanName[at]) * factors[at]);
    const length = Math.sqrt(name.reduce((sum, value) => sum + value * value, 0)) || 1;
    weights.set(
      name.map((value, at) => (value * factors[at]) / length),
      label * width,
    );
  }
  const centred = scoreRows(
    { centre: Float32Array.from(centre), weights, bias: new Float64Array(labels) },
    table,
    rows,
  );
  const deviation = Math.sqrt(centred.reduce((sum, score) => sum + score * score, 0) / centred.length) || 1;
  return centred.map((score) => (SPREAD * score) / deviation);
}

/** Each row of `odds`, times the labels' factors, scaled to add up to 1. */
function normaliseInto(probabilities: Float32Array, odds: Float32Array, factors: Float64Array): Float32Array {
  for (let start = 0; start < odds.length; start += factors.length) {
    let sum = 0;
    for (let label = 0; label < factors.length; label++) sum += odds[start + label] * factors[label];
    for (let label = 0; label < factors.length; label++)
      probabilities[start + label] = (odds[start + label] * factors[label]) / sum;
  }
  return probabilities;
}

/** The factors that move the labels halfway to equal shares (by Sinkhorn's scaling), and the probabilities then. */
function evened(scores: Float32Array, labels: number): { factors: Float64Array; probabilities: Float32Array } {
  const odds = scores.map((score) => Math.exp(Math.max(-40, Math.min(40, score))));
  const probabilities = new Float32Array(odds.length);
  const factors = new Float64Array(labels).fill(1);
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    normaliseInto(probabilities, odds, factors);
    const totals = new Float64Array(labels).fill(1e-9);
    for (let at = 0; at < odds.length; at++) totals[at % labels] += probabilities[at];
    for (let label = 0; label < labels; label++) factors[label] *= odds.length / labels / labels / totals[label];
  }
  const halfway = factors.map(Math.sqrt);
  return { factors: halfway, probabilities: normaliseInto(probabilities, odds, halfway) };
}

/** The surest `share` of the texts that each label wins, after each text has been averaged with its neighbours. */
function surestOf(
  probabilities: Float32Array,
  neighbours: readonly number[][],
  labels: number,
  share: number,
): HeadExample[] {
  const byLabel = Array.from({ length: labels }, (): { row: number; vote: number }[] => []);
  const votes = new Float64Array(labels);
  for (const [row, nearest] of neighbours.entries()) {
    votes.fill(0);
    for (const other of nearest)
      for (let label = 0; label < labels; label++) votes[label] += probabilities[other * labels + label];
    const best = argmax(votes);
    byLabel[best].push({ row, vote: votes[best] });
  }
  return byLabel.flatMap((won, label) =>
    won
      .sort((a, b) => b.vote - a.vote)
      .slice(0, Math.ceil(share * won.length))
      .map(({ row }) => ({ row, labels: [label] })),
  );
}

/** `table` holds the vectors of the pile's `texts` and then one for the name of each label. */
export function headFromNames(table: VectorTable, texts: number, labels: number): LinearHead {
  const names = Array.from({ length: labels }, (_, label) => ({ row: texts + label, labels: [label] }));
  // In a small pile, ten neighbours would reach into other labels.
  const neighbours = nearestNeighbours(table, texts, Math.max(1, Math.min(NEIGHBOURS, Math.floor(texts / labels / 3))));
  const rows = [...neighbours.keys()];
  let head: LinearHead | undefined;
  for (const share of SUREST) {
    const scores = head === undefined ? firstScores(table, rows, labels) : scoreRows(head, table, rows);
    const surest = surestOf(evened(scores, labels).probabilities, neighbours, labels, share);
    head = fitHead(table, [...surest, ...names], { labels, multiLabel: false, cost: COST });
  }
  const last = head as LinearHead;
  const { factors } = evened(scoreRows(last, table, rows), labels);
  return { ...last, bias: last.bias.map((bias, label) => bias + Math.log(factors[label])) };
}
