import type { Fields } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { counted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { roleOf } from '../detect/column-names.js';
import {
  COLUMN_LIMIT,
  type ColumnRequest,
  type Columns,
  describeColumns,
  findColumns,
  keptColumns,
} from '../detect/columns.js';
import { commonest } from '../detect/delimiter.js';
import { findHeader, subHeadersIn } from '../detect/header.js';
import type { Sample } from '../detect/label-columns.js';
import { findLabelForm, type LabelForm, labelsByForm, plainLabels, type RowLabels } from '../labels/forms.js';
import type { DetectedSchema, RecordParts } from '../pipeline/rows.js';
import { joinTexts } from '../pipeline/rows.js';
import type { Dialect } from './delimited.js';
import { isTotal } from './totals.js';

/** How the cells of a CSV file or a sheet make a row. Columns count from 0. */
export interface TableSchema {
  readonly format: 'table';
  /** Absent for a sheet, whose cells are already apart. */
  readonly dialect?: Dialect;
  readonly names: readonly string[];
  readonly header: readonly string[] | undefined;
  readonly text: readonly number[];
  /** The label column, or the first of them. */
  readonly label: number | undefined;
  readonly id: number | undefined;
  /** A row may leave out the unnamed columns at the end. */
  readonly leastCells: number;
  /** Columns without a name, into which a text runs on where its delimiters were not quoted. */
  readonly spill?: readonly number[];
  readonly labelSeparator: string | undefined;
  /** Absent where one cell holds a label or a list of them. */
  readonly labelForm?: LabelForm & { readonly columns: readonly number[] };
  /** The columns that the job keeps, under its names for them. */
  readonly kept: readonly (readonly [name: string, column: number])[];
}

export interface NumberedCells {
  readonly cells: readonly string[];
  readonly line: number;
}

/** pandas writes a missing name back as "Unnamed: 2". */
const nameIn = (cell: string): string => (/^Unnamed: \d+$/.test(cell) ? '' : cell.trim());

function distinctNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, column) => {
    let unique = name || `column${column + 1}`;
    while (taken.has(unique)) unique += `_${column + 1}`;
    taken.add(unique);
    return unique;
  });
}

/** R writes each row's name in a first column, and gives that column no cell in the header. */
function withRowNames([first, ...rest]: readonly (readonly string[])[]): (readonly string[])[] {
  const isLonger = (row: readonly string[]): boolean => row.length === first.length + 1 && /^\S+$/.test(row[0]);
  const hasRowNames =
    rest.length > 1 &&
    rest.every(isLonger) &&
    rest.some((row) => row[first.length].trim() !== '') &&
    new Set(rest.map(([name]) => name)).size === rest.length &&
    (rest.every(([name]) => /^\d+$/.test(name)) || (first.length > 1 && first.some(roleOf)));
  return first === undefined ? [] : [hasRowNames ? ['', ...first] : first, ...rest];
}

/** The unnamed columns after the text, or else at the end, unless they are so full as to be columns of their own. */
function spillColumns({ names, rows }: Sample, { text, labels, id }: Columns, hasHeader: boolean): number[] {
  const isSpare = (column: number): boolean => names[column] === '' && ![...text, ...labels, id].includes(column);
  const runFrom = (start: number): number[] => {
    const run: number[] = [];
    while (isSpare(start + run.length)) run.push(start + run.length);
    return run;
  };
  const filled = ([first]: number[]): number => rows.filter((row) => row[first]?.trim()).length;
  if (text.length === 0) return [];
  const afterText = runFrom(text[text.length - 1] + 1);
  if (!hasHeader) return afterText.at(-1) === names.length - 1 && 2 * filled(afterText) <= rows.length ? afterText : [];
  if (afterText.length > 0) return filled(afterText) < rows.length ? afterText : [];
  const atEnd = runFrom(names.findLastIndex((_, column) => !isSpare(column)) + 1);
  return 2 * filled(atEnd) <= rows.length ? atEnd : [];
}

