// The distinct terms of one document, with their occurrences.
import { allocate, enlarge, setU32, u32At } from './memory';
import { BATCH, lookUp, occurrences, UNKNOWN } from './vocabulary';

const IDS = memory.data(4 * BATCH, 16);
const QUEUED_STARTS = memory.data(4 * BATCH, 16);
const QUEUED_ENDS = memory.data(4 * BATCH, 16);

let bagCapacity: u32 = 0;
let bagSize: u32 = 0;
/** The distinct ids of the document at hand. */
export let bagIds: usize = 0;
export let bagCounts: usize = 0;
/** Occurrences of terms that the vocabulary lacks. */
let unknown: u32 = 0;

/** While this is not 0, terms are not counted, and the id of each occurrence is written here in turn. */
export let listing: usize = 0;

export function listIdsAt(address: usize): void {
  listing = address;
}

/** Counts up to `BATCH` terms, of which term i runs from `starts[i]` to `ends[i]` in `text`. */
export function count(text: usize, starts: usize, ends: usize, total: u32): void {
  lookUp(text, starts, ends, total, listing === 0 ? IDS : listing);
  if (listing !== 0) {
    listing += 4 * total;
    return;
  }
  if (bagSize + BATCH > bagCapacity) {
    bagCapacity = 2 * (bagSize + BATCH);
    bagIds = enlarge(bagIds, 4 * bagSize, 4 * bagCapacity);
    bagCounts = allocate(4 * bagCapacity);
  }
  const seen = occurrences;
  let next = bagIds + 4 * bagSize;
  let lacking: u32 = 0;
  for (let at: u32 = 0; at < 4 * total; at += 4) {
    const id = load<u32>(at, IDS);
    if (id === UNKNOWN) {
      lacking++;
      continue;
    }
    // Whether a term is new to the document cannot be predicted, so there is no branch on it.
    const before = u32At(seen, id);
    setU32(seen, id, before + 1);
    store<u32>(next, id);
    next += (<u32>(before === 0)) << 2;
  }
  bagSize = <u32>(next - bagIds) >> 2;
  unknown += lacking;
}

/** The terms that wait for a full batch. */
export let queued: u32 = 0;

export function flush(): void {
  count(0, QUEUED_STARTS, QUEUED_ENDS, queued);
  queued = 0;
}

/** Counts a term by the next `flush`. Its bytes must stay where they are until then. */
export function enqueue(start: usize, end: usize): void {
  setU32(QUEUED_STARTS, queued, <u32>start);
  setU32(QUEUED_ENDS, queued, <u32>end);
  if (++queued === BATCH) flush();
}

/** Moves the occurrences beside their ids, empties the bag for the next document, and returns its size. */
export function closeBag(): u32 {
  const distinct = bagSize;
  for (let at: u32 = 0; at < distinct; at++) {
    const id = u32At(bagIds, at);
    setU32(bagCounts, at, u32At(occurrences, id));
    setU32(occurrences, id, 0);
  }
  bagSize = 0;
  return distinct;
}

/** A function, because JavaScript calls one much faster than it reads a global. */
export function bagIdsAddress(): usize {
  return bagIds;
}

export function takeUnknown(): u32 {
  const taken = unknown;
  unknown = 0;
  return taken;
}
