// Counts a block's texts by term and column, without making their bags. `Counter` in src/counts is the specification.
import { enlarge, setU32, u32At } from '../memory';
import { capacity, hasPassedLimit, size, termBytes, termStarts } from '../vocabulary';
import { ids, listIds, marks, RECORD, startMarking, textNumber } from './ids';

/** Hands some of a cell's counts to the caller. */
declare function addCell(term: u32, column: u32, occurrences: u32, documents: u32): void;

/**
 * A tally is small, so that many fit in the cache: its occurrences are its high half and its documents its low. One whose
 * top bit is reached is handed over.
 */
const OCCURRENCE: i32 = 1 << 16;
const MOST_COLUMNS: u32 = 256;
/** For each column, the address and the number of its tallies. */
const COLUMNS = memory.data(8 * MOST_COLUMNS, 8);

/** The terms before this one have their hash in `marks`. */
let hashed: u32 = 0;

/** `hashOf` in src/counts/row-digests.ts is the specification. */
function hashOf(id: u32): u32 {
  let hash: u32 = 0x811c9dc5;
  for (let at = u32At(termStarts, id); at < u32At(termStarts, id + 1); at++)
    hash = (hash ^ load<u8>(termBytes + at)) * 0x01000193;
  hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
  return hash ^ (hash >> 13);
}

function talliesOf(column: u32): usize {
  const own = COLUMNS + 8 * column;
  if (load<u32>(own, 4) < size) {
    store<usize>(own, enlarge(load<usize>(own), 4 * load<u32>(own, 4), 4 * capacity));
    store<u32>(own, capacity, 4);
  }
  return load<usize>(own);
}

function handOver(tallies: usize, term: u32, column: u32): void {
  addCell(term, column, u32At(tallies, term) >> 16, u32At(tallies, term) & 0xffff);
  setU32(tallies, term, 0);
}

/** Returns the text's digest. */
function tally(count: u32, column: u32): u32 {
  const tallies = talliesOf(column);
  const table = marks;
  const text = textNumber;
  let digest: u32 = 0;
  for (let at = ids, end = ids + 4 * count; at < end; at += 4) {
    const id = load<u32>(at);
    const mark = table + 8 * id;
    // Whether a term is new to the text cannot be predicted, so there is no branch on it.
    const sum = load<i32>(tallies + 4 * id) + OCCURRENCE + <i32>(load<u32>(mark) !== text);
    store<u32>(mark, text);
    store<i32>(tallies + 4 * id, sum);
    digest += load<u32>(mark, 4);
    if (sum < 0) handOver(tallies, id, column);
  }
  return digest;
}

/**
 * Counts each record whose label has a column in `columnOf`, where 0 stands for none, and writes its digest. Returns the
 * number of records or, if one has passed a limit of the vocabulary, its position.
 */
export function tallyTexts(texts: usize, records: usize, count: u32, columnOf: usize, digests: usize): u32 {
  for (let record: u32 = 0; record < count; record++) {
    const label = load<i32>(records + RECORD * record);
    const column = label < 0 ? 0 : <u32>load<u8>(columnOf + label);
    if (column === 0) continue;
    const occurrences = listIds(texts, records, record);
    if (hasPassedLimit) return record;
    startMarking();
    for (; hashed < size; hashed++) store<u32>(marks + 8 * hashed, hashOf(hashed), 4);
    setU32(digests, record, tally(occurrences, column));
  }
  return count;
}

/** Hands over all that is left in the tallies. */
export function visitTallies(): void {
  for (let column: u32 = 1; column < MOST_COLUMNS; column++) {
    const tallies = load<usize>(COLUMNS + 8 * column);
    const terms = min(size, load<u32>(COLUMNS + 8 * column, 4));
    for (let term: u32 = 0; term < terms; term++) if (u32At(tallies, term) !== 0) handOver(tallies, term, column);
  }
}
