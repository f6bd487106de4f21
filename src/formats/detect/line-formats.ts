import type { Framing } from '../bytes/records.js';
import { detectJsonSchema, isJsonObject } from '../json/rows.js';
import { hasFastTextLabel, parseFastText, parseLabelledLine } from '../labels/lines.js';
import type { ReadSettings } from '../options.js';
import type { RecordSchema } from '../pipeline/record-schemas.js';
import type { DetectedSchema } from '../pipeline/rows.js';
import type { Dialect } from '../table/delimited.js';
import { detectTableSchema, type NumberedCells } from '../table/rows.js';
import { attempt } from './attempt.js';
import { plainName, roleOf } from './column-names.js';
import { isVaried, profileOf } from './column-profiles.js';
import type { ColumnRequest } from './columns.js';
import {
  cellsOrNothing,
  commonest,
  DELIMITERS,
  declaredDelimiter,
  findDialect,
  firstRows,
  framingOf,
  isSpaceTable,
} from './delimiter.js';
import { type Head, recordsOf } from './head.js';
import { findHeader } from './header.js';

/** The formats whose records can be cut apart without being parsed. */
export type LineFormat = 'jsonl' | 'csv' | 'tsv' | 'fasttext' | 'labelled-lines' | 'lines';

export const SAMPLE_RECORDS = 2000;
const FEWEST_ROWS = 4;
const LONGEST_MEAN_LABEL = 40;

const mostAre = (lines: readonly string[], test: (line: string) => boolean): boolean =>
  lines.length > 0 && 2 * lines.filter(test).length >= lines.length;

/** A few ragged rows, or a title, do not make a table plain text: they are reported as what they are. */
function hasConstantTabs(head: Head, settings: ReadSettings): boolean {
  const widths = firstRows(head, findDialect(head, 'tsv', { ...settings, delimiter: '\t' })).map((row) => row.length);
  const body = widths.slice(
    Math.min(
      3,
      widths.length >> 1,
      Math.max(
        0,
        widths.findIndex((width) => width > 1),
      ),
    ),
  );
  return (
    body[0] > 1 &&
    body.length >= Math.min(2, widths.length) &&
    body.filter((width) => width === body[0]).length >= 0.9 * body.length
  );
}

/** Whether these cells are a few words each, with no space after a delimiter, as there would be in a sentence. */
const areNames = (cells: readonly string[]): boolean =>
  cells.length > 1 && cells.every((cell) => /^(?:[\p{L}\p{N}_.:-]+(?: [\p{L}\p{N}_.-]+){0,2})?$/u.test(cell));

/** Whether a first line names columns: the text's, by a usual name or by one that the user or the model gives. */
function namesColumns(line: string, { given, remembered }: ColumnRequest): boolean {
  const wanted = [given.textColumn ?? [], remembered?.textColumn ?? []]
    .flat()
    .filter((name) => !/^\d+$/.test(name))
    .map(plainName);
  return [...DELIMITERS, ...(isSpaceTable(line) ? [' '] : [])].some((delimiter) => {
    const cells = cellsOrNothing(line, { delimiter, quote: '"' }) ?? [];
    if (cells.some((cell) => wanted.includes(plainName(cell))) || line.replaceAll('"', '').trim() === 'text')
      return true;
    const roles = cells.flatMap((cell) => roleOf(cell) ?? []);
    return (
      (roles.length > 1 && cells.every((cell) => cell.length < LONGEST_MEAN_LABEL)) ||
      (roles.length === 1 && areNames(cells))
    );
  });
}

/** Whether a delimiter cuts nearly every line alike, under a header or, where labels are wanted, into a text and a label. */
function isTable(head: Head, settings: ReadSettings, request: ColumnRequest): boolean {
  const dialect = findDialect(head, 'csv', settings);
  const first = firstRows(head, dialect);
  const usual = commonest(first.map((row) => row.length)) ?? 1;
  const even = first.filter((row) => row.length === usual).length;
  if (usual === 1 || even < Math.max(2, 0.8 * first.length)) return false;
  if ((settings.textColumn ?? settings.labelColumn) !== undefined) return true;
  if (areNames(first[0]) && findHeader(first, settings.header, request) === 0) return true;
  const rows = attempt(() => sampleCells(head, dialect).rows) ?? [];
  const { schema } =
    attempt(() => detectTableSchema(rows, head.isAll, { ...request, labels: 'required' }, settings.header)) ?? {};
  if (schema?.label === undefined || even < FEWEST_ROWS) return false;
  const labels = profileOf(
    '',
    schema.label,
    rows.map(({ cells }) => cells),
  );
  const isClear = !isVaried(labels) && (labels.distinct > 1 || !head.isAll) && labels.meanLength < LONGEST_MEAN_LABEL;
  return isClear && (schema.header !== undefined || request.labels === 'required' || request.labels === 'optional');
}

