import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { COLUMN_LIMIT } from '../detect/columns.js';
import type { Layout } from '../pipeline/rows.js';

/** How a CSV or TSV file writes its cells. */
export interface Dialect {
  readonly delimiter: string;
  /** Absent where quotes are plain text. */
  readonly quote?: string;
  /** Each line is a record, and a cell that is not properly quoted is plain text. */
  readonly isLenient?: boolean;
  /** Each line is a record, and a quote inside a cell has a backslash before it, as R and Spark write it. */
  readonly escape?: boolean;
}

const SPACE = 0x20;
const APOSTROPHE = 0x27;

/** What a spreadsheet would run, also behind apostrophes, so that guarding and unguarding undo each other. */
const FORMULA = /^'*[=+\-@\t\r]/;
const PLAIN_NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** `replaceAll` builds its result from pieces that take a hundred bytes for each match. */
function replaced(text: string, from: string, to: string): string {
  return text.includes(from) ? text.split(from).join(to) : text;
}

function unguarded(cell: string): string {
  return cell.charCodeAt(0) === APOSTROPHE && FORMULA.test(cell) ? cell.slice(1) : cell;
}

function afterSpaces(record: string, from: number): number {
  let at = from;
  while (record.charCodeAt(at) === SPACE) at++;
  return at;
}

function closingQuote(record: string, opening: number, quote: string, isEscaped: boolean = false): number {
  let at = record.indexOf(quote, opening + 1);
  if (isEscaped) while (at >= 0 && record[at - 1] === '\\') at = record.indexOf(quote, at + 1);
  else while (at >= 0 && record[at + 1] === quote) at = record.indexOf(quote, at + 2);
  return at;
}

function strayQuote(record: string): BagwiseError {
  // Over several lines the quote has probably swallowed other rows, which must not be skipped as one.
  return record.includes('\n')
    ? new BagwiseError(
        'bad-input',
        `a quote opens in this row and does not close at the end of a cell. Close it, or pass ${option('quote', 'none')}.`,
      )
    : new BagwiseError(
        'bad-row',
        `a quoted cell goes on after its closing quote. Double the quotes inside it, or pass ${option('quote', 'none')}.`,
      );
}

/** The cells of one record (RFC 4180, with spaces allowed around a quoted cell). */
export function splitCells(record: string, { delimiter, quote, isLenient, escape: isEscaped }: Dialect): string[] {
  const cells: string[] = [];
  for (let start = 0; start <= record.length; ) {
    checkLimit(cells.length + 1, COLUMN_LIMIT);
    const opening = afterSpaces(record, start);
    if (quote !== undefined && record[opening] === quote) {
      const closing = closingQuote(record, opening, quote, isEscaped);
      const end = delimiter === ' ' ? closing + 1 : afterSpaces(record, closing + 1);
      if (closing >= 0 && (end === record.length || record[end] === delimiter)) {
        cells.push(unguarded(replaced(record.slice(opening + 1, closing), (isEscaped ? '\\' : quote) + quote, quote)));
        start = end + 1;
        continue;
      }
      if (!isLenient) throw strayQuote(record);
    }
    const next = record.indexOf(delimiter, start);
    const end = next < 0 ? record.length : next;
    cells.push(unguarded(record.slice(start, end)));
    start = end + 1;
  }
  return cells;
}

/** One line of CSV or TSV, with its line feed. A cell that a spreadsheet would run as a formula gets a leading `'`. */
export function delimitedLine(cells: readonly string[], delimiter: string): string {
  const written = cells.map((cell) => {
    const safe = FORMULA.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
    // A spreadsheet may split at any of these, whatever the delimiter, and would run what follows.
    const needsQuotes = /["\n\r\t,;]/.test(safe) && (delimiter !== '\t' || /["\n\r]/.test(safe));
    const wouldBeLost = (cells.length === 1 && safe.trim() === '') || safe.startsWith('\ufeff');
    return needsQuotes || wouldBeLost || safe.includes(delimiter) ? `"${replaced(safe, '"', '""')}"` : safe;
  });
  return `${written.join(delimiter)}\n`;
}

/** CSV follows the input's delimiter and byte-order mark, so that the program which made the input opens it. */
export function sheetStyleOf(form: string, layout?: Layout): { delimiter: string; mark: string } {
  if (form === 'tsv') return { delimiter: '\t', mark: '' };
  const inherited = layout?.delimiter?.trim() || undefined;
  return { delimiter: inherited ?? ',', mark: layout?.wantsBom ? '\ufeff' : '' };
}
