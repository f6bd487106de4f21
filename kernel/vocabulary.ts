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
const MOST_SLOTS: u32 = 1 << 25;
const LONG_MARK: u32 = 0xff;
export const UNKNOWN: u32 = u32.MAX_VALUE;

/** Sixteen set bytes, then sixteen clear ones: a load at 16 - n keeps n bytes. */
const KEEP = memory.data<u64>([u64.MAX_VALUE, u64.MAX_VALUE, 0, 0], 32);
/** For each length, the vector that keeps a short term's bytes. The last, for all long terms, keeps none. */
const KEY_MASKS = memory.data(16 * (KEY_BYTES + 2), 16);
for (let length: u32 = 0; length <= KEY_BYTES; length++) memory.fill(KEY_MASKS + 16 * length, 0xff, length);

export const BATCH: u32 = 512;
/** For each four terms of a batch: the first words of their keys, the second, the third, and their home slots. */
const WANTED = memory.data(16 * BATCH, 64);

export let slots: usize = 0;
let slotMask: u32 = 0;
let slotRoom: u32 = 0;
/** Leaves as many bits of a hash as number the slots. */
let slotShift: u32 = 0;
// The seeds differ in each process, so that no input can be made to collide.
let firstSeed: u32 = 0;
let secondSeed: u32 = 0;
let thirdSeed: u32 = 0;
let seedLow: u64 = 0;
let seedHigh: u64 = 0;
let byteCapacity: u32 = 0;
let longestTerm: u32 = 0;
let mostTerms: u32 = 0;
let mostBytes: u32 = 0;

/** Whether a new term gets an id. */
let grows: bool = true;
export let hasPassedLimit = false;
export let size: u32 = 0;
export let capacity: u32 = 0;
export let termBytes: usize = 0;
/** Term i is the bytes from `termStarts[i]` to `termStarts[i + 1]`. */
export let termStarts: usize = 0;
/** For each term, its occurrences in the document at hand. */
export let occurrences: usize = 0;

export function configure(low: u64, high: u64, termLimit: u32, termsLimit: u32, bytesLimit: u32): void {
  seedLow = low;
  seedHigh = high | 1;
  firstSeed = <u32>low | 1;
  secondSeed = <u32>(low >> 32) | 1;
  thirdSeed = <u32>(high >> 32) | 1;
  longestTerm = termLimit;
  mostTerms = termsLimit;
  mostBytes = bytesLimit;
}

function firstBytes(start: usize, count: u32): v128 {
  return v128.and(v128.load(start), v128.load(KEEP + 16 - count));
}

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

/** The hashes of four keys, given as their first, second and third words. A hash's high bits are its best. */
function hashesOf(firsts: v128, seconds: v128, thirds: v128, first: v128, second: v128, third: v128): v128 {
  const one = i32x4.mul(v128.xor(firsts, third), first);
  const two = i32x4.mul(i32x4.add(v128.xor(one, i32x4.shr_u(one, 15)), seconds), second);
  return i32x4.mul(i32x4.add(v128.xor(two, i32x4.shr_u(two, 15)), thirds), third);
}

/** The offset of a key's home slot. */
function homeOf(key: v128): u32 {
  const seconds = i32x4.shuffle(key, key, 1, 1, 1, 1);
  const thirds = i32x4.shuffle(key, key, 2, 2, 2, 2);
  const hashes = inline.always(
    hashesOf(key, seconds, thirds, i32x4.splat(firstSeed), i32x4.splat(secondSeed), i32x4.splat(thirdSeed)),
  );
  return (<u32>i32x4.extract_lane(hashes, 0) >> slotShift) << 4;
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
  let at = homeOf(key);
  while (load<u32>(slots + at, 12) !== 0) at = (at + 16) & slotMask;
  v128.store(slots + at, i32x4.replace_lane(key, 3, id + 1));
}

