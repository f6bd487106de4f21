import type { Framing } from '../bytes/records.js';
import { hasFastTextLabel, parseFastText } from '../fasttext.js';
import { detectJsonSchema, isJsonObject } from '../json/rows.js';
import type { ReadSettings } from '../options.js';
import type { RecordSchema } from '../pipeline/record-schemas.js';
import type { DetectedSchema } from '../pipeline/rows.js';
import type { Dialect } from '../table/delimited.js';
import { detectTableSchema, type NumberedCells } from '../table/rows.js';
import { roleOf } from './column-names.js';
import type { ColumnRequest } from './columns.js';
import { cellsOrNothing, declaredDelimiter, findDialect, firstRows, framingOf } from './delimiter.js';
import { type Head, recordsOf } from './head.js';

/** The formats whose records can be cut apart without being parsed. */
export type LineFormat = 'jsonl' | 'csv' | 'tsv' | 'fasttext' | 'lines';

export const SAMPLE_RECORDS = 2000;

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

/** The format of a file whose ending says nothing. */
export function sniffLines(head: Head, settings: ReadSettings, isLabelled: boolean): LineFormat {
  const lines = recordsOf(head, {}, 20).map(({ text }) => text);
  if (settings.delimiter !== undefined || declaredDelimiter(lines[0]) !== undefined) return 'csv';
  if (isJsonObject(lines[0] ?? '') || mostAre(lines, isJsonObject)) return 'jsonl';
  if (lines[0]?.startsWith('__label__') || mostAre(lines, hasFastTextLabel)) return 'fasttext';
  const hasColumns = !isLabelled || settings.textColumn !== undefined;
  return hasColumns && hasConstantTabs(head, settings) ? 'tsv' : 'lines';
}

/** Whether a file that is about to be read as plain lines starts with what looks like a CSV header. */
export function looksLikeCsv(head: Head): boolean {
  const cells = recordsOf(head, {}, 1)[0]?.text.replaceAll('"', '').split(/[,;]/) ?? [];
  return cells.filter((cell) => roleOf(cell) !== undefined).length > 1;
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
  const listsLabels = lines.some((line) => (parseFastText(line).labels?.length ?? 0) > 1);
  return {
    schema: { format },
    layout: { names: [listsLabels ? 'labels' : 'label', 'text'], listsLabels },
    framing: {},
  };
}
