// The exact map from a term's bytes to its id: open addressing over 16-byte slots.
//
// A slot is a 12-byte key and the id plus one. A term of up to 12 bytes is its own key, padded with zeros, which no
// term holds, so one vector comparison settles a look-up. A longer term's key is a mark that no UTF-8 starts with,
// its length and a 64-bit hash; a match is then checked against the stored bytes.
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript's 64-bit integers are exact
import { DIGEST, digest } from './digests';
import { allocate, enlarge, setU32, u32At } from './memory';

/** Tells the caller that a term was left out for a limit: 0 is a term's length, 1 the number of terms, 2 their bytes. */
declare function pastLimit(which: i32): void;

const KEY_BYTES: u32 = 12;
const LONG_MARK: u32 = 0xff;
export const UNKNOWN: u32 = u32.MAX_VALUE;

/** Sixteen set bytes, then sixteen clear ones: a load at 16 - n keeps n bytes. */
const KEEP = memory.data<u64>([u64.MAX_VALUE, u64.MAX_VALUE, 0, 0], 32);
/** For each length, the vector that keeps a short term's bytes. The last, for all long terms, keeps none. */
const KEY_MASKS = memory.data(16 * (KEY_BYTES + 2), 16);
for (let length: u32 = 0; length <= KEY_BYTES; length++) memory.fill(KEY_MASKS + 16 * length, 0xff, length);

export const BATCH: u32 = 512;
export const IDS = memory.data(4 * BATCH, 16);

let slots: usize = 0;
let slotMask: u32 = 0;
let seedLow: u64 = 0;
let seedHigh: u64 = 0;
let byteCapacity: u32 = 0;
let longestTerm: u32 = 0;
let mostTerms: u32 = 0;
let mostBytes: u32 = 0;

/** Whether a new term gets an id. */
let grows: bool = true;
export let size: u32 = 0;
export let capacity: u32 = 0;
export let termBytes: usize = 0;
/** Term i is the bytes from `termStarts[i]` to `termStarts[i + 1]`. */
export let termStarts: usize = 0;
/** For each term, its occurrences in the document at hand. */
export let occurrences: usize = 0;
/** The distinct ids of the document at hand. */
export let bagIds: usize = 0;

export function configure(low: u64, high: u64, termLimit: u32, termsLimit: u32, bytesLimit: u32): void {
  seedLow = low;
  seedHigh = high | 1;
  longestTerm = termLimit;
  mostTerms = termsLimit;
  mostBytes = bytesLimit;
}

function firstBytes(start: usize, count: u32): v128 {
  return v128.and(v128.load(start), v128.load(KEEP + 16 - count));
}

/** The seeds differ in each process, so that no input can be made to collide. */
function mix(first: u64, second: u64, low: u64, high: u64): u64 {
  const mixed = (first ^ low) * 0x9e3779b97f4a7c15;
  return (mixed ^ (mixed >> 32) ^ (second * high)) * 0xd6e8feb86659fd93;
}

function longKey(start: usize, length: u32): v128 {
  let hash: u64 = 0;
  for (let at: u32 = 0; at < length; at += 8) {
    const word = load<u64>(start + at) & load<u64>(KEEP + 16 - min<u32>(length - at, 8));
    hash = rotl<u64>(mix(word, hash, seedLow, seedHigh), 32);
  }
  return i32x4(LONG_MARK | (length << 8), <u32>hash, <u32>(hash >> 32), 0);
}

function homeOf(key: v128, mask: u32, low: u64, high: u64): u32 {
  return <u32>(inline.always(mix(i64x2.extract_lane(key, 0), i64x2.extract_lane(key, 1), low, high)) >> 35) & mask;
}

function holdsKey(slot: v128, key: v128): bool {
  return (i8x16.bitmask(i8x16.eq(slot, key)) & 0xfff) === 0xfff;
}

function isTerm(id: u32, start: usize, length: u32): bool {
  const stored = termBytes + u32At(termStarts, id);
  for (let at: u32 = 0; at < length; at += 16) {
    const difference = v128.xor(v128.load(stored + at), v128.load(start + at));
    if (v128.any_true(v128.and(difference, v128.load(KEEP + 16 - min<u32>(length - at, 16))))) return false;
  }
  return true;
}

function keyOf(start: usize, length: u32): v128 {
  return length <= KEY_BYTES ? inline.always(firstBytes(start, length)) : longKey(start, length);
}

function place(id: u32): void {
  const start = u32At(termStarts, id);
  const key = keyOf(termBytes + start, u32At(termStarts, id + 1) - start);
  let at = homeOf(key, slotMask, seedLow, seedHigh);
  while (load<u32>(slots + at, 12) !== 0) at = (at + 16) & slotMask;
  v128.store(slots + at, i32x4.replace_lane(key, 3, id + 1));
}

function rebuildSlots(): void {
  // A small table stays nearly empty, because a probe past the home slot is a mispredicted branch.
  const wanted = min<u32>(max<u32>(2 * capacity, min<u32>(8 * capacity, 1 << 16)), 1 << 25);
  const bytes: u32 = 16 << (32 - clz(wanted - 1));
  if (bytes === slotMask + 16) return;
  slots = allocate(bytes);
  slotMask = bytes - 16;
  for (let id: u32 = 0; id < size; id++) place(id);
}

