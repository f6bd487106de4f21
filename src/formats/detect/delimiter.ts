import type { Framing } from '../bytes/records.js';
import type { ReadSettings } from '../options.js';
import { type Dialect, splitCells } from '../table/delimited.js';
import { attempt } from './attempt.js';
import { roleOf } from './column-names.js';
import { type Head, recordsOf } from './head.js';

export const DELIMITERS = [',', ';', '\t', '|'];
const LINE_FEED = 0x0a;
const APOSTROPHE = 0x27;
const BACKSLASH = 0x5c;
const RECORDS_FOR_DELIMITER = 200;

export function framingOf({ delimiter, quote, isLenient, escape: isEscaped }: Dialect): Framing {
  return { delimiter, quote: isLenient || isEscaped ? undefined : quote };
}

/** The delimiter that Excel's `sep=;` line declares. */
export function declaredDelimiter(line: string | undefined): string | undefined {
  return line?.match(/^"?sep=([\t!#-~])"?[,;\t]*$/i)?.[1];
}

/** A record's cells, or nothing if its quotes are malformed. */
export function cellsOrNothing(record: string, dialect: Dialect): string[] | undefined {
  return attempt(() => splitCells(record, dialect));
}

/** The head's records under a dialect, or nothing if a quote never closes. */
function textsOrNothing(head: Head, dialect: Dialect, most: number): string[] | undefined {
  return attempt(() => recordsOf(head, framingOf(dialect), most).map(({ text }) => text));
}

/**
 * Many tab files know no quoting, and in those a cell may open with a quote and not end with one. A file shows that
 * it does quote by a cell that needs it. If the head shows neither, each later cell is judged by itself.
 */
function tabDialect(head: Head): Dialect {
  const strict = { delimiter: '\t', quote: '"' };
  const quoting = textsOrNothing(head, strict, Number.POSITIVE_INFINITY)?.filter((text) => text.includes('"'));
  const rows = quoting?.map((text) => cellsOrNothing(text, strict));
  if (quoting === undefined || rows === undefined || rows.includes(undefined)) return { delimiter: '\t' };
  const isOpened = (text: string): boolean => /(^|\t) *"/.test(text);
  const needsQuotes = quoting.some((text, at) => isOpened(text) && rows[at]?.some((cell) => /["\t\n]/.test(cell)));
  return { ...strict, isLenient: !needsQuotes };
}

/** The start of a head, which is enough to see how it quotes. */
const startOf = ({ bytes }: Head): string => new TextDecoder().decode(bytes.subarray(0, 2 ** 16));

/** Whether every cell of the first line stands in single quotes. One such cell may be a text that quotes somebody. */
function opensInSingleQuotes(head: Head, delimiter: string): boolean {
  if (head.bytes[0] !== APOSTROPHE) return false;
  const cells = startOf(head).split(/\r?\n/, 1)[0].split(delimiter);
  return cells.length > 1 && cells.every((cell) => /^'[^']*'$/.test(cell));
}

/** The whole lines of a head in which a quote follows a backslash. */
function linesWithEscape({ bytes, isAll }: Head, quote: string): string[] {
  const lines: string[] = [];
  for (let at = bytes.indexOf(BACKSLASH); at >= 0; at = bytes.indexOf(BACKSLASH, at + 1)) {
    if (bytes[at + 1] !== quote.charCodeAt(0)) continue;
    const [start, end] = [bytes.lastIndexOf(LINE_FEED, at) + 1, bytes.indexOf(LINE_FEED, at)];
    if (end >= 0 || isAll)
      lines.push(new TextDecoder().decode(bytes.subarray(start, end < 0 ? undefined : end)).trimEnd());
    at = end < 0 ? bytes.length : end;
  }
  return lines;
}

/** Whether some lines can be read only if a backslash escapes a quote, and none is spoilt by that. */
function escapesQuotes(head: Head, dialect: Dialect & { quote: string }): boolean {
  const isReadable = (line: string, isEscaped: boolean): boolean =>
    cellsOrNothing(line, { ...dialect, escape: isEscaped }) !== undefined;
  const isNeeded = linesWithEscape(head, dialect.quote).some(
    (line) => !isReadable(line, false) && isReadable(line, true),
  );
  return isNeeded && recordsOf(head, {}, Number.POSITIVE_INFINITY).every(({ text }) => isReadable(text, true));
}

/** R's `write.table` puts a space between quoted cells. */
export function isSpaceTable(line: string | undefined): boolean {
  return /^"[^"]*"(?: "[^"]*")+$/.test(line ?? '');
}

function dialectWith(delimiter: string, head: Head, quote: string | undefined): Dialect {
  if (quote === 'none') return { delimiter };
  const plain = { delimiter, quote: quote ?? (opensInSingleQuotes(head, delimiter) ? "'" : '"') };
  if (escapesQuotes(head, plain)) return { ...plain, escape: true };
  return quote === undefined && plain.quote === '"' && delimiter === '\t' ? tabDialect(head) : plain;
}

export function commonest(values: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [...counts][0])?.[0];
}

/** The cells of the first records; none for a malformed one. */
export function firstRows(head: Head, dialect: Dialect): string[][] {
  const texts =
    textsOrNothing(head, dialect, RECORDS_FOR_DELIMITER) ??
    textsOrNothing({ ...head, isAll: false }, dialect, RECORDS_FOR_DELIMITER);
  return (texts ?? []).map((text) => cellsOrNothing(text, dialect) ?? []);
}

/**
 * The share of records that a dialect splits into the same number of cells, two or more. Where two marks split them
 * equally well, one that is followed by a space is likelier to be punctuation.
 */
function evenness(head: Head, dialect: Dialect): number {
  const rows = firstRows(head, dialect);
  // A lone "text" at the top heads a single column, unless it is a title with a header below.
  const isHeader = (row: readonly string[]): boolean => row.length > 1 && row.some(roleOf);
  if (rows[0]?.length === 1 && roleOf(rows[0][0]) === 'text' && !rows.some(isHeader)) return 0;
  const usual = commonest(rows.map((row) => row.length).filter((width) => width > 1));
  const even = rows.filter((row) => row.length === usual);
  const isSpaced = even.length > 0 && even.every((row) => row[1].startsWith(' '));
  return (even.length - (isSpaced ? 0.25 : 0)) / (rows.length || 1);
}

/** The dialect that the user named, else the one that the file declares, else the one that splits it most evenly. */
export function findDialect(
  head: Head,
  format: 'csv' | 'tsv',
  { delimiter, quote }: Pick<ReadSettings, 'delimiter' | 'quote'>,
): Dialect {
  const first = recordsOf(head, {}, 1)[0]?.text;
  const named = delimiter ?? declaredDelimiter(first);
  if (named === undefined && isSpaceTable(first)) return { delimiter: ' ', quote: '"', escape: true };
  if (named !== undefined) return dialectWith(named, head, quote);
  const usual = dialectWith(format === 'tsv' ? '\t' : ',', head, quote);
  let best = { dialect: usual, share: evenness(head, usual) };
  // A file of one column has no delimiter, whatever punctuation some of its texts hold.
  for (const other of best.share === 1 ? [] : DELIMITERS) {
    const dialect = dialectWith(other, head, quote);
    const share = evenness(head, dialect);
    const isLikely = format === 'csv' ? share >= 0.5 : share === 1;
    if (isLikely && share > best.share) best = { dialect, share };
  }
  return best.dialect;
}
