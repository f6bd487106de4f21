import type { Fields } from '../../base/documents.js';
import { parseFastText } from '../fasttext.js';
import { isJsonObject, type JsonPlan, parseJson } from '../json/rows.js';
import { type Dialect, splitCells } from '../table/delimited.js';
import { parseCells, type TablePlan } from '../table/rows.js';
import type { Layout, Needs, OwnColumns } from './rows.js';

/** How each record of an input becomes a row. It is found once, from the first records, and is plain data. */
export type Plan = JsonPlan | TablePlan | { readonly format: 'lines' | 'fasttext' };

export interface Planned<P extends Plan = Plan> {
  readonly plan: P;
  readonly layout: Layout;
  /** Records that start on this line or before are a title or a header. */
  readonly afterLine?: number;
  /** What to tell the user about the columns that were taken. */
  readonly taken?: string;
}

/** What one record holds. */
export interface Parts {
  readonly id?: string;
  readonly text: string;
  readonly labels?: readonly string[];
  readonly fields?: Fields;
  readonly own?: OwnColumns;
  /** The unnamed columns in which this record has text that is not read. */
  readonly spill?: readonly number[];
}

/** A record is its text, or the cells of a sheet's row. */
export function parseRecord(given: string | readonly string[], plan: Plan, needs: Needs): Parts {
  // Files that were joined end to end each bring their byte-order mark.
  const record = typeof given === 'string' && given.charCodeAt(0) === 0xfeff ? given.slice(1) : given;
  if (plan.format === 'table') {
    return parseCells(
      typeof record === 'string' ? splitCells(record, plan.dialect as Dialect) : record,
      plan,
      needs.fields,
    );
  }
  const text = record as string;
  if (plan.format === 'json') return parseJson(text, plan, needs.labels !== 'unused', needs.fields);
  return plan.format === 'fasttext' ? parseFastText(text) : { text };
}

/** What an output can repeat of a malformed record. Cells that do not line up would land in the wrong columns. */
export function salvage(record: string | readonly string[], plan: Plan): OwnColumns {
  return plan.format === 'json' && isJsonObject(record as string) ? (record as string) : '{}';
}
