// Finds the cells of a JSON object, and checks all of it against RFC 8259, since `JSON.parse` would. Each function that
// reads a piece of JSON returns the place after it, or 0 to decline the record. A line end follows every record, and no
// piece may hold one, so none needs to know where the record ends.
import { BACKSLASH, byteAt, columns, QUOTE, SPACE, setCell, startOf, TAB } from './cells';

const DEEPEST = 32;
const COMMA: u32 = 0x2c;
const COLON: u32 = 0x3a;
const OPEN_OBJECT: u32 = 0x7b;
const OPEN_ARRAY: u32 = 0x5b;
/** A closing bracket or brace comes two places after its opening one. */
const TO_CLOSING: u32 = 2;
const OTHER_KEY: i32 = -1;
/** The column of a key that makes a record the reader's business. */
const REFUSED_KEY: i32 = -2;

/** The keys that matter, end to end: each is its length, its column and its bytes. The length -1 ends the list. */
let keys: usize = 0;
/** Whether the last string had an escape. */
let hadEscape = false;

export function setKeys(address: usize): void {
  keys = address;
}

function afterSpaces(from: usize): usize {
  let at = from;
  while (byteAt(at) === SPACE || byteAt(at) === TAB) at++;
  return at;
}

function isHexDigit(byte: u32): bool {
  return byte - 0x30 < 10 || (byte | 32) - 0x61 < 6;
}

/** The character of the escape whose letter this is, other than \u. It is 0 where there is no such escape. */
export function escapedBy(letter: u32): u32 {
  if (letter === QUOTE || letter === BACKSLASH || letter === 0x2f) return letter;
  // n, t, r, b and f
  return letter === 0x6e
    ? 10
    : letter === 0x74
      ? 9
      : letter === 0x72
        ? 13
        : letter === 0x62
          ? 8
          : letter === 0x66
            ? 12
            : 0;
}

function afterEscape(at: usize): usize {
  if (byteAt(at + 1) !== 0x75) return escapedBy(byteAt(at + 1)) === 0 ? 0 : at + 2;
  for (let digit: usize = 2; digit < 6; digit++) if (!inline.always(isHexDigit(byteAt(at + digit)))) return 0;
  return at + 6;
}

function afterString(opening: usize): usize {
  const quote = i8x16.splat(<i8>QUOTE);
  const backslash = i8x16.splat(<i8>BACKSLASH);
  const lastControl = i8x16.splat(0x1f);
  hadEscape = false;
  for (let at = opening + 1; at !== 0; ) {
    const bytes = v128.load(at);
    const stops = v128.or(v128.or(i8x16.eq(bytes, quote), i8x16.eq(bytes, backslash)), i8x16.le_u(bytes, lastControl));
    const found = i8x16.bitmask(stops);
    if (found === 0) {
      at += 16;
      continue;
    }
    at += ctz(found);
    if (byteAt(at) !== BACKSLASH) return byteAt(at) === QUOTE ? at + 1 : 0;
    hadEscape = true;
    // Some writers escape every character past ASCII.
    do at = inline.always(afterEscape(at));
    while (at !== 0 && byteAt(at) === BACKSLASH);
  }
  return 0;
}

function afterDigits(from: usize): usize {
  let at = from;
  while (byteAt(at) - 0x30 < 10) at++;
  return at === from ? 0 : at;
}

/** -?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)? */
function afterNumber(from: usize): usize {
  let at = byteAt(from) === 0x2d ? from + 1 : from;
  at = byteAt(at) === 0x30 ? at + 1 : afterDigits(at);
  if (at !== 0 && byteAt(at) === 0x2e) at = afterDigits(at + 1);
  if (at === 0 || (byteAt(at) | 32) !== 0x65) return at;
  return afterDigits(byteAt(at + 1) === 0x2b || byteAt(at + 1) === 0x2d ? at + 2 : at + 1);
}

function afterValue(at: usize, depth: i32): usize {
  const first = byteAt(at);
  if (first === QUOTE) return afterString(at);
  if (first === OPEN_OBJECT || first === OPEN_ARRAY) return depth < DEEPEST ? afterItems(at, depth + 1) : 0;
  // "true", "null" and "false", in little-endian order.
  const word = load<u32>(at);
  if (word === 0x65757274 || word === 0x6c6c756e) return at + 4;
  return word === 0x736c6166 && byteAt(at + 4) === 0x65 ? at + 5 : afterNumber(at);
}

function columnOfKey(start: usize, length: i32): i32 {
  for (let key = keys; load<i32>(key) >= 0; key += 8 + load<u32>(key)) {
    if (load<i32>(key) !== length) continue;
    let same = 0;
    while (same < length && byteAt(key + 8 + same) === byteAt(start + same)) same++;
    if (same === length) return load<i32>(key, 4);
  }
  return OTHER_KEY;
}

/** A member of the record itself, at depth 0, fills its column's cell. Column 0, the label, keeps its key and quotes. */
function afterMember(start: usize, depth: i32): usize {
  const keyEnd = byteAt(start) === QUOTE ? afterString(start) : 0;
  if (keyEnd === 0 || (depth === 0 && hadEscape)) return 0;
  const colon = inline.always(afterSpaces(keyEnd));
  if (byteAt(colon) !== COLON) return 0;
  const value = inline.always(afterSpaces(colon + 1));
  const end = afterValue(value, depth);
  const column = depth === 0 ? columnOfKey(start + 1, <i32>(keyEnd - start) - 2) : OTHER_KEY;
  if (end === 0 || column === OTHER_KEY) return end;
  if (column === REFUSED_KEY || startOf(column) !== 0) return 0;
  if (column === 0) setCell(0, start, end, BACKSLASH);
  else if (byteAt(value) === QUOTE) setCell(column, value + 1, end - 1, BACKSLASH);
  else return 0;
  return end;
}

/** An object or an array. */
function afterItems(opening: usize, depth: i32): usize {
  const closing = byteAt(opening) + TO_CLOSING;
  let at = inline.always(afterSpaces(opening + 1));
  if (byteAt(at) === closing) return at + 1;
  while (true) {
    at = byteAt(opening) === OPEN_OBJECT ? afterMember(at, depth) : afterValue(at, depth);
    if (at === 0) return 0;
    at = inline.always(afterSpaces(at));
    if (byteAt(at) !== COMMA) return byteAt(at) === closing ? at + 1 : 0;
    at = inline.always(afterSpaces(at + 1));
  }
}

export function splitJson(start: usize, end: usize): bool {
  for (let column: u32 = 0; column < columns; column++) setCell(column, 0, 0, BACKSLASH);
  return byteAt(start) === OPEN_OBJECT && afterItems(start, 0) === end;
}
