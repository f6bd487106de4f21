// The records kernel: from a block of valid UTF-8 to each record's folded text and label, without making a string.
// The readers in src/formats are the specification. A record that is in any way unusual is declined, and left to them.
import { u32At } from './memory';
import { byteAt, endOf, escapeOf, find, setColumns, startOf } from './records/cells';
import { fold } from './records/fold';
import { splitJson } from './records/json';
import { splitFastText, splitLine } from './records/lines';
import { splitTable, writeCells } from './records/table';
import { probe, UNKNOWN } from './vocabulary';

export { allocate } from './memory';
export { reserveFoldings } from './records/fold';
export { setKeys } from './records/json';
export { setDialect } from './records/table';
// A vocabulary of the kernel's own numbers the labels, as they are written.
export { configure, reserve } from './vocabulary';

const JSON_LINES = 0;
const TABLE = 1;
const FASTTEXT = 2;
const DECLINED: i32 = -1;
const NO_COLUMN: i32 = -1;
/** A record's result is the number of its label, the end of its text and the end of its copied cells. */
const RESULT_BYTES: u32 = 12;

let format = 0;
let labelColumn = NO_COLUMN;
let textColumns: usize = 0;
let textCount: u32 = 0;
/** A row whose first text is as long as that column's name may be the header again. */
let headerLength: usize = 0;

export function setSchema(which: i32, columns: u32, label: i32, texts: usize, count: u32, nameLength: usize): void {
  format = which;
  setColumns(columns);
  labelColumn = label;
  textColumns = texts;
  textCount = count;
  headerLength = nameLength;
}

function split(start: usize, end: usize): bool {
  if (byteAt(start) === 0xef && byteAt(start + 1) === 0xbb) return false; // a byte-order mark
  if (format === JSON_LINES) return splitJson(start, end);
  if (format !== TABLE) return format === FASTTEXT ? splitFastText(start, end) : splitLine(start, end);
  const text = u32At(textColumns, 0);
  return splitTable(start, end) && endOf(text) - startOf(text) !== headerLength;
}

function numberLabel(): i32 {
  if (labelColumn === NO_COLUMN) return 0;
  const start = startOf(labelColumn);
  const end = endOf(labelColumn);
  // A vocabulary cannot hold a zero byte. Two quotes are one or two, as the cell is quoted or not.
  if (start === 0 || find(0, start, end) < end || (format === TABLE && find(0x22, start, end) < end)) return DECLINED;
  const id = probe(start, <u32>(end - start));
  return id === UNKNOWN ? DECLINED : id;
}

/** Writes the text's cells with a line feed after each. Returns the end, or 0. */
function foldText(target: usize): usize {
  let to = target;
  for (let at: u32 = 0; at < textCount; at++) {
    const column = u32At(textColumns, at);
    to = startOf(column) === 0 ? 0 : fold(startOf(column), endOf(column), escapeOf(column), to);
    if (to === 0) return 0;
    store<u8>(to++, 0x0a);
  }
  return to;
}

/**
 * Reads `count` records, whose spans are relative to `block`. Their texts go end to end to `texts`, and if `copies` is
 * not 0, a table's cells go there as `predict` repeats them.
 */
export function readRecords(block: usize, spans: usize, count: u32, results: usize, texts: usize, copies: usize): void {
  let textEnd = texts;
  let copyEnd = copies;
  for (let record: u32 = 0; record < count; record++) {
    const isSplit = split(block + u32At(spans, 3 * record), block + u32At(spans, 3 * record + 1));
    const label = isSplit ? numberLabel() : DECLINED;
    const folded: usize = label === DECLINED ? 0 : foldText(textEnd);
    if (folded !== 0) textEnd = folded;
    if (folded !== 0 && copies !== 0) copyEnd = max(copyEnd, writeCells(copyEnd));
    const result = results + RESULT_BYTES * record;
    store<i32>(result, folded === 0 ? DECLINED : label);
    store<usize>(result, textEnd - texts, 4);
    store<usize>(result, copyEnd - copies, 8);
  }
}
