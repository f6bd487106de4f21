// Undoes a cell's escapes and folds its characters, in one pass. The caller says what each character folds to, when it is
// first met (src/node/fast-path/folding.ts). ASCII passes as it is, because the text kernel lower-cases it.
import { allocate, setU32, u32At } from '../memory';
import { bitsOf, codePointAt, startsHan, widthAt, within } from '../tokens';
import { BACKSLASH, byteAt, copy, QUOTE } from './cells';
import { escapedBy } from './json';

/** Returns the character's kind times 2³², plus the UTF-8 that it folds to, first byte lowest. */
declare function foldingOf(point: u32): f64;

const UNSEEN: u8 = 0;
const KEPT: u8 = 1;
/** A mark that normalising would sort, if another such were next to it. */
const COMBINING: u8 = 3;
/** What it folds to depends on its neighbours, or is longer than four bytes. */
const REFUSED: u8 = 4;
const CODE_POINTS: u32 = 0x110000;

// Only the pages of these that are used take memory.
let kinds: usize = 0;
let foldings: usize = 0;

export function reserveFoldings(): void {
  kinds = allocate(CODE_POINTS);
  foldings = allocate(4 * CODE_POINTS);
}

function learn(point: u32): u8 {
  const folding = <u64>foldingOf(point);
  setU32(foldings, point, <u32>folding);
  store<u8>(kinds + point, <u8>(folding >> 32));
  return <u8>(folding >> 32);
}

/** The four hexadecimal digits of a \u escape. */
function codeUnitAt(escapeAt: usize): u32 {
  const digits = bswap<u32>(load<u32>(escapeAt, 2));
  // A letter has bit 6 set, and its low four bits count from 1 where its value counts from 10.
  const values = (digits & 0x0f0f0f0f) + 9 * ((digits >> 6) & 0x01010101);
  const pairs = values | (values >> 4);
  return (pairs & 0xff) | ((pairs >> 8) & 0xff00);
}

/** Where the escape that `escapedPoint` last read ends. */
let escapeEnd: usize = 0;

/** The code point of a doubled quote, or of an escape of JSON that has been checked. */
function escapedPoint(at: usize): u32 {
  escapeEnd = at + 2;
  if (byteAt(at) === QUOTE) return QUOTE;
  if (byteAt(at + 1) !== 0x75) return escapedBy(byteAt(at + 1));
  escapeEnd = at + 6;
  const high = inline.always(codeUnitAt(at));
  if (high >> 10 !== 0xd800 >> 10 || byteAt(at + 6) !== BACKSLASH || byteAt(at + 7) !== 0x75) return high;
  const low = codeUnitAt(at + 6);
  if (low >> 10 !== 0xdc00 >> 10) return high;
  escapeEnd = at + 12;
  return 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff);
}

/** One bit for each of 64 bytes that starts an escape or a character past ASCII. */
function specialBits(at: usize, escapeBytes: v128): u64 {
  let bits: u64 = 0;
  for (let offset: u32 = 0; offset < 64; offset += 16) {
    const bytes = v128.load(at + offset);
    const leads = v128.and(bytes, i8x16.add(bytes, bytes));
    bits |= (<u64>i8x16.bitmask(v128.or(leads, i8x16.eq(bytes, escapeBytes)))) << offset;
  }
  return bits;
}

/** One bit for each of 64 bytes that starts a common Chinese character or a small Cyrillic letter. Folding keeps those. */
function commonBits(at: usize): u64 {
  let bits: u64 = 0;
  for (let offset: u32 = 0; offset < 64; offset += 16) {
    const bytes = v128.load(at + offset);
    const next = v128.load(at + offset, 1);
    // U+0430 to U+043F, and U+0440 to U+045F.
    const early = v128.and(i8x16.eq(bytes, i8x16.splat(<i8>0xd0)), inline.always(within(next, 0xb0, 0xbf)));
    const late = v128.and(i8x16.eq(bytes, i8x16.splat(<i8>0xd1)), inline.always(within(next, 0x80, 0x9f)));
    bits |= bitsOf(v128.or(inline.always(startsHan(at + offset)), v128.or(early, late)), offset);
  }
  return bits;
}

/** Writes at most twice as many bytes as it reads. Returns their end, or 0 if the text needs the specification. */
export function fold(start: usize, end: usize, escapeByte: u32, target: usize): usize {
  const escapeBytes = i8x16.splat(<i8>escapeByte);
  const kindOf = kinds;
  let to = target;
  // Most characters stay as they are, so they wait and are copied in runs. This is the first that waits.
  let waiting = start;
  let afterCombining: usize = 0;
  for (let base = start; base < end; base += 64) {
    let bits = inline.always(specialBits(base, escapeBytes));
    if (end - base < 64) bits &= ((<u64>1) << (end - base)) - 1;
    if (popcnt(bits) > 4) bits &= ~commonBits(base);
    for (; bits !== 0; bits &= bits - 1) {
      const at = base + <usize>ctz(bits);
      let point: u32;
      let next: usize;
      if (byteAt(at) >= 0x80) {
        const width = inline.always(widthAt(at));
        point = inline.always(codePointAt(at, width));
        if (load<u8>(kindOf + point) === KEPT) continue;
        next = at + width;
      } else if (at >= waiting) {
        point = escapedPoint(at);
        next = escapeEnd;
      } else continue;

      let kind = load<u8>(kindOf + point);
      if (kind === UNSEEN) kind = learn(point);
      to = inline.always(copy(waiting, at, to));
      if (kind === REFUSED || (kind === COMBINING && to === afterCombining)) return 0;
      const folded = u32At(foldings, point);
      store<u32>(to, folded);
      to += 4 - (clz(folded) >> 3);
      if (kind === COMBINING) afterCombining = to;
      waiting = next;
    }
  }
  return copy(waiting, end, to);
}