/** Finds the header and the columns from the first rows that are not blank. */
export function detectTableSchema(
  sample: readonly NumberedCells[],
  isAll: boolean,
  request: ColumnRequest,
  saidHeader: boolean | undefined,
): DetectedSchema<TableSchema> {
  const written = sample.map(({ cells }) => cells);
  for (const row of written) checkLimit(row.length, COLUMN_LIMIT);
  while (written.length > 2 && isTotal(written[written.length - 1])) written.pop();
  const all = saidHeader === false ? written : withRowNames(written);
  const hasHeader = all[0] !== written[0] || subHeadersIn(all.slice(1, 3)) > 0 || undefined;
  const headerAt = findHeader(all, saidHeader ?? hasHeader, request);
  const header = headerAt === undefined ? undefined : all[headerAt];
  const subHeaders = headerAt === undefined ? 0 : subHeadersIn(all.slice(headerAt + 1));
  const rows = all.slice((headerAt ?? -1) + subHeaders + 1);
  const width = commonest(rows.map((row) => row.length)) ?? 1;
  const given = header?.map(nameIn) ?? Array<string>(width).fill('');
  const table = { names: given, rows, isAll };
  const isEmpty = all.length === 0;
  const columns = isEmpty ? { text: [0], labels: [], id: undefined } : findColumns(table, request);
  const { text, labels, id } = columns;

  const roleName = (column: number): string =>
    labels.join() === String(column) ? 'label' : text.join() === String(column) ? 'text' : '';
  const names = distinctNames(header ? given : given.map((_, column) => roleName(column)));
  const isFilled = (column: number): boolean =>
    header ? given[column] !== '' : rows.some((row) => row[column]?.trim());
  const labelSeparator = request.given.labelSeparator ?? request.remembered?.labelSeparator;
  const labelCells = rows.map((row) => labels.map((column) => row[column]));
  const { form, isList } = findLabelForm(
    labels.map((column) => names[column]),
    labelCells,
    request.given,
  );
  const spill = spillColumns(table, columns, header !== undefined);
  const notes = [
    describeColumns(given, columns),
    header === undefined && 'no header',
    headerAt && `${counted(headerAt, 'row')} above the header left out`,
    subHeaders && `${counted(subHeaders, 'row')} under the header left out`,
    rows.some((row) => spill.some((column) => row[column]?.trim())) && 'the text runs on into columns without a name',
  ];
  return {
    schema: {
      format: 'table',
      names,
      header,
      text,
      label: labels[0],
      id,
      leastCells: given.findLastIndex((_, column) => isFilled(column) && !spill.includes(column)) + 1,
      spill: spill.length > 0 ? spill : undefined,
      labelSeparator,
      labelForm: form && { ...form, columns: labels },
      kept: keptColumns(given, request),
    },
    layout: {
      names,
      header,
      listsLabels: isList || labelSeparator !== undefined,
      labelColumn: labels.length === 1 ? names[labels[0]] : undefined,
    },
    afterLine: headerAt === undefined ? 0 : sample[headerAt + subHeaders].line,
    taken: isEmpty ? undefined : notes.filter(Boolean).join('; ') || undefined,
  };
}

/** Refuses a row whose cells cannot be lined up with the table's columns. */
function checkWidth(
  cells: readonly string[],
  { leastCells: least, names: { length: most }, dialect }: TableSchema,
): void {
  if (cells.length >= least && (cells.length <= most || cells.slice(most).every((cell) => cell.trim() === ''))) return;
  const problem = `this row has ${counted(cells.length, 'cell')}, but the table has ${counted(most, 'column')}.`;
  const opening = dialect?.quote === "'" ? -1 : cells.findIndex((cell) => cell.startsWith("'"));
  if (opening >= 0 && cells.length > most && cells.slice(opening + 1).some((cell) => cell.endsWith("'"))) {
    // Many rows of such a file are like this one, so skipping them is no remedy.
    throw new BagwiseError(
      'bad-input',
      `${problem} A cell seems to stand in single quotes: pass ${option('quote', "'")}.`,
    );
  }
  const fix =
    cells.length < least
      ? 'Add the missing cells or quote a text that has a line break'
      : 'Quote a text that holds the delimiter';
  const ignoresQuotes = (dialect?.quote === undefined || dialect.isLenient) && cells.some((cell) => cell.includes('"'));
  const remedy = ignoresQuotes
    ? `If quoted cells may hold tabs or line breaks, pass ${option('quote', '"')}. Otherwise fix the row`
    : fix;
  throw new BagwiseError('bad-row', `${problem} ${remedy}.`);
}

function textOf(cells: readonly string[], { text, spill, dialect }: TableSchema): string {
  const own = text.length === 1 ? (cells[text[0]] ?? '') : joinTexts(text.map((column) => cells[column] ?? ''));
  if (spill === undefined) return own;
  const rest = spill.map((column) => cells[column] ?? '').filter((cell) => cell.trim() !== '');
  return [own, ...rest].join(dialect?.delimiter ?? ',');
}

function labelsOf(cells: readonly string[], { label, labelForm, labelSeparator }: TableSchema): RowLabels {
  if (label === undefined) return {};
  if (labelForm === undefined) return plainLabels(cells[label] ?? '', labelSeparator);
  return labelsByForm(
    labelForm.columns.map((column) => cells[column] ?? ''),
    labelForm,
    labelSeparator,
  );
}

function fieldsOf(cells: readonly string[], { names, header, text, label, labelForm, id, spill }: TableSchema): Fields {
  const taken = [...text, label, id, ...(labelForm?.columns ?? []), ...(spill ?? [])];
  const isField = (column: number): boolean =>
    !taken.includes(column) && (Boolean(cells[column]) || Boolean(header?.[column].trim()));
  return Object.fromEntries(names.flatMap((name, column) => (isField(column) ? [[name, cells[column] ?? '']] : [])));
}

export function parseCells(cells: readonly string[], schema: TableSchema, wantsFields: boolean): RecordParts {
  const { names, header, id, kept } = schema;
  if (cells.length > 1 || cells[0]?.trim() !== '') checkWidth(cells, schema);
  if (header !== undefined && header.length > 1 && header.every((name, column) => name === cells[column])) {
    throw new BagwiseError('bad-row', `the header is repeated here. Remove it.`);
  }
  const { labels, unjudged, empty } = labelsOf(cells, schema);
  return {
    id: id === undefined ? undefined : cells[id]?.trim(),
    text: textOf(cells, schema),
    labels,
    unjudged,
    empty,
    fields: wantsFields ? fieldsOf(cells, schema) : undefined,
    kept: kept.length === 0 ? undefined : Object.fromEntries(kept.map(([name, column]) => [name, cells[column] ?? ''])),
    own: { names, cells },
  };
}