/** Makes room for this many terms, of this many bytes in all. */
export function reserve(terms: u32, bytes: u32): void {
  if (bytes > byteCapacity) {
    termBytes = enlarge(termBytes, byteCapacity, bytes);
    byteCapacity = bytes;
  }
  if (terms <= capacity) return;
  termStarts = enlarge(termStarts, capacity === 0 ? 0 : 4 * size + 4, 4 * terms + 4);
  occurrences = enlarge(occurrences, 4 * size, 4 * terms);
  bagIds = enlarge(bagIds, 4 * size, 4 * terms);
  capacity = terms;
  rebuildSlots();
}

/** Takes the `count` terms that the caller has written to `termBytes` and `termStarts`, and no others from now on. */
export function adopt(count: u32): void {
  for (size = 0; size < count; size++) place(size);
  grows = false;
}

function append(start: usize, length: u32): u32 {
  const used = u32At(termStarts, size);
  if (length > longestTerm || size === mostTerms || used + length > mostBytes) {
    pastLimit(length > longestTerm ? 0 : size === mostTerms ? 1 : 2);
    return UNKNOWN;
  }
  const terms = size === capacity ? min(2 * capacity, mostTerms) : capacity;
  reserve(terms, used + length > byteCapacity ? min(2 * (used + length), mostBytes) : byteCapacity);
  memory.copy(termBytes + used, start, length);
  setU32(termStarts, size + 1, used + length);
  place(size);
  return size++;
}

/** A term that is found away from home swaps into its home slot, so that the commonest terms end up in theirs. */
export function probe(start: usize, length: u32): u32 {
  const key = inline.always(keyOf(start, length));
  const home = inline.always(homeOf(key, slotMask, seedLow, seedHigh));
  for (let at = home; ; at = (at + 16) & slotMask) {
    const slot = v128.load(slots + at);
    const id = <u32>i32x4.extract_lane(slot, 3) - 1;
    if (id === UNKNOWN) break;
    if (inline.always(holdsKey(slot, key)) && (length <= KEY_BYTES || isTerm(id, start, length))) {
      v128.store(slots + at, v128.load(slots + home));
      v128.store(slots + home, slot);
      return id;
    }
  }
  if (grows) return append(start, length);
  const digestLength = start === DIGEST ? 0 : inline.always(digest(start, length));
  return digestLength === 0 ? UNKNOWN : probe(DIGEST, digestLength);
}

/** A term's home slot XOR its key: three zero lanes and the id plus one if it is there. A long term never is. */
function compareHome(text: usize, starts: usize, ends: usize, table: usize, mask: u32, low: u64, high: u64): v128 {
  const start = load<u32>(starts);
  const keep = v128.load(min(load<u32>(ends) - start, KEY_BYTES + 1) << 4, KEY_MASKS);
  const key = v128.and(v128.load(text + start), keep);
  return v128.xor(v128.load(table + inline.always(homeOf(key, mask, low, high))), key);
}

/** The ids in four results of `compareHome`, with `UNKNOWN` for those that did not match. */
function idsAtHome(a: v128, b: v128, c: v128, d: v128): v128 {
  const frontAB = i32x4.shuffle(a, b, 0, 4, 1, 5);
  const frontCD = i32x4.shuffle(c, d, 0, 4, 1, 5);
  const backAB = i32x4.shuffle(a, b, 2, 6, 3, 7);
  const backCD = i32x4.shuffle(c, d, 2, 6, 3, 7);
  const fronts = v128.or(i64x2.shuffle(frontAB, frontCD, 0, 2), i64x2.shuffle(frontAB, frontCD, 1, 3));
  const isHome = i32x4.eq(v128.or(fronts, i64x2.shuffle(backAB, backCD, 0, 2)), i32x4.splat(0));
  return i32x4.add(v128.and(i64x2.shuffle(backAB, backCD, 1, 3), isHome), i32x4.splat(-1));
}

/** One bit for each of sixteen ids that is `UNKNOWN`. */
function unknownBits(ids: usize): u32 {
  const front = i16x8.narrow_i32x4_s(v128.load(ids), v128.load(ids, 16));
  const back = i16x8.narrow_i32x4_s(v128.load(ids, 32), v128.load(ids, 48));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(front, back));
}

/**
 * Writes to `IDS` the ids of up to `BATCH` terms, of which term i runs from `starts[i]` to `ends[i]` in `text`. Most
 * terms are short and at home. The first loop finds those four at a time and without a branch, so that its cache misses
 * overlap. It may read three stale entries past the last.
 */
export function lookUp(text: usize, starts: usize, ends: usize, count: u32): void {
  const table = slots;
  const mask = slotMask;
  const low = seedLow;
  const high = seedHigh;
  for (let at: u32 = 0; at < 4 * count; at += 16) {
    const a = inline.always(compareHome(text, starts + at, ends + at, table, mask, low, high));
    const b = inline.always(compareHome(text, starts + at + 4, ends + at + 4, table, mask, low, high));
    const c = inline.always(compareHome(text, starts + at + 8, ends + at + 8, table, mask, low, high));
    const d = inline.always(compareHome(text, starts + at + 12, ends + at + 12, table, mask, low, high));
    v128.store(at, inline.always(idsAtHome(a, b, c, d)), IDS);
  }
  for (let first: u32 = 0; first < count; first += 64) {
    let missed: u64 = 0;
    for (let at: u32 = 0; at < 64; at += 16) missed |= (<u64>inline.always(unknownBits(IDS + 4 * (first + at)))) << at;
    if (count - first < 64) missed &= ((<u64>1) << (count - first)) - 1;
    for (; missed !== 0; missed &= missed - 1) {
      const term = first + <u32>ctz(missed);
      const start = u32At(starts, term);
      setU32(IDS, term, probe(text + start, u32At(ends, term) - start));
    }
  }
}
