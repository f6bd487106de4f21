// A sparse matrix of tf-idf values, and its product with four weight vectors at once, one in each lane of a vector.
// `valuesOf` in src/weights/scorer.ts is the specification of the values.
import { allocate, allocateZeros, f32At, setU32, u32At } from '../memory';

/** A column is a weight for each lane, then a scale for each. */
export const COLUMN: u32 = 32;
export const SCALES: u32 = 16;
/** An entry is the address of its column, then its value. */
export const ENTRY: u32 = 8;
/** What `appendRow` reports of a row. `FIGURES` in src/learn/svm/matrix.ts names the parts. */
const FIGURES: u32 = 40;

const DAMPED_COUNTS: u32 = 64;
const DAMPED = memory.data(4 * DAMPED_COUNTS, 16);
for (let count: u32 = 1; count < DAMPED_COUNTS; count++) store<f32>(DAMPED + 4 * count, 1 + Mathf.log(<f32>count));

let entries: usize = 0;
/** Row i's entries run from `starts[i]` to `starts[i + 1]`. */
export let starts: usize = 0;
let rows: u32 = 0;
/** The first column is the bias. Every row has it, as its first entry, with the value 1. */
export let columns: usize = 0;
export let columnCount: u32 = 0;
/** For each column, its term's id and that term's number of documents. */
export let termOf: usize = 0;
export let documentsOf: usize = 0;
/** For each term, the address of its column, or 0 if it has none, and its idf. */
let terms: usize = 0;
let figures: usize = 0;
let firstExtra: u32 = 0;
let firstWord: u32 = 0;
let blockLengths: usize = 0;

export function firstEntry(row: u32): usize {
  return entries + ENTRY * u32At(starts, row);
}

export function columnAt(entry: usize): u32 {
  return <u32>(load<usize>(entry) - columns) / COLUMN;
}

export function addressOfTerm(term: u32): usize {
  return load<usize>(terms + 8 * term);
}

/** The commonest terms get the first columns, which keeps their weights together in the cache. */
function numberColumns(termDocuments: usize, termCount: u32, documents: u32, idfs: usize): void {
  const next = allocateZeros(4 * (documents + 1));
  for (let term: u32 = 0; term < termCount; term++) {
    const own = u32At(termDocuments, term);
    setU32(next, own, u32At(next, own) + 1);
  }
  columnCount = 1;
  for (let own = documents; own > 0; own--) {
    const count = u32At(next, own);
    setU32(next, own, columnCount);
    columnCount += count;
  }
  columns = allocate(<u64>COLUMN * columnCount);
  termOf = allocate(4 * columnCount);
  documentsOf = allocate(4 * columnCount);
  setU32(documentsOf, 0, 0);
  terms = allocateZeros(8 * termCount);
  for (let term: u32 = 0; term < termCount; term++) {
    const own = u32At(termDocuments, term);
    if (own === 0) continue;
    const column = u32At(next, own);
    setU32(next, own, column + 1);
    setU32(termOf, column, term);
    setU32(documentsOf, column, own);
    store<usize>(terms + 8 * term, columns + COLUMN * column);
    store<f32>(terms + 8 * term, f32At(idfs, own), 4);
  }
}

/**
 * Starts a matrix of at most this size over the terms that have documents. `idfs` has the idf for each number of
 * documents. Returns where the rows' figures will be.
 */
export function reserveMatrix(
  rowCount: u32,
  entryCount: u32,
  termDocuments: usize,
  termCount: u32,
  documents: u32,
  idfs: usize,
  extrasFrom: u32,
  wordsFrom: u32,
  lengths: usize,
): usize {
  numberColumns(termDocuments, termCount, documents, idfs);
  firstExtra = extrasFrom;
  firstWord = wordsFrom;
  blockLengths = lengths;
  entries = allocate(<u64>ENTRY * (entryCount + rowCount));
  starts = allocateZeros(4 * (rowCount + 1));
  figures = allocate(<u64>FIGURES * rowCount);
  rows = 0;
  return figures;
}

function factorOf(block: u32, squares: f64): f32 {
  return squares === 0 ? 0 : <f32>(load<f64>(blockLengths + 8 * block) / Math.sqrt(squares));
}

