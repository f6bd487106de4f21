// Finds the labels, column 0, and the text, column 1, of a line of fastText or of plain text.
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript's 64-bit integers are exact
import { byteAt, find, NO_ESCAPE, SPACE, setCell } from './cells';

const UNDERSCORE: u32 = 0x5f;

/** "__label__". The line end after a record keeps a match inside it. */
function startsLabel(at: usize): bool {
  return load<u64>(at) === 0x5f6c6562616c5f5f && byteAt(at + 8) === UNDERSCORE;
}

/** Whether a character here might be white space to JavaScript: a control, U+00A0, U+1680, U+20xx, U+3000 or U+FEFF. */
function mayBeSpace(at: usize): bool {
  const two = bswap<u16>(load<u16>(at));
  return (
    two < 0x2000 || two === 0xc2a0 || two === 0xe19a || two >> 1 === 0xe280 >> 1 || two === 0xe380 || two === 0xefbb
  );
}

/** It takes a line whose labels all come first, each followed by one space or one tab. */
export function splitFastText(start: usize, end: usize): bool {
  let at = start;
  while (at < end && startsLabel(at)) {
    for (; at < end && byteAt(at) !== SPACE && byteAt(at) !== 9; at++) if (mayBeSpace(at)) return false;
    if (at++ === end) return false;
  }
  setCell(0, start, at, NO_ESCAPE);
  setCell(1, at, end, NO_ESCAPE);
  for (at = find(UNDERSCORE, at, end); at < end; at = find(UNDERSCORE, at + 1, end)) if (startsLabel(at)) return false;
  return true;
}

export function splitLine(start: usize, end: usize): bool {
  setCell(1, start, end, NO_ESCAPE);
  return true;
}
