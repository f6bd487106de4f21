// What `auto` learns of one label besides its plain SVM, and the weights of all three learners as they leave the kernel.
// A label takes two lanes of the solver: the plain SVM's, and then that of the SVM on scaled columns.
import { allocate, allocateZeros, f32At, setU32, u32At } from '../memory';
import {
  COLUMN,
  columnAt,
  columnCount,
  columns,
  documentsOf,
  ENTRY,
  firstEntry,
  SCALES,
  score,
  termOf,
} from './matrix';
import { rowWeights, trainingRows } from './solver';

/** Positive floats are in the order of their bits, whose top twelve tell sizes 6% apart. */
const BIN_SHIFT: u32 = 19;
const BINS: u32 = 1 << (31 - BIN_SHIFT);
const BIN_SIZES = memory.data(4 * BINS, 16);
/** Naive Bayes's weights are about this much larger than an SVM's that count as much in a blend. */
const BAYES_SIZE: f32 = 8;

/** For each column, over the training rows: the weighted sum of its values, and the plain sum of their squares. */
let moments: usize = 0;
/** For each column, over the rows of the label at hand: the weighted sum of its values, and its number of documents. */
let inside: usize = 0;
/** ln(1 + n), for each number of documents. */
let logCounts: usize = 0;
/** For each column, Naive Bayes's weight under each of the solver's two labels. */
let bayes: usize = 0;
let sizes: usize = 0;

/** Comes after the training rows are in the matrix. */
export function reserveLabels(blends: bool): void {
  sizes = allocate(4 * columnCount);
  bayes = allocateZeros(8 * columnCount);
  if (!blends) return;
  moments = allocateZeros(16 * <u64>columnCount);
  inside = allocateZeros(16 * <u64>columnCount);
  logCounts = allocate(4 * (trainingRows + 1));
  for (let count: u32 = 0; count <= trainingRows; count++) store<f32>(logCounts + 4 * count, Mathf.log(<f32>count + 1));
  for (let row: u32 = 0; row < trainingRows; row++) addToColumns(moments, row, true);
}

/** Adds each of a row's values, weighted, to its column's first sum, and its square or else 1 to the second. */
export function addToColumns(sums: usize, row: u32, squares: bool): void {
  const weight = <f64>f32At(rowWeights, row);
  for (let entry = firstEntry(row) + ENTRY, end = firstEntry(row + 1); entry < end; entry += ENTRY) {
    const value = <f64>load<f32>(entry, 4);
    const at = sums + 16 * inline.always(columnAt(entry));
    v128.store(at, f64x2.add(v128.load(at), f64x2(weight * value, squares ? value * value : 1)));
  }
}

function entriesIn(rows: usize, count: u32): u32 {
  let bytes: usize = 0;
  for (let at: u32 = 0; at < count; at++) bytes += firstEntry(u32At(rows, at) + 1) - firstEntry(u32At(rows, at));
  return <u32>bytes / ENTRY - count;
}

/** Counts some rows into their columns' documents or, with a `change` of -1, out of them. */
function countDocuments(rows: usize, count: u32, change: i32): void {
  for (let at: u32 = 0; at < count; at++) {
    const row = u32At(rows, at);
    for (let entry = firstEntry(row) + ENTRY, end = firstEntry(row + 1); entry < end; entry += ENTRY)
      setU32(documentsOf, columnAt(entry), u32At(documentsOf, columnAt(entry)) + change);
  }
}

/**
 * Sets a lane's column scales to r², where r is the add-one log ratio of a term's documents inside and outside the label
 * (Wang and Manning 2012), rescaled so that the scaled rows have a mean squared length of 1.
 */
function scaleColumns(lane: u32, entriesInside: u32, entriesOutside: u32): void {
  const shift = <f32>Math.log((<f64>entriesOutside + columnCount) / (<f64>entriesInside + columnCount));
  const scales = columns + SCALES + 4 * lane;
  let length: f64 = 0;
  for (let column: u32 = 1; column < columnCount; column++) {
    const own = <u32>(<i32>load<f64>(inside + 16 * column, 8));
    const ratio = shift + f32At(logCounts, own) - f32At(logCounts, u32At(documentsOf, column) - own);
    store<f32>(scales + COLUMN * column, ratio * ratio);
    length += ratio * ratio * load<f64>(moments + 16 * column, 8);
  }
  const factor = length === 0 ? <f32>0 : <f32>(trainingRows / length);
  for (let at = scales + COLUMN, end = scales + COLUMN * columnCount; at < end; at += COLUMN)
    store<f32>(at, factor * load<f32>(at));
}