/** Appends a bag as the next row. It overwrites `ids`. */
export function appendRow(ids: usize, counts: usize, size: u32): void {
  const table = terms;
  const extrasFrom = firstExtra;
  const wordsFrom = firstWord;
  const first = firstEntry(rows) + ENTRY;
  store<usize>(first - ENTRY, columns);
  store<f32>(first - ENTRY, 1, 4);
  // These loads miss the cache, and overlap best in a loop that does nothing else.
  for (let at: u32 = 0; at < size; at++) store<u64>(first + ENTRY * at, load<u64>(table + 8 * u32At(ids, at)));

  let characters: f64 = 0;
  let extras: f64 = 0;
  let words: f64 = 0;
  let unknownCharacters: u32 = 0;
  let unknownWords: u32 = 0;
  let kept: u32 = 0;
  for (let at: u32 = 0; at < size; at++) {
    const id = u32At(ids, at);
    const count = u32At(counts, at);
    const column = load<usize>(first + ENTRY * at);
    const damped = count < DAMPED_COUNTS ? f32At(DAMPED, count) : 1 + Mathf.log(<f32>count);
    const value = damped * load<f32>(first + ENTRY * at, 4);
    store<usize>(first + ENTRY * kept, column);
    store<f32>(first + ENTRY * kept, value, 4);
    setU32(ids, kept, id);
    // Whether a term is known cannot be predicted, so there is no branch on it. An unknown one has the value 0.
    kept += <u32>(column !== 0);
    const unknown = count * <u32>(column === 0);
    if (id < extrasFrom) {
      characters += value * value;
      unknownCharacters += unknown;
    } else {
      if (id < wordsFrom) extras += value * value;
      else words += value * value;
      unknownWords += unknown;
    }
  }

  const ofCharacters = factorOf(0, characters);
  const ofExtras = factorOf(1, extras);
  const ofWords = factorOf(2, words);
  let total: f64 = 0;
  for (let at: u32 = 0; at < kept; at++) {
    const id = u32At(ids, at);
    const factor = id < extrasFrom ? ofCharacters : id < wordsFrom ? ofExtras : ofWords;
    const value = factor * load<f32>(first + ENTRY * at, 4);
    store<f32>(first + ENTRY * at, value, 4);
    total += value;
  }
  const own = figures + FIGURES * rows;
  store<f64>(own, characters);
  store<f64>(own, extras + words, 8);
  store<f64>(own, unknownCharacters, 16);
  store<f64>(own, unknownWords, 24);
  store<f64>(own, total, 32);
  setU32(starts, rows + 1, u32At(starts, rows) + 1 + kept);
  rows++;
}

/** Sets every weight to 0 and every scale to 1. */
export function clearColumns(): void {
  for (let at = columns, end = columns + COLUMN * columnCount; at < end; at += COLUMN) {
    v128.store(at, f32x4.splat(0));
    v128.store(at, f32x4.splat(1), SCALES);
  }
}

function product(entry: usize): v128 {
  return f32x4.mul(v128.load(load<usize>(entry)), v128.load32_splat(entry, 4));
}

/** w·x + b. Four sums run side by side, so that no addition waits for the one before. */
export function dot(row: u32): v128 {
  const end = inline.always(firstEntry(row + 1));
  let entry = inline.always(firstEntry(row));
  let first = f32x4.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (; entry + 4 * ENTRY <= end; entry += 4 * ENTRY) {
    first = f32x4.add(first, inline.always(product(entry)));
    second = f32x4.add(second, f32x4.mul(v128.load(load<usize>(entry, 8)), v128.load32_splat(entry, 12)));
    third = f32x4.add(third, f32x4.mul(v128.load(load<usize>(entry, 16)), v128.load32_splat(entry, 20)));
    fourth = f32x4.add(fourth, f32x4.mul(v128.load(load<usize>(entry, 24)), v128.load32_splat(entry, 28)));
  }
  for (; entry < end; entry += ENTRY) first = f32x4.add(first, inline.always(product(entry)));
  return f32x4.add(f32x4.add(first, second), f32x4.add(third, fourth));
}

/** Writes the four scores of each row from `first` up to `end`. */
export function score(first: u32, end: u32, scores: usize): void {
  for (let row = first; row < end; row++) v128.store(scores + 16 * (row - first), dot(row));
}
