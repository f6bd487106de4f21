import { attempt } from './attempt.js';
import { plainName, roleOf } from './column-names.js';
import { type ColumnRequest, findColumns } from './columns.js';

type Rows = readonly (readonly string[])[];

const MOST_TITLE_ROWS = 20;

const isNumber = (cell: string): boolean => /^[+-]?\d+([.,]\d+)?$/.test(cell.trim());
const filledCells = (row: readonly string[]): number => row.filter((cell) => cell.trim() !== '').length;

const namesTextAndLabel = (row: readonly string[]): boolean =>
  ['text', 'label'].every((role) => row.some((cell) => roleOf(cell) === role));

function holdsName([first, ...rest]: Rows, { given, remembered, rawNames = [], keep = [] }: ColumnRequest): boolean {
  const wanted = [given, remembered ?? {}]
    .flatMap(({ textColumn = [], labelColumn = [], idColumn = [] }) => [textColumn, labelColumn, idColumn].flat())
    .concat(keep)
    .filter((name) => !isNumber(name))
    .concat(rawNames)
    .map(plainName);
  const isName = (cell: string): boolean => roleOf(cell) !== undefined || wanted.includes(plainName(cell));

  // Files that were joined end to end repeat their header, which is still one.
  if (namesTextAndLabel(first)) return true;
  return first.some((cell, column) => isName(cell) && !rest.some((row) => row[column] === cell));
}

function headsNumbers([first, ...rest]: Rows): boolean {
  const isNumeric = (column: number): boolean => rest.every((row) => isNumber(row[column] ?? ''));
  return rest.length > 2 && first.some((cell, column) => /\p{L}/u.test(cell) && isNumeric(column));
}

/** Whether a cell could name a column of these texts: it is a word or two, and they are far longer. */
function isLikeName(cell: string, texts: readonly string[]): boolean {
  const meanLength = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  return /^\s*[\p{L}\p{N}_.-]+( [\p{L}\p{N}]+)?\s*$/u.test(cell) && 2 * cell.length < meanLength;
}

/** The first row's label never recurs, and either every other label does, or few don't and its text is like a name. */
function hasLoneLabel([first, ...rest]: Rows, request: ColumnRequest): boolean {
  const sample = { names: first.map(() => ''), rows: rest, isAll: true };
  const columns = attempt(() => findColumns(sample, { ...request, labels: 'required' }));
  if (columns?.label === undefined) return false;
  const { text, label } = columns;
  const labelOf = (row: readonly string[]): string => plainName(row[label] ?? '');
  const counts = new Map<string, number>();
  for (const row of rest) counts.set(labelOf(row), (counts.get(labelOf(row)) ?? 0) + 1);
  counts.delete('');
  if (labelOf(first) === '' || counts.has(labelOf(first))) return false;
  const lone = [...counts.values()].filter((count) => count === 1).length;
  if (lone === 0 && counts.size > 1) return true;
  const body = text[text.length - 1];
  return (
    4 * lone <= rest.length &&
    isLikeName(
      first[body],
      rest.map((row) => row[body] ?? ''),
    )
  );
}

/** Whether the first of these rows names the columns of the rest. */
function startsWithHeader(rows: Rows, request: ColumnRequest): boolean {
  if (request.rawNames !== undefined) return holdsName(rows, request) || headsNumbers(rows);
  return holdsName(rows, request) || headsNumbers(rows) || hasLoneLabel(rows, request);
}

/** Whether the rows above `at` can be a title: they fill less than a row of the table does. */
function isUnderTitle(rows: Rows, at: number): boolean {
  const isShort = (row: readonly string[]): boolean =>
    filledCells(row) === 1 || 2 * filledCells(row) <= filledCells(rows[at]) || row.length < filledCells(rows[at]);
  return filledCells(rows[at]) > 1 && rows.slice(0, at).every(isShort);
}

/** A row that shares a value with later rows is one of them, and no title. */
function isLikeBody(row: readonly string[], body: Rows): boolean {
  return row.some((cell, column) => cell.trim() !== '' && body.some((later) => later[column] === cell));
}

/** Which row is the header, if any. `said` is `--header` or `--no-header`. */
export function findHeader(rows: Rows, said: boolean | undefined, request: ColumnRequest): number | undefined {
  if (said === false || rows.length === 0) return undefined;
  const surest = rows.slice(0, MOST_TITLE_ROWS).findIndex(namesTextAndLabel);
  if (surest >= 0 && !rows.slice(0, surest).some((row) => isLikeBody(row, rows.slice(surest + 1)))) return surest;
  const first = filledCells(rows[0]) > 1 && holdsName(rows, request);
  for (let at = 1; !first && at < Math.min(rows.length, MOST_TITLE_ROWS); at++) {
    if (isUnderTitle(rows, at) && startsWithHeader(rows.slice(at), request)) return at;
  }
  return said || first || startsWithHeader(rows, request) ? 0 : undefined;
}
