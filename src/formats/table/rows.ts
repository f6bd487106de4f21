import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { counted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import {
  COLUMN_LIMIT,
  type ColumnRequest,
  type Columns,
  describeColumns,
  findColumns,
  keptColumns,
} from '../detect/columns.js';
import { commonest } from '../detect/delimiter.js';
import { findHeader } from '../detect/header.js';
import type { DetectedSchema, RecordParts } from '../pipeline/rows.js';
import { joinTexts, labelsIn } from '../pipeline/rows.js';
import type { Dialect } from './delimited.js';
import { listIn } from './list-cells.js';

/** How the cells of a CSV file or a sheet make a row. */
export interface TableSchema extends Columns {
  readonly format: 'table';
  /** Absent for a sheet, whose cells are already apart. */
  readonly dialect?: Dialect;
  readonly names: readonly string[];
  readonly header: readonly string[] | undefined;
  /** A row may leave out the unnamed columns at the end. */
  readonly leastCells: number;
  /** The columns that have no name in the header and are not read. */
  readonly unnamed: readonly number[];
  readonly labelSeparator: string | undefined;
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

/** Finds the header and the columns from the first rows that are not blank. */
export function detectTableSchema(
  sample: readonly NumberedCells[],
  isAll: boolean,
  request: ColumnRequest,
  saidHeader: boolean | undefined,
): DetectedSchema<TableSchema> {
  const all = sample.map(({ cells }) => cells);
  for (const row of all) checkLimit(row.length, COLUMN_LIMIT);
  const headerAt = findHeader(all, saidHeader, request);
  const header = headerAt === undefined ? undefined : all[headerAt];
  const rows = all.slice((headerAt ?? -1) + 1);
  const width = commonest(rows.map((row) => row.length)) ?? 1;
  const given = header?.map(nameIn) ?? Array<string>(width).fill('');
  const isEmpty = all.length === 0;
  const columns = isEmpty
    ? { text: [0], label: undefined, id: undefined }
    : findColumns({ names: given, rows, isAll }, request);

  const roleName = (column: number): string =>
    column === columns.label ? 'label' : columns.text.join() === String(column) ? 'text' : '';
  const names = distinctNames(header ? given : given.map((_, column) => roleName(column)));
  const isRead = (column: number): boolean => [...columns.text, columns.label, columns.id].includes(column);
  const isFilled = (column: number): boolean =>
    header ? given[column] !== '' : rows.some((row) => row[column]?.trim());
  const labelSeparator = request.given.labelSeparator ?? request.remembered?.labelSeparator;
  const warnings = [
    describeColumns(given, columns),
    header === undefined && 'no header',
    headerAt && `${counted(headerAt, 'row')} above the header left out`,
  ];
  return {
    schema: {
      format: 'table',
      ...columns,
      names,
      header,
      leastCells: given.findLastIndex((_, column) => isFilled(column)) + 1,
      unnamed: header ? [...given.keys()].filter((column) => given[column] === '' && !isRead(column)) : [],
      labelSeparator,
      kept: keptColumns(given, request),
    },
    layout: { names, header, listsLabels: labelSeparator !== undefined },
    afterLine: headerAt === undefined ? 0 : sample[headerAt].line,
    taken: isEmpty ? undefined : warnings.filter(Boolean).join('; ') || undefined,
  };
}

/** Refuses a row whose cells cannot be lined up with the table's columns. */
function checkWidth(
  cells: readonly string[],
  { leastCells: least, names: { length: most }, dialect }: TableSchema,
): void {
  if (cells.length >= least && (cells.length <= most || cells.slice(most).every((cell) => cell.trim() === ''))) return;
  const fix =
    cells.length < least
      ? 'Add the missing cells or quote a text that has a line break'
      : 'Quote a text that holds the delimiter';
  const ignoresQuotes = (dialect?.quote === undefined || dialect.isLenient) && cells.some((cell) => cell.includes('"'));
  const remedy = ignoresQuotes
    ? `If quoted cells may hold tabs or line breaks, pass ${option('quote', '"')}. Otherwise fix the row`
    : fix;
  const problem = `this row has ${counted(cells.length, 'cell')}, but the table has ${counted(most, 'column')}.`;
  throw new BagwiseError('bad-row', `${problem} ${remedy}.`);
}

export function parseCells(cells: readonly string[], schema: TableSchema, wantsFields: boolean): RecordParts {
  const { names, header, text, label, id, kept } = schema;
  checkWidth(cells, schema);
  if (header !== undefined && header.length > 1 && header.every((name, column) => name === cells[column])) {
    throw new BagwiseError('bad-row', `the header is repeated here. Remove it.`);
  }
  const isField = (column: number): boolean =>
    !text.includes(column) &&
    column !== label &&
    column !== id &&
    (Boolean(cells[column]) || Boolean(header?.[column].trim()));
  return {
    id: id === undefined ? undefined : cells[id]?.trim(),
    text: text.length === 1 ? (cells[text[0]] ?? '') : joinTexts(text.map((column) => cells[column] ?? '')),
    labels: label === undefined ? undefined : labelsIn(listIn(cells[label] ?? ''), schema.labelSeparator),
    fields: wantsFields
      ? Object.fromEntries(names.flatMap((name, column) => (isField(column) ? [[name, cells[column] ?? '']] : [])))
      : undefined,
    kept: kept.length === 0 ? undefined : Object.fromEntries(kept.map(([name, column]) => [name, cells[column] ?? ''])),
    own: { names, cells },
    spill:
      schema.unnamed.length === 0 ? undefined : schema.unnamed.filter((column) => /\p{L}/u.test(cells[column] ?? '')),
  };
}