/** A number, `NUM:dist`, `card_lost` or `spam`. Questions too start with a few recurring words, so recurring is not enough. */
const LABEL_WORD = /^(?:[+-]?\d{1,3}|\p{L}+[:_][\p{L}\p{N}:_]+|pos|neg|positive|negative|neutral|spam|ham)$/u;

function startWithLabels(head: Head, known: readonly string[] = []): boolean {
  const rows = recordsOf(head, {}, SAMPLE_RECORDS).map(({ text }) => attempt(() => parseLabelledLine(text)));
  const labels = new Set(rows.map((row) => row?.labels?.[0] ?? ''));
  const isLabel = (word: string): boolean => LABEL_WORD.test(word) || known.includes(word);
  const haveTexts = rows.filter((row) => row?.text).length >= 0.9 * rows.length;
  return haveTexts && (labels.size > 1 || !head.isAll) && 2 * labels.size <= rows.length && [...labels].every(isLabel);
}

/** The format of a file whose ending says nothing. `isLabelled` says that its labels come from elsewhere. */
export function sniffLines(
  head: Head,
  settings: ReadSettings,
  request: ColumnRequest,
  isLabelled: boolean,
): LineFormat {
  const lines = recordsOf(head, {}, 20).map(({ text }) => text);
  if (lines[0]?.startsWith('__label__') && settings.delimiter !== '\t') return 'fasttext';
  if (settings.delimiter !== undefined || declaredDelimiter(lines[0]) !== undefined) return 'csv';
  if (isJsonObject(lines[0] ?? '') || mostAre(lines, isJsonObject)) return 'jsonl';
  if (mostAre(lines, hasFastTextLabel)) return 'fasttext';
  const hasColumns = !isLabelled || settings.textColumn !== undefined;
  if (hasColumns && hasConstantTabs(head, settings)) return 'tsv';
  if (request.rawNames !== undefined) return 'lines';
  const isDelimited = DELIMITERS.some((delimiter) => mostAre(lines, (line) => line.includes(delimiter)));
  if (namesColumns(lines[0] ?? '', request) || (hasColumns && isDelimited && isTable(head, settings, request)))
    return 'csv';
  if (request.hasNoText) return 'tsv';
  const wantsLabels = request.labels === 'required' || request.labels === 'optional';
  return wantsLabels && startWithLabels(head, request.remembered?.knownLabels) ? 'labelled-lines' : 'lines';
}

/** The first rows of a CSV or TSV file. Malformed ones are left for the reading proper to report. */
function sampleCells(head: Head, dialect: Dialect): { rows: NumberedCells[]; afterLine: number } {
  const records = recordsOf(head, framingOf(dialect), SAMPLE_RECORDS);
  const afterLine = declaredDelimiter(records[0]?.text) === undefined ? 0 : records[0].line;
  const rows = records.flatMap(({ text, line }) => {
    const cells = cellsOrNothing(text, dialect);
    return cells === undefined || line <= afterLine ? [] : [{ cells, line }];
  });
  return { rows, afterLine };
}

/** How to cut a text file into records, and how to read them. */
export function detectLineSchema(
  head: Head,
  format: LineFormat,
  settings: ReadSettings,
  request: ColumnRequest,
): DetectedSchema<RecordSchema> & { framing: Framing } {
  if (format === 'lines') return { schema: { format }, layout: { names: ['text'] }, framing: {} };
  if (format === 'csv' || format === 'tsv') {
    const dialect = findDialect(head, format, settings);
    const { rows, afterLine } = sampleCells(head, dialect);
    const planned = detectTableSchema(rows, head.isAll && rows.length < SAMPLE_RECORDS, request, settings.header);
    return {
      ...planned,
      schema: { ...planned.schema, dialect },
      layout: { ...planned.layout, delimiter: dialect.delimiter },
      afterLine: planned.afterLine || afterLine,
      framing: framingOf(dialect),
    };
  }
  const lines = recordsOf(head, {}, SAMPLE_RECORDS).map(({ text }) => text);
  if (format === 'jsonl')
    return { ...detectJsonSchema(lines, head.isAll && lines.length < SAMPLE_RECORDS, request), framing: {} };
  const labelSeparator = request.given.labelSeparator ?? request.remembered?.labelSeparator;
  const schema = { format, labelSeparator, delimiter: settings.delimiter };
  const hasSeveral = (line: string): boolean => (attempt(() => parseFastText(line, schema))?.labels?.length ?? 0) > 1;
  const listsLabels = labelSeparator !== undefined || (format === 'fasttext' && lines.some(hasSeveral));
  return {
    schema,
    layout: { names: [listsLabels ? 'labels' : 'label', 'text'], listsLabels },
    framing: {},
    taken: format === 'labelled-lines' ? "labels from each line's first word" : undefined,
  };
}
