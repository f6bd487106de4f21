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

function countInto(byte: u32): void {
  setU32(ENDS, byte, u32At(ENDS, byte) + ITEM);
}

/** Turns each bucket's size into its start. */
function layOutBuckets(from: usize): void {
  for (let byte: u32 = 0, next = <u32>from; byte < 256; byte++) {
    const size = u32At(ENDS, byte);
    setU32(ENDS, byte, next);
    next += size;
  }
}

/** Sorts the small buckets at once, and leaves the others for later. The terms of the first have ended, and are equal. */
function finishBuckets(depth: u32): void {
  for (let byte: u32 = 1; byte < 256; byte++) {
    const first = u32At(ENDS, byte - 1);
    const end = u32At(ENDS, byte);
    if (end - first > ITEM * SMALL_BUCKET) postpone(first, end, depth + 1);
    else if (end - first > ITEM) insertionSort(first, end, depth);
  }
  memory.fill(ENDS, 0, 4 * 256);
}

/** Orders a range by one byte. */
export function split(from: usize, to: usize, depth: u32): void {
  if (depth % 8 === 0) for (let item = from; item < to; item += ITEM) store<u64>(item, keyOf(item, depth));
  const place = 7 - (depth % 8);
  for (let item = from; item < to; item += ITEM) inline.always(countInto(load<u8>(item + place)));
  layOutBuckets(from);
  memory.copy(spare, from, to - from);
  for (let item = spare, end = spare + to - from; item < end; item += ITEM) {
    const byte = load<u8>(item + place);
    v128.store(u32At(ENDS, byte), v128.load(item));
    inline.always(countInto(byte));
  }
  finishBuckets(depth);
}

/** Makes the items in the order of their first bytes, so that `spare` never has to hold them all. No term is empty. */
function makeItems(items: usize, count: u32): void {
  for (let id: u32 = 0; id < count; id++) countInto(load<u8>(bytes + u32At(starts, id)));
  layOutBuckets(items);
  for (let id: u32 = 0; id < count; id++) {
    const byte = load<u8>(bytes + u32At(starts, id));
    const item = u32At(ENDS, byte);
    v128.store(item, i32x4(0, 0, id, u32At(starts, id)));
    store<u64>(item, keyOf(item, 0));
    countInto(byte);
  }
  finishBuckets(0);
}

/**
 * Writes the terms' ids in order, and the terms themselves as a new list. Equal terms keep their order. `room` is 32
 * bytes for each term.
 */
export function sortTerms(
  termBytes: usize,
  termStarts: usize,
  count: u32,
  room: usize,
  order: usize,
  sortedBytes: usize,
  sortedStarts: usize,
): void {
  bytes = termBytes;
  starts = termStarts;
  const items = room;
  spare = room + ITEM * count;
  const stack = allocate(16 * (count / SMALL_BUCKET + 1));
  pending = stack;
  makeItems(items, count);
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