function rebuildSlots(): void {
  // A small table stays nearly empty, because a probe past the home slot is a mispredicted branch.
  const wanted = min<u32>(max<u32>(2 * capacity, min<u32>(8 * capacity, 1 << 16)), MOST_SLOTS);
  const bytes: u32 = 16 << (32 - clz(wanted - 1));
  if (bytes === slotMask + 16) return;
  if (bytes <= slotRoom) memory.fill(slots, 0, slotMask + 16);
  else {
    // Nothing is ever freed, so a table that has grown gets room to double twice in place. Unused pages cost nothing.
    slotRoom = slots === 0 ? bytes : min<u32>(4 * bytes, 16 * MOST_SLOTS);
    slots = allocate(slotRoom);
  }
  slotMask = bytes - 16;
  slotShift = clz(slotMask) + 4;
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
    hasPassedLimit = true;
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
  const home = inline.always(homeOf(key));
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

/** A short term's key. A long term's is zero, like that of an empty slot, whose id is `UNKNOWN`. */
function shortKey(text: usize, starts: usize, ends: usize): v128 {
  const start = load<u32>(starts);
  return v128.and(v128.load(text + start), v128.load(min(load<u32>(ends) - start, KEY_BYTES + 1) << 4, KEY_MASKS));
}

/** Writes the keys and home slots of a batch to `WANTED`. */
function findHomes(text: usize, starts: usize, ends: usize, count: u32): void {
  const table = i32x4.splat(<i32>slots);
  const shift = slotShift;
  const first = i32x4.splat(firstSeed);
  const second = i32x4.splat(secondSeed);
  const third = i32x4.splat(thirdSeed);
  for (let at: u32 = 0; at < 4 * count; at += 16) {
    const a = inline.always(shortKey(text, starts + at, ends + at));
    const b = inline.always(shortKey(text, starts + at + 4, ends + at + 4));
    const c = inline.always(shortKey(text, starts + at + 8, ends + at + 8));
    const d = inline.always(shortKey(text, starts + at + 12, ends + at + 12));
    const frontAB = i32x4.shuffle(a, b, 0, 4, 1, 5);
    const frontCD = i32x4.shuffle(c, d, 0, 4, 1, 5);
    const firsts = i64x2.shuffle(frontAB, frontCD, 0, 2);
    const seconds = i64x2.shuffle(frontAB, frontCD, 1, 3);
    const thirds = i64x2.shuffle(i32x4.shuffle(a, b, 2, 6, 3, 7), i32x4.shuffle(c, d, 2, 6, 3, 7), 0, 2);
    const hashes = inline.always(hashesOf(firsts, seconds, thirds, first, second, third));
    v128.store(4 * at, firsts, WANTED);
    v128.store(4 * at, seconds, WANTED + 16);
    v128.store(4 * at, thirds, WANTED + 32);
    v128.store(4 * at, i32x4.add(table, i32x4.shl(i32x4.shr_u(hashes, shift), 4)), WANTED + 48);
  }
}

/** Writes the ids of the terms that are in their home slots, and `UNKNOWN` for the others. */
function readHomes(count: u32, ids: usize): void {
  for (let at: u32 = 0; at < 16 * count; at += 64) {
    const a = v128.load(load<u32>(at, WANTED + 48));
    const b = v128.load(load<u32>(at, WANTED + 52));
    const c = v128.load(load<u32>(at, WANTED + 56));
    const d = v128.load(load<u32>(at, WANTED + 60));
    const frontAB = i32x4.shuffle(a, b, 0, 4, 1, 5);
    const frontCD = i32x4.shuffle(c, d, 0, 4, 1, 5);
    const backAB = i32x4.shuffle(a, b, 2, 6, 3, 7);
    const backCD = i32x4.shuffle(c, d, 2, 6, 3, 7);
    const firsts = i32x4.eq(i64x2.shuffle(frontAB, frontCD, 0, 2), v128.load(at, WANTED));
    const seconds = i32x4.eq(i64x2.shuffle(frontAB, frontCD, 1, 3), v128.load(at, WANTED + 16));
    const thirds = i32x4.eq(i64x2.shuffle(backAB, backCD, 0, 2), v128.load(at, WANTED + 32));
    const idsPlusOne = v128.and(i64x2.shuffle(backAB, backCD, 1, 3), v128.and(v128.and(firsts, seconds), thirds));
    v128.store(ids + (at >> 2), i32x4.add(idsPlusOne, i32x4.splat(-1)));
  }
}

/** One bit for each of sixteen ids that is `UNKNOWN`. */
function unknownBits(ids: usize): u32 {
  const front = i16x8.narrow_i32x4_s(v128.load(ids), v128.load(ids, 16));
  const back = i16x8.narrow_i32x4_s(v128.load(ids, 32), v128.load(ids, 48));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(front, back));
}

/**
 * Writes the ids of up to `BATCH` terms, of which term i runs from `starts[i]` to `ends[i]` in `text`. Most
 * terms are short and at home. Those are found four at a time and without a branch, and the loop that reads their
 * slots does little else, so that many cache misses overlap. It may read three stale entries past the last.
 */
export function lookUp(text: usize, starts: usize, ends: usize, count: u32, ids: usize): void {
  findHomes(text, starts, ends, count);
  readHomes(count, ids);
  for (let first: u32 = 0; first < count; first += 64) {
    let missed: u64 = 0;
    for (let at: u32 = 0; at < 64 && first + at < count; at += 16)
      missed |= (<u64>inline.always(unknownBits(ids + 4 * (first + at)))) << at;
    if (count - first < 64) missed &= ((<u64>1) << (count - first)) - 1;
    for (; missed !== 0; missed &= missed - 1) {
      const term = first + <u32>ctz(missed);
      const start = u32At(starts, term);
      setU32(ids, term, probe(text + start, u32At(ends, term) - start));
    }
  }
}
