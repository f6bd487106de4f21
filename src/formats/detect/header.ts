import { SEPARATORS, splitLabels } from '../../base/relabelling/rules.js';
import { spellingKey } from '../../base/relabelling/spellings.js';
import { judgementIn } from '../labels/forms.js';
import { attempt } from './attempt.js';
import { isCodeName, isIdName, plainName, roleOf } from './column-names.js';
import { holdsJudgements, isVaried, profileOf } from './column-profiles.js';
import { type ColumnRequest, findColumns, namesIn } from './columns.js';

type Rows = readonly (readonly string[])[];

const MOST_TITLE_ROWS = 20;
const FEWEST_TO_COMPARE = 8;

const isNumber = (cell: string): boolean => /^[+-]?\d+([.,]\d+)?$/.test(cell.trim());
const filledCells = (row: readonly string[]): number => row.filter((cell) => cell.trim() !== '').length;

const namesTextAndLabel = (row: readonly string[]): boolean =>
  ['text', 'label'].every((role) => row.some((cell) => roleOf(cell) === role));

function holdsName([first, ...rest]: Rows, { given, remembered, rawNames = [], keep = [] }: ColumnRequest): boolean {
  const wanted = [given, remembered ?? {}]
    .flatMap(({ textColumn = [], labelColumn, idColumn = [] }) =>
      [textColumn, namesIn(first, labelColumn), idColumn].flat(),
    )
    .concat(keep)
    .filter((name) => !isNumber(name))
    .concat(rawNames)
    .map(plainName);
  const isName = (cell: string): boolean =>
    roleOf(cell) !== undefined || isCodeName(cell.replace(/(?<!\d)\d+\s*$/, '')) || wanted.includes(plainName(cell));

  // Files that were joined end to end repeat their header, which is still one.
  if (namesTextAndLabel(first)) return true;
  return first.some((cell, column) => isName(cell) && !rest.some((row) => row[column] === cell));
}

function headsNumbers([first, ...rest]: Rows): boolean {
  const isNumeric = (column: number): boolean => rest.every((row) => isNumber(row[column] ?? ''));
  const areEnough = (cell: string): boolean => rest.length > (isIdName(cell) ? 0 : 2);
  return first.some((cell, column) => /\p{L}/u.test(cell) && areEnough(cell) && isNumeric(column));
}

/** Whether a cell could name a column of these texts: it is a word or two, and they are far longer. */
function isLikeName(cell: string, texts: readonly string[]): boolean {
  const meanLength = texts.reduce((sum, text) => sum + text.length, 0) / texts.length;
  return /^\s*[\p{L}\p{N}_.-]+( [\p{L}\p{N}]+)?\s*$/u.test(cell) && 2 * cell.length < meanLength;
}

/** Names above columns of 0 and 1 may be numbers themselves, as the codes of a survey are. */
function headsJudgements([first, ...rest]: Rows): boolean {
  const isJudged = (column: number): boolean => holdsJudgements(profileOf('', column, rest));
  return first.filter((cell, column) => judgementIn(cell) === 'other' && isJudged(column)).length > 1;
}

const HEADING =
  /\b(theme|cod(e|ing)|categor|class|label|topic|tag|type|reason|group|team|sentiment|rating|score|answer)/i;

/** How a word is written: in capitals, with one capital, or with none. */
const caseOf = (word: string): string => `${/^\p{Lu}/u.test(word.trim())} ${/\p{Ll}/u.test(word)}`;

/** Whether the cells of a first row stand out from those below, as a survey's question and the name of its codes do. */
function standsOut(first: readonly string[], rest: Rows, text: number, label: number): boolean {
  const isRare = (test: (row: readonly string[]) => boolean): boolean =>
    test(first) && 10 * rest.filter(test).length <= rest.length;
  const isPrompt = (cell: string = ''): boolean =>
    /[?:？]\W*$|\? *\(.*\)$/.test(cell.slice(-200).trim()) || /^Q\d/.test(cell);
  return (
    isRare((row) => isPrompt(row[text])) ||
    isRare((row) => HEADING.test(row[label] ?? '')) ||
    rest.every((row) => !row[label]?.trim() || caseOf(row[label]) !== caseOf(first[label]))
  );
}

/** The first row's label never recurs, and either every other label does, or most do and the row is like a header. */
function hasLoneLabel([first, ...rest]: Rows, request: ColumnRequest): boolean {
  const sample = { names: first.map(() => ''), rows: rest, isAll: true };
  const columns = attempt(() => findColumns(sample, { ...request, labels: 'required' }));
  if (columns?.labels.length !== 1) return false;
  const [label] = columns.labels;
  const labelOf = (row: readonly string[]): string => spellingKey(row[label] ?? '');
  const counts = new Map<string, number>();
  for (const row of rest) counts.set(labelOf(row), (counts.get(labelOf(row)) ?? 0) + 1);
  counts.delete('');
  const isLabel = (key: string): boolean =>
    counts.has(key) || request.remembered?.knownLabels?.some((known) => spellingKey(known) === key) === true;
  const parts = SEPARATORS.flatMap((separator) => splitLabels(first[label] ?? '', separator));
  if (labelOf(first) === '' || parts.map(spellingKey).some(isLabel)) return false;
  const lone = [...counts.values()].filter((count) => count === 1).length;
  if (lone === 0 && counts.size > 1) return true;
  const body = columns.text.at(-1) ?? label;
  const texts = rest.map((row) => row[body] ?? '');
  return (
    4 * lone <= rest.length &&
    (isLikeName(first[body], texts) || (rest.length >= FEWEST_TO_COMPARE && standsOut(first, rest, body, label)))
  );
}

/** Above columns of labels, such as the truth and the answers, a row whose cells never recur holds their names. */
function hasLoneCells([first, ...rest]: Rows): boolean {
  const cells = new Set(rest.flat().map(spellingKey));
  const repeating = first.filter((_, column) => !isVaried(profileOf('', column, rest)));
  return (
    rest.length > 2 &&
    repeating.length > 1 &&
    first.every((cell) => cell.trim() === '' || !cells.has(spellingKey(cell)))
  );
}

/** Whether the first of these rows names the columns of the rest. */
function startsWithHeader(rows: Rows, request: ColumnRequest): boolean {
  if (holdsName(rows, request) || headsNumbers(rows) || headsJudgements(rows)) return true;
  return request.rawNames === undefined ? hasLoneLabel(rows, request) : hasLoneCells(rows);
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

/**
 * How many of the rows under a header still belong to it: a rule of dashes from a database's console, SurveyMonkey's
 * kinds of answer, or Qualtrics' questions and their ids.
 */
export function subHeadersIn([second = [], third = []]: Rows): number {
  const hasIds = (row: readonly string[]): boolean => row.some((cell) => cell.startsWith('{"ImportId":'));
  if (hasIds(third)) return 2;
  const isRule = second.length > 1 && second.every((cell) => /^\s*-{2,}\s*$/.test(cell));
  return Number(isRule || hasIds(second) || second.includes('Open-Ended Response'));
}
