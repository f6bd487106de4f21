// Puts rows in the order of a column of dates or numbers.

import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** As spreadsheets save dates. Which of the first two numbers is the day depends on the country. */
const YEAR_LAST = /^(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b,?(.*)$/;
/** `Date.parse` finds a date in nearly any text with a number, so it gets only those with a year first or a month's name. */
const PLAIN_DATE = /^\d{4}[-/.]\d\d?\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.{0,100}\d\d/i;
const HAS_ZONE = /:\d\d(?:\.\d+)? ?(?:z|[-+]\d\d:?\d\d|gmt|utc?|[ecmp][sd]t)\b/i;

function cellOf({ kept }: Row, column: string): string {
  const value = kept?.[column];
  return value instanceof Date ? String(value.getTime()) : String(value ?? '').trim();
}

/** Dots mean that the day comes first. Otherwise some day past the twelfth must show it. */
function isDayFirst(cells: readonly string[], column: string): boolean {
  const dates = cells.map((cell) => YEAR_LAST.exec(cell)).filter((date) => date !== null);
  if (dates.some(([, first, mark]) => mark === '.' || Number(first) > 12)) return true;
  if (dates.length === 0 || dates.some(([, , , second]) => Number(second) > 12)) return false;
  const problem = `the dates in ${quoted(column)}, such as ${quoted(dates[0][0])}, may have the day or the month first.`;
  throw new BagwiseError('bad-input', `${problem} Write them as 2024-03-31.`);
}

function positionOf(cell: string, dayFirst: boolean): number {
  if (NUMBER.test(cell)) return Number(cell);
  const [, first, , second, year, time] = YEAR_LAST.exec(cell) ?? [];
  if (year !== undefined)
    return Date.parse(`${dayFirst ? `${second}/${first}` : `${first}/${second}`}/${year}${time} UTC`);
  // A time without a zone counts as UTC, so that the order does not depend on the machine's.
  return PLAIN_DATE.test(cell)
    ? Date.parse(HAS_ZONE.test(cell) ? cell : `${cell.replace(/(?<=\d)T/, ' ')} UTC`)
    : Number.NaN;
}

/** Earliest first. Rows with equal values keep their order. */
export function inOrderOf(rows: readonly Row[], column: string): Row[] {
  const cells = rows.map((row) => cellOf(row, column));
  if (cells.every((cell) => cell === '')) {
    const problem = `no row has a value in ${quoted(column)}, which ${option('orderColumn')} names.`;
    throw new BagwiseError('bad-input', `${problem} \`bagwise convert\` shows the columns.`);
  }
  const dayFirst = isDayFirst(cells, column);
  const positions = cells.map((cell, at) => {
    const position = positionOf(cell, dayFirst);
    if (!Number.isNaN(position)) return position;
    const problem = `${quoted(column)} must hold a number or a date such as 2024-03-31, not ${quoted(cell)}.`;
    throw new BagwiseError('bad-row', `${problem} Fix the row.`, rows[at]);
  });
  return [...rows.keys()].sort((a, b) => positions[a] - positions[b]).map((at) => rows[at]);
}
