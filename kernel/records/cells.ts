// The cells of the record at hand: where each column's value lies, and how it is escaped.
import { allocate } from '../memory';

/** A value's escape is the byte that starts one. No UTF-8 has this byte, so it stands for none. */
export const NO_ESCAPE: u32 = 0xff;
export const BACKSLASH: u32 = 0x5c;
export const QUOTE: u32 = 0x22;
export const SPACE: u32 = 0x20;
export const TAB: u32 = 0x09;

const CELL_BYTES: u32 = 12;

let cells: usize = 0;
export let columns: u32 = 0;

export function setColumns(count: u32): void {
  columns = count;
  cells = allocate(CELL_BYTES * count);
}

export function setCell(column: u32, start: usize, end: usize, escapeByte: u32): void {
  const cell = cells + CELL_BYTES * column;
  store<usize>(cell, start);
  store<usize>(cell, end, 4);
  store<u32>(cell, escapeByte, 8);
}

/** It is 0 for a cell that the record lacks. */
export function startOf(column: u32): usize {
  return load<usize>(cells + CELL_BYTES * column);
}

export function endOf(column: u32): usize {
  return load<usize>(cells + CELL_BYTES * column, 4);
}

export function escapeOf(column: u32): u32 {
  return load<u32>(cells + CELL_BYTES * column, 8);
}

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

/** The first place of `byte` from `from` on, or `end`. */
export function find(byte: u32, from: usize, end: usize): usize {
  const wanted = i8x16.splat(<i8>byte);
  for (let at = from; at < end; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(at), wanted));
    if (found !== 0) return min(at + ctz(found), end);
  }
  return end;
}

/** Returns the end of the copy. It may overwrite 16 bytes after that. */
export function copy(start: usize, end: usize, to: usize): usize {
  let at: usize = 0;
  do {
    v128.store(to + at, v128.load(start + at));
    at += 16;
  } while (start + at < end);
  return to + end - start;
}
