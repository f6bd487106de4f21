import { inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import { SAMPLE_RECORDS } from '../detect/line-formats.js';
import { detectJsonSchema } from '../json/rows.js';
import { type Batch, BLOCK_BYTES } from './blocks.js';
import type { RecordSchema } from './record-schemas.js';
import type { DetectedSchema } from './rows.js';
import type { InputRequest } from './text-batches.js';

export type JsonRecord = { readonly json: string; readonly line: number };

/** Finds an input's schema, and tells the user which columns were taken. */
export function announced(
  schema: () => DetectedSchema<RecordSchema>,
  reading: InputRequest,
): DetectedSchema<RecordSchema> {
  try {
    const planned = schema();
    if (planned.taken !== undefined) inform(reading, `${reading.file}: ${planned.taken}`);
    return planned;
  } catch (error) {
    throw locate(error, { file: reading.file });
  }
}

/** Batches of JSON objects that another parser has set apart: the elements of an array, or Parquet rows. */
export async function* jsonBatches(
  parts: AsyncIterable<readonly JsonRecord[]>,
  reading: InputRequest,
): AsyncIterable<Batch> {
  let planned: DetectedSchema<RecordSchema> | undefined;
  let held: JsonRecord[] = [];
  let characters = 0;
  function release(isLast: boolean): Batch {
    const records = held.map(({ json }) => json);
    const lines = held.map(({ line }) => line);
    const isAll = isLast && records.length <= SAMPLE_RECORDS;
    planned ??= announced(() => detectJsonSchema(records.slice(0, SAMPLE_RECORDS), isAll, reading.request), reading);
    held = [];
    characters = 0;
    return { kind: 'records', schema: planned.schema, layout: planned.layout, records, lines };
  }
  for await (const part of parts) {
    for (const record of part) {
      held.push(record);
      characters += record.json.length;
      if (characters >= BLOCK_BYTES) yield release(false);
    }
  }
  yield release(true);
}

/** Batches of rows from a parser that finds texts and labels itself. */
export async function* rowBatches(parts: AsyncIterable<Row[]>, alwaysLists: boolean): AsyncIterable<Batch> {
  let layout: Batch['layout'] | undefined;
  for await (const rows of parts) {
    if (rows.length === 0) continue;
    const listsLabels =
      layout?.listsLabels ?? (alwaysLists || rows.some(({ labels }) => labels !== undefined && labels.length !== 1));
    const fields = rows.flatMap((row) => Object.keys(row.fields ?? {}));
    const names = ['id', listsLabels ? 'labels' : 'label', 'text', ...(layout?.names ?? []), ...fields];
    layout = { names: [...new Set(names)], listsLabels };
    yield { kind: 'rows', rows, layout };
  }
}
