import { isJsonObject, type JsonSchema, parseJson } from '../json/rows.js';
import { type LineSchema, parseFastText, parseLabelledLine } from '../labels/lines.js';
import { type Dialect, splitCells } from '../table/delimited.js';
import { parseCells, type TableSchema } from '../table/rows.js';
import type { Needs, OwnColumns, RecordParts } from './rows.js';

/** How each record of an input becomes a row. It is found once, from the first records, and is plain data. */
export type RecordSchema = JsonSchema | TableSchema | LineSchema | { readonly format: 'lines' };

/** A record is its text, or the cells of a sheet's row. */
export function parseRecord(given: string | readonly string[], schema: RecordSchema, needs: Needs): RecordParts {
  // Files that were joined end to end each bring their byte-order mark.
  const record = typeof given === 'string' && given.charCodeAt(0) === 0xfeff ? given.slice(1) : given;
  if (schema.format === 'table') {
    return parseCells(
      typeof record === 'string' ? splitCells(record, schema.dialect as Dialect) : record,
      schema,
      needs.fields,
    );
  }
  const text = record as string;
  if (schema.format === 'json') return parseJson(text, schema, needs);
  if (schema.format === 'lines') return { text };
  return schema.format === 'fasttext' ? parseFastText(text, schema) : parseLabelledLine(text, schema);
}

/** What an output can repeat of a malformed record. Cells that do not line up would land in the wrong columns. */
export function salvage(record: string | readonly string[], schema: RecordSchema): OwnColumns {
  return schema.format === 'json' && isJsonObject(record as string) ? (record as string) : '{}';
}
