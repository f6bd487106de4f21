// Sorts distinct terms by their bytes, with a radix sort from the first byte. A term moves as an item of 16 bytes: eight
// of its bytes as a number, its id, and its start. So the terms themselves are read only once for each eight bytes.
import { allocate, setU32, u32At } from './memory';

export { allocate } from './memory';

const ITEM: u32 = 16;
const SMALL_BUCKET: u32 = 24;
const ENDS = memory.data(4 * 256, 16);

let bytes: usize = 0;
let starts: usize = 0;
let spare: usize = 0;
/** The ranges that are still to sort: where each starts and ends, and how many bytes its terms share. */
let pending: usize = 0;

/** A term's eight bytes from `depth` on, the first highest. No term holds a zero byte, so zeros stand for its end. */
function keyOf(item: usize, depth: u32): u64 {
  const start = load<u32>(item, 12) + depth;
  const left = <i32>(u32At(starts, load<u32>(item, 8) + 1) - start);
  const key = bswap<u64>(load<u64>(bytes + start));
  return left >= 8 ? key : left <= 0 ? 0 : key & ~(u64.MAX_VALUE >> (8 * left));
}

/** The items' keys are those from `depth` on, rounded down to eight. */
function isBefore(first: usize, second: usize, depth: u32): bool {
  let a = load<u64>(first);
  let b = load<u64>(second);
  for (let at = (depth & ~7) + 8; a === b && a !== 0; at += 8) {
    a = keyOf(first, at);
    b = keyOf(second, at);
  }
  return a < b;
}

function insertionSort(from: usize, to: usize, depth: u32): void {
  for (let next = from + ITEM; next < to; next += ITEM) {
    v128.store(spare, v128.load(next));
    let at = next;
    for (; at > from && inline.always(isBefore(spare, at - ITEM, depth)); at -= ITEM)
      v128.store(at, v128.load(at - ITEM));
    v128.store(at, v128.load(spare));
  }
}

function postpone(from: usize, to: usize, depth: u32): void {
  v128.store(pending, i32x4(<i32>from, <i32>to, depth, 0));
  pending += 16;
}

/** Orders a range by one byte. Small buckets are finished at once. */
export function split(from: usize, to: usize, depth: u32): void {
  if (depth % 8 === 0) for (let item = from; item < to; item += ITEM) store<u64>(item, keyOf(item, depth));
  const place = 7 - (depth % 8);
  memory.fill(ENDS, 0, 4 * 256);
  for (let item = from; item < to; item += ITEM) {
    const byte = load<u8>(item + place);
    setU32(ENDS, byte, u32At(ENDS, byte) + ITEM);
  }
  for (let byte: u32 = 0, next = <u32>from; byte < 256; byte++) {
    const size = u32At(ENDS, byte);
    setU32(ENDS, byte, next);
    next += size;
  }
  memory.copy(spare, from, to - from);
  for (let item = spare, end = spare + to - from; item < end; item += ITEM) {
    const byte = load<u8>(item + place);
    v128.store(u32At(ENDS, byte), v128.load(item));
    setU32(ENDS, byte, u32At(ENDS, byte) + ITEM);
  }
  // The first bucket's terms have ended, and so are equal.
  for (let byte: u32 = 1; byte < 256; byte++) {
    const first = u32At(ENDS, byte - 1);
    const end = u32At(ENDS, byte);
    if (end - first > ITEM * SMALL_BUCKET) postpone(first, end, depth + 1);
    else if (end - first > ITEM) insertionSort(first, end, depth);
  }
}

/** Writes the terms' ids in order, and the terms themselves as a new list. Equal terms keep their order. */
export function sortTerms(
  termBytes: usize,
  termStarts: usize,
  count: u32,
  order: usize,
  sortedBytes: usize,
  sortedStarts: usize,
): void {
  bytes = termBytes;
  starts = termStarts;
  const items = allocate(<u64>ITEM * count);
  spare = allocate(<u64>ITEM * count);
  const stack = allocate(16 * (count / SMALL_BUCKET + 1));
  pending = stack;
  for (let id: u32 = 0; id < count; id++) v128.store(items + ITEM * id, i32x4(0, 0, id, u32At(starts, id)));
  postpone(items, items + ITEM * count, 0);
  while (pending > stack) {
    pending -= 16;
    split(load<u32>(pending), load<u32>(pending, 4), load<u32>(pending, 8));
  }
  let end: u32 = 0;
  setU32(sortedStarts, 0, 0);
  for (let at: u32 = 0; at < count; at++) {
    const id = load<u32>(items + ITEM * at, 8);
    const start = load<u32>(items + ITEM * at, 12);
    const length = u32At(starts, id + 1) - start;
    for (let done: u32 = 0; done < length; done += 16)
      v128.store(sortedBytes + end + done, v128.load(bytes + start + done));
    end += length;
    setU32(order, at, id);
    setU32(sortedStarts, at + 1, end);
  }
}
