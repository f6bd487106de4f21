// From a record of a block to the ids of its terms, one for each occurrence.
import { listIdsAt, listing } from '../bag';
import { allocate, enlarge } from '../memory';
import { countCharacters, countWords, prepareInput } from '../text';
import { capacity } from '../vocabulary';

/** A record is the number of its label, or -1 if it has no folded text, and then the end of that text. */
export const RECORD: u32 = 12;

let shortestWords: u32 = 0;
let longestWords: u32 = 0;
let keepsSymbols = false;
let shortestCharacters: u32 = 0;
let longestCharacters: u32 = 0;

export let ids: usize = 0;
let idCapacity: u32 = 0;

/** For each term, the number of the last text that had it, and then four bytes for the caller. */
export let marks: usize = 0;
let markCapacity: u32 = 0;
/** Of the text at hand. */
export let textNumber: u32 = 0;

export function setTerms(wordsFrom: u32, wordsTo: u32, symbols: bool, charactersFrom: u32, charactersTo: u32): void {
  shortestWords = wordsFrom;
  longestWords = wordsTo;
  keepsSymbols = symbols;
  shortestCharacters = charactersFrom;
  longestCharacters = charactersTo;
}

/** Fills `ids`, and returns their number. */
export function listIds(texts: usize, records: usize, record: u32): u32 {
  const start = record === 0 ? 0 : load<u32>(records + RECORD * (record - 1), 4);
  const length = load<u32>(records + RECORD * record, 4) - start;
  // No more terms start at one byte than there are lengths. Memory that is never written costs nothing.
  const most = (longestWords + longestCharacters) * (length + 2) + 64;
  if (most > idCapacity) {
    idCapacity = max(most, 2 * idCapacity);
    ids = allocate(4 * <u64>idCapacity);
  }
  listIdsAt(ids);
  prepareInput(texts + start, length, true);
  if (longestWords > 0) countWords(length, shortestWords, longestWords, keepsSymbols);
  if (longestCharacters > 0) countCharacters(length, shortestCharacters, longestCharacters);
  const count = <u32>(listing - ids) >> 2;
  listIdsAt(0);
  return count;
}

/** Comes after `listIds`, for a caller that uses `marks`. */
export function startMarking(): void {
  if (markCapacity < capacity) {
    marks = enlarge(marks, 8 * markCapacity, 8 * capacity);
    markCapacity = capacity;
  }
  if (++textNumber !== 0) return;
  for (let term: u32 = 0; term < markCapacity; term++) store<u32>(marks + 8 * term, 0);
  textNumber = 1;
}