/**
 * Multinomial Naive Bayes on the tf-idf values, if need be less the same of the other rows. Writes each term's own
 * weight, and returns the weight that all terms share. That is relative to a uniform distribution, which keeps the scores
 * near zero. It empties `inside` for the next label.
 */
function fitBayes(weights: usize, alpha: f64, againstRest: bool): f64 {
  let total: f64 = 0;
  let totalOfRest: f64 = 0;
  for (let column: u32 = 1; column < columnCount; column++) {
    const own = load<f64>(inside + 16 * column);
    const rest = againstRest ? load<f64>(moments + 16 * column) - own : 0;
    v128.store(inside + 16 * column, f64x2.splat(0));
    total += own;
    totalOfRest += rest;
    store<f32>(weights + 8 * column, own === rest ? 0 : Mathf.log(<f32>((alpha + own) / (alpha + max<f64>(rest, 0)))));
  }
  const smoothing = alpha * columnCount;
  return Math.log((smoothing + totalOfRest) / (smoothing + total));
}

/** Scales the columns for the label whose first lane this is, and fits its Naive Bayes. Returns that one's shared weight. */
export function prepareLabel(
  lane: u32,
  positives: usize,
  positiveCount: u32,
  unjudged: usize,
  unjudgedCount: u32,
  alpha: f64,
  againstRest: bool,
): f64 {
  for (let at: u32 = 0; at < positiveCount; at++) addToColumns(inside, u32At(positives, at), false);
  const all = <u32>(firstEntry(trainingRows) - firstEntry(0)) / ENTRY - trainingRows;
  const own = entriesIn(positives, positiveCount);
  countDocuments(unjudged, unjudgedCount, -1);
  scaleColumns(lane + 1, own, all - own - entriesIn(unjudged, unjudgedCount));
  countDocuments(unjudged, unjudgedCount, 1);
  return fitBayes(bayes + 2 * lane, alpha, againstRest);
}

/**
 * Writes the terms' ids, and three weights for each, of the label whose first lane this is. It leaves out those whose
 * importance is below `least` and, if more than `most` remain, keeps about that many. Returns their number.
 */
export function collect(
  lane: u32,
  blends: bool,
  importances: usize,
  least: f32,
  most: u32,
  ids: usize,
  weights: usize,
): u32 {
  const plain = columns + 4 * lane;
  const ofBayes = bayes + (blends ? 2 * lane : 0);
  // Without a blend, the next lane is another label's.
  const scaled = <f32>blends;
  memory.fill(BIN_SIZES, 0, 4 * BINS);
  for (let column: u32 = 1; column < columnCount; column++) {
    const svms = abs(load<f32>(plain + COLUMN * column)) + scaled * abs(load<f32>(plain + COLUMN * column, 4));
    const size =
      (svms + abs(load<f32>(ofBayes + 8 * column)) / BAYES_SIZE) * f32At(importances, u32At(documentsOf, column));
    const bin = reinterpret<u32>(size) >> BIN_SHIFT;
    setU32(sizes, column, bin);
    setU32(BIN_SIZES, bin, u32At(BIN_SIZES, bin) + 1);
  }
  let lowest = BINS;
  for (let count: u32 = 0; lowest > reinterpret<u32>(least) >> BIN_SHIFT && count < most; )
    count += u32At(BIN_SIZES, --lowest);

  let kept: u32 = 0;
  for (let column: u32 = 1; column < columnCount; column++) {
    setU32(ids, kept, u32At(termOf, column));
    store<f32>(weights + 12 * kept, load<f32>(plain + COLUMN * column));
    store<f32>(weights + 12 * kept, scaled * load<f32>(plain + COLUMN * column, 4), 4);
    store<f32>(weights + 12 * kept, load<f32>(ofBayes + 8 * column), 8);
    kept += <u32>(u32At(sizes, column) >= lowest);
  }
  return kept;
}

/** Scores rows by the terms' own Naive Bayes weights, with the two labels in lanes 0 and 1. It overwrites the SVMs. */
export function scoreBayes(first: u32, end: u32, scores: usize): void {
  for (let column: u32 = 0; column < columnCount; column++)
    v128.store(columns + COLUMN * column, v128.load64_zero(bayes + 8 * column));
  score(first, end, scores);
}
