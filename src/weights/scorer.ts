import { type Bag, tokensIn } from '../text/vocabulary/bag.js';
import { knownLength } from './typicality.js';
import type { SparseWeights, TfIdf, Valuation, Weights } from './weights.js';

/** Most terms occur a few times, and a logarithm costs more than the rest of their scoring. */
const DAMPED = Float64Array.from({ length: 64 }, (_, count) => 1 + Math.log(count));

function dampedCount(count: number): number {
  return count < DAMPED.length ? DAMPED[count] : 1 + Math.log(count);
}

let buffer = new Float64Array(256);

function bufferFor({ size }: Bag): Float64Array {
  if (buffer.length < size) buffer = new Float64Array(2 * size);
  return buffer;
}

/** Writes a bag's tf-idf values, and returns how much of it is known. */
function weigh(
  { idf, unknownIdf, firstExtra, firstWord, blockLengths }: TfIdf,
  bag: Bag,
  values: Float64Array,
): number {
  const { size, ids, counts, unknown, unknownCharacters = 0 } = bag;
  let characters = 0;
  let extras = 0;
  let words = 0;
  for (let at = 0; at < size; at++) {
    const id = ids[at];
    const value = dampedCount(counts[at]) * idf[id];
    values[at] = value;
    if (id >= firstWord) words += value * value;
    else if (id >= firstExtra) extras += value * value;
    else characters += value * value;
  }
  const knownShare = knownLength(
    characters,
    extras + words,
    unknownCharacters,
    unknown - unknownCharacters,
    unknownIdf,
  );
  characters &&= blockLengths[0] / Math.sqrt(characters);
  extras &&= blockLengths[1] / Math.sqrt(extras);
  words &&= blockLengths[2] / Math.sqrt(words);
  for (let at = 0; at < size; at++)
    values[at] *= ids[at] >= firstWord ? words : ids[at] >= firstExtra ? extras : characters;
  return knownShare;
}

/** The value of each term of a bag, in its order. The next call reuses the array. */
export function valuesOf(valuation: Valuation, bag: Bag): Float64Array {
  const values = bufferFor(bag);
  if (valuation === 'presence') values.fill(1, 0, bag.size);
  else if (valuation === 'count') for (let at = 0; at < bag.size; at++) values[at] = bag.counts[at];
  else weigh(valuation, bag, values);
  return values;
}

/** The most that rows may take, in multiples of the sparse weights' memory. */
const MOST_PADDING = 4;

/** Lays a fairly full matrix out in rows, where a term costs one cache miss and no branch. The scores are the same. */
export function withRows(weights: Weights): Weights {
  const { starts, labels, values } = weights.sparse;
  const [terms, width] = [starts.length - 1, weights.bias.length];
  if (terms * width > MOST_PADDING * values.length) return weights;
  const rows = new Float64Array(terms * width);
  for (let term = 0; term < terms; term++) {
    for (let entry = starts[term]; entry < starts[term + 1]; entry++)
      rows[term * width + labels[entry]] = values[entry];
  }
  return { ...weights, rows };
}

function addRows(rows: Float64Array, ids: Uint32Array, size: number, values: Float64Array, scores: Float64Array): void {
  const width = scores.length;
  // Labels go in pairs, whose sums stay in registers. An odd last label is paired with itself.
  for (let label = 0; label < width; label += 2) {
    const partner = Math.min(label + 1, width - 1);
    let first = scores[label];
    let second = scores[partner];
    for (let at = 0; at < size; at++) {
      const row = Math.imul(ids[at], width);
      first += values[at] * rows[row + label];
      second += values[at] * rows[row + partner];
    }
    scores[label] = first;
    scores[partner] = second;
  }
}

function addSparse(
  sparse: SparseWeights,
  ids: Uint32Array,
  size: number,
  values: Float64Array,
  scores: Float64Array,
): void {
  const { starts, labels, values: entries } = sparse;
  for (let at = 0; at < size; at++) {
    const value = values[at];
    const end = starts[ids[at] + 1];
    for (let entry = starts[ids[at]]; entry < end; entry++) scores[labels[entry]] += value * entries[entry];
  }
}

/** One weight of the matrix. Without a term it is that of the terms which the model lacks, and without a label 0. */
export function weightOf(weights: Weights, term: number | undefined, label: number | undefined): number {
  const { perLabel, perTerm, perGroup, sparse } = weights;
  if (label === undefined) return 0;
  if (term === undefined) return weights.chargesUnknown ? perLabel[label] : 0;
  let weight = perLabel[label] + (perTerm?.[term] ?? 0);
  if (perGroup !== undefined) weight += perGroup.table[perGroup.groupOf[term] * perLabel.length + label];
  for (let entry = sparse.starts[term]; entry < sparse.starts[term + 1] && sparse.labels[entry] <= label; entry++) {
    if (sparse.labels[entry] === label) weight += sparse.values[entry];
  }
  return weight;
}

/** Adds Σ value[term] · weight[term][label] to each label's score. */
function addTerms(weights: Weights, bag: Omit<Bag, 'counts'>, values: Float64Array, scores: Float64Array): void {
  const { perLabel, perTerm, perGroup, sparse, rows } = weights;
  const { size, ids } = bag;
  if (rows === undefined) addSparse(sparse, ids, size, values, scores);
  else addRows(rows, ids, size, values, scores);
  let mass = weights.chargesUnknown ? bag.unknown : 0;
  for (let at = 0; at < size; at++) mass += values[at];
  let shared = 0;
  for (let at = 0; perTerm !== undefined && at < size; at++) shared += values[at] * perTerm[ids[at]];
  for (let at = 0; perGroup !== undefined && at < size; at++) {
    const row = perGroup.groupOf[ids[at]] * scores.length;
    for (let label = 0; label < scores.length; label++) scores[label] += values[at] * perGroup.table[row + label];
  }
  for (let label = 0; label < scores.length; label++) scores[label] += mass * perLabel[label] + shared;
}

/** Adds a document's score, with the bias, to each label's. Returns how much of the document is known, from 0 to 1. */
export function scoreBag(weights: Weights, bag: Bag, scores: Float64Array): number {
  const { bias, valuation, rows, perLabel, perTerm, perGroup } = weights;
  for (let label = 0; label < scores.length; label++) scores[label] += bias[label];
  if (typeof valuation !== 'string') {
    const values = bufferFor(bag);
    const knownShare = weigh(valuation, bag, values);
    addTerms(weights, bag, values, scores);
    return knownShare;
  }
  if (bag.addRows === undefined || rows === undefined || perTerm || perGroup)
    addTerms(weights, bag, valuesOf(valuation, bag), scores);
  else {
    // The kernel makes the same sums several times as fast.
    const mass = bag.addRows(rows, valuation === 'presence', scores) + (weights.chargesUnknown ? bag.unknown : 0);
    for (let label = 0; label < scores.length; label++) scores[label] += mass * perLabel[label];
  }
  return bag.unknown === 0 ? Math.min(1, bag.size) : 1 - bag.unknown / tokensIn(bag);
}
