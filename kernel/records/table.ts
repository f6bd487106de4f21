// Finds the cells of a line of CSV or TSV, and writes them out again. `splitCells` and `delimitedLine` in
// src/formats/table/delimited.ts are the specification.
import { byteAt, columns, copy, endOf, escapeOf, find, NO_ESCAPE, QUOTE, SPACE, setCell, startOf, TAB } from './cells';

const APOSTROPHE: u32 = 0x27;

let delimiter: u32 = 0;
let hasQuotes = false;

export function setDialect(delimiterByte: u32, readsQuotes: bool): void {
  delimiter = delimiterByte;
  hasQuotes = readsQuotes;
}

/** = + - @ and the control characters start a formula in a spreadsheet, and an apostrophe may guard one. */
function mayStartFormula(byte: u32): bool {
  return byte === 0x3d || byte === 0x2b || byte === 0x2d || byte === 0x40 || byte === APOSTROPHE || byte < SPACE;
}

function closingQuote(opening: usize, end: usize): usize {
  let at = find(QUOTE, opening + 1, end);
  while (at + 1 < end && byteAt(at + 1) === QUOTE) at = find(QUOTE, at + 2, end);
  return at;
}

/** Returns the end of the cell, or 0 to decline the record. */
function afterCell(column: u32, start: usize, end: usize): usize {
  let opening = start;
  while (opening < end && byteAt(opening) === SPACE) opening++;
  if (!hasQuotes || opening === end || byteAt(opening) !== QUOTE) {
    const next = find(delimiter, start, end);
    setCell(column, start, next, NO_ESCAPE);
    return next;
  }
  const closing = closingQuote(opening, end);
  setCell(column, opening + 1, closing, QUOTE);
  return closing < end && (closing + 1 === end || byteAt(closing + 1) === delimiter) ? closing + 1 : 0;
}

/** It takes only a record with exactly one cell for each column, none of them a guarded formula. */
export function splitTable(start: usize, end: usize): bool {
  let at = start;
  for (let column: u32 = 0; column < columns; column++) {
    if (at > end) return false;
    at = afterCell(column, at, end);
    const first = startOf(column);
    if (at === 0 || (byteAt(first) === APOSTROPHE && mayStartFormula(byteAt(first + 1)))) return false;
    at++;
  }
  return at > end;
}

function needsQuotes(start: usize, end: usize): bool {
  // A spreadsheet may split at a tab, a comma or a semicolon whatever the delimiter, unless that is a tab.
  const comma = i8x16.splat(<i8>(delimiter === TAB ? TAB : 0x2c));
  const semicolon = i8x16.splat(<i8>(delimiter === TAB ? TAB : 0x3b));
  for (let at = start; at < end; at += 16) {
    const bytes = v128.load(at);
    const breaks = v128.or(i8x16.eq(bytes, i8x16.splat(0x0a)), i8x16.eq(bytes, i8x16.splat(0x0d)));
    const own = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>delimiter)), i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)));
    const usual = v128.or(v128.or(i8x16.eq(bytes, comma), i8x16.eq(bytes, semicolon)), i8x16.eq(bytes, i8x16.splat(9)));
    const found = i8x16.bitmask(v128.or(v128.or(breaks, own), usual));
    if (found !== 0) return at + ctz(found) < end;
  }
  return false;
}

/** Writes each cell and a delimiter. Returns the end, or 0 if a cell would need more than quotes around it. */
export function writeCells(target: usize): usize {
  let to = target;
  for (let column: u32 = 0; column < columns; column++) {
    const start = startOf(column);
    const end = endOf(column);
    // 0xef starts a byte-order mark.
    if (start < end && (mayStartFormula(byteAt(start)) || byteAt(start) === 0xef)) return 0;
    const isQuoted = needsQuotes(start, end);
    if (isQuoted && escapeOf(column) !== QUOTE && find(QUOTE, start, end) < end) return 0;
    if (isQuoted) store<u8>(to++, QUOTE);
    to = copy(start, end, to);
    if (isQuoted) store<u8>(to++, QUOTE);
    store<u8>(to++, delimiter);
  }
  return to;
}
