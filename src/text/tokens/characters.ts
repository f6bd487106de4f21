import { CLASS_RUNS } from './unicode-table.js';

/** White space and control characters. */
export const SPACE = 0;
/** Letters and digits that join into runs. */
export const WORD = 1;
export const MARK = 2;
/** Tokens of one character: pictographs, and the letters of scripts that are written without spaces. */
export const SINGLE = 3;
export const SYMBOL = 4;
/** Removed before anything else. */
export const IGNORABLE = 5;
/** Turned into a space before anything else, so that a runtime with a later Unicode cannot treat them otherwise. */
export const UNUSED = 6;

/** Normalised text has no code point from here up. */
export const NORMALISED_END = 0x33000;

let table: Uint8Array | undefined;

/** The class of every code point. */
export function characterClasses(): Uint8Array {
  if (table !== undefined) return table;
  table = new Uint8Array(0x110000);
  let start = 0;
  for (const run of CLASS_RUNS.match(/[A-G][\da-z]*/g) as string[]) {
    const end = start + Number.parseInt(run.slice(1) || '1', 36);
    table.fill(run.charCodeAt(0) - 65, start, end);
    start = end;
  }
  return table;
}
