// Finds the tokens of normalised UTF-8. src/text/tokens/tokenise.ts is the specification.
//
// The text goes by in blocks of 64 bytes. A block becomes bit masks, one bit a byte: vectors classify its ASCII, and
// a table its other characters. Token boundaries are then the edges of the masks.
import { allocate } from './memory';

export const SPACE: u8 = 0;
const WORD: u8 = 1;
const MARK: u8 = 2;
const SINGLE: u8 = 3;
const SYMBOL: u8 = 4;

let classes: usize = 0;
let boundaryCapacity: u32 = 0;

export let tokenStarts: usize = 0;
export let tokenEnds: usize = 0;

/** Room for the class of each code point, which the caller writes before the first text that is not ASCII. */
export function reserveClasses(count: u32): usize {
  classes = allocate(count);
  return classes;
}

/** The length in bytes of the character that starts at `at`. */
export function widthAt(at: usize): u32 {
  return max<u32>(1, clz(~((<u32>load<u8>(at)) << 24)));
}

/** The code point of the character of two to four bytes that starts at `at`. */
export function codePointAt(at: usize, width: u32): u32 {
  const bytes = load<u32>(at);
  const bits =
    ((bytes & (0x7f >> width)) << 18) | ((bytes & 0x3f00) << 4) | ((bytes >> 10) & 0xfc0) | ((bytes >> 24) & 0x3f);
  return bits >> (6 * (4 - width));
}

export function classAt(at: usize, width: u32): u8 {
  return load<u8>(classes + inline.always(codePointAt(at, width)));
}

export function within(bytes: v128, first: i32, last: i32): v128 {
  return i8x16.lt_s(i8x16.add(bytes, i8x16.splat(<i8>(128 - first))), i8x16.splat(<i8>(last - first - 127)));
}

export function bitsOf(lanes: v128, offset: u32): u64 {
  return (<u64>i8x16.bitmask(lanes)) << offset;
}

/** The first bytes of U+4E00 to U+9FFF, among sixteen. These Chinese characters are so common that they skip the tables. */
export function startsHan(at: usize): v128 {
  const bytes = v128.load(at);
  const isLate = inline.always(within(v128.load(at, 1), 0xb8, 0xbf));
  return v128.or(inline.always(within(bytes, 0xe5, 0xe9)), v128.and(i8x16.eq(bytes, i8x16.splat(<i8>0xe4)), isLate));
}

/** Copies a text from `source`, which may be where it goes, lower-cases its ASCII, and pads it with a block of spaces. */
export function prepare(text: usize, source: usize, length: u32, lowers: bool): void {
  const caseBit = i8x16.splat(lowers ? 32 : 0);
  for (let at: u32 = 0; at < length; at += 16) {
    const bytes = v128.load(source + at);
    v128.store(text + at, v128.or(bytes, v128.and(inline.always(within(bytes, 65, 90)), caseBit)));
  }
  for (let at: u32 = 0; at < 80; at += 16) v128.store(text + length + at, i8x16.splat(32));
}

/** Appends the positions of the set bits. Eights are written blindly, which spares most mispredicted exits. */
function appendPositions(list: usize, count: u32, base: u32, bits: u64): u32 {
  const total = count + <u32>popcnt(bits);
  for (let at = list + (count << 2); bits !== 0; at += 32) {
    store<u32>(at, base + <u32>ctz(bits));
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 4);
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 8);
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 12);
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 16);
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 20);
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 24);
    bits &= bits - 1;
    store<u32>(at, base + <u32>ctz(bits), 28);
    bits &= bits - 1;
  }
  return total;
}

/** Fills `tokenStarts` and `tokenEnds` for a prepared text, and returns the number of tokens. */
export function findTokens(text: usize, length: u32, keepsSymbols: bool): u32 {
  if (length >= boundaryCapacity) {
    boundaryCapacity = max(length + 1, 2 * boundaryCapacity);
    tokenStarts = allocate(4 * <u64>boundaryCapacity);
    tokenEnds = allocate(4 * <u64>boundaryCapacity);
  }
  let starts: u32 = 0;
  let ends: u32 = 0;
  // What the last block leaves to this one: its last bits, and the bytes of a character that straddles the two.
  let lastRun: u64 = 0;
  let lastSingle: u64 = 0;
  let spiltRun: u64 = 0;
  let spiltSingle: u64 = 0;
  for (let base: u32 = 0; base <= length; base += 64) {
    // The bytes of runs of letters, the bytes of tokens of one character, and the first bytes of the latter.
    let run = spiltRun;
    let single = spiltSingle;
    let singleStarts: u64 = 0;
    let visible: u64 = 0;
    let leads: u64 = 0;
    for (let offset: u32 = 0; offset < 64; offset += 16) {
      const bytes = v128.load(text + base + offset);
      const letters = inline.always(within(v128.or(bytes, i8x16.splat(32)), 97, 122));
      run |= bitsOf(v128.or(letters, inline.always(within(bytes, 48, 57))), offset);
      leads |= bitsOf(v128.and(bytes, i8x16.add(bytes, bytes)), offset);
      if (keepsSymbols) visible |= bitsOf(inline.always(within(bytes, 33, 126)), offset);
    }
    singleStarts = visible & ~run;
    single |= singleStarts;
    let han: u64 = 0;
    // U+0400 to U+047F, which are all letters.
    let cyrillic: u64 = 0;
    for (let offset: u32 = 0; leads !== 0 && offset < 64; offset += 16) {
      han |= bitsOf(inline.always(startsHan(text + base + offset)), offset);
      cyrillic |= bitsOf(inline.always(within(v128.load(text + base + offset), 0xd0, 0xd1)), offset);
    }
    run |= cyrillic | (cyrillic << 1);
    single |= han | (han << 1) | (han << 2);
    singleStarts |= han;
    spiltRun = cyrillic >> 63;
    spiltSingle = (han >> 62) | (han >> 63);
    leads &= ~(han | cyrillic);
    for (; leads !== 0; leads &= leads - 1) {
      const offset = ctz(leads);
      const at = text + base + <u32>offset;
      const width = inline.always(widthAt(at));
      const kind = inline.always(classAt(at, width));
      const ones: u64 = (1 << width) - 1;
      const spilt = (ones >> 1) >> (63 - offset);
      const opensSingle = kind === SINGLE || (kind === SYMBOL && keepsSymbols);
      if (opensSingle || (kind === MARK && ((((single << 1) | lastSingle) >> offset) & 1) !== 0)) {
        single |= ones << offset;
        singleStarts |= (<u64>opensSingle) << offset;
        spiltSingle |= spilt;
      } else if (kind === WORD || kind === MARK) {
        run |= ones << offset;
        spiltRun |= spilt;
      }
    }
    const afterRun = (run << 1) | lastRun;
    const afterSingle = (single << 1) | lastSingle;
    starts = inline.always(appendPositions(tokenStarts, starts, base, (run & ~afterRun) | singleStarts));
    const closes = (afterRun & ~run) | (afterSingle & (~single | singleStarts));
    ends = inline.always(appendPositions(tokenEnds, ends, base, closes));
    lastRun = run >> 63;
    lastSingle = single >> 63;
  }
  return starts;
}
