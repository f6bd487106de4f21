import type { Example, Fields, Row } from '../../base/documents.js';
import type { RowLabels } from '../labels/forms.js';

/** What a job wants of each row. Readers do no work for the rest. */
export interface Needs {
  /**
   * `optional` takes a table's label column if it has one. `named` is for texts that are still to be labelled: it takes
   * a column only by its name, that column may be missing, and an empty cell is a row without a label.
   */
  readonly labels: 'required' | 'optional' | 'named' | 'unused';
  /** The input holds labels for the texts of another. */
  readonly hasNoText?: boolean;
  readonly fields: boolean;
  /** Columns that go to `Row.kept`. */
  readonly keep?: readonly string[];
  /** Blank lines and skipped bad rows come too, because the job answers each row of the input. */
  readonly everyRow?: boolean;
  /** The job repeats a row's own columns. */
  readonly own?: boolean;
  /** The job reads only a row's own columns, so no text column is looked for. These names, too, show a header. */
  readonly rawNames?: readonly string[];
}

/** A row's columns as the input had them: the source text of a JSON object, or cells. */
export type OwnColumns = string | { readonly names: readonly string[]; readonly cells: readonly string[] };

/** A row as the readers make it. */
export interface ParsedRow extends Row, Pick<RowLabels, 'empty'> {
  readonly own?: OwnColumns;
  /** The row was malformed, and stands here only to keep its place in the output. */
  readonly isBad?: boolean;
}

/** What the rows of one input have in common, for whoever writes them out again. */
export interface Layout {
  /** The columns, each under a name of its own. */
  readonly names: readonly string[];
  /** The header as it was written, where names may be missing or repeated. */
  readonly header?: readonly string[];
  readonly delimiter?: string;
  /** The input came from a spreadsheet program, which needs a byte-order mark to recognise UTF-8. */
  readonly wantsBom?: boolean;
  /** Labels come as lists, even where a row has only one. */
  readonly listsLabels?: boolean;
  /** The column that the labels are read from, if it is one. */
  readonly labelColumn?: string;
}

/** The text of several columns as one. */
export function joinTexts(parts: readonly string[]): string {
  return parts.filter((part) => part !== '').join('\n');
}

export function toExample({ id, text, labels, unjudged, fields }: Row, { listsLabels }: Layout): Example {
  const isList = labels !== undefined && (listsLabels || labels.length !== 1);
  const hasFields = fields !== undefined && Object.keys(fields).length > 0;
  return {
    id,
    text,
    ...(isList ? { labels } : labels && { label: labels[0] }),
    ...(unjudged && { unjudged }),
    ...(hasFields && { fields }),
  };
}

/** A row as strings, with no text or label looked for. */
export interface RawRow {
  /** In the order of the table's `names`. A JSON list or object is its source text, and null is empty. */
  readonly cells: readonly string[];
  /** The same by name, with any that the first rows of a JSON file lack. */
  readonly named: ReadonlyMap<string, string>;
  readonly line: number | undefined;
}

/** A whole input as strings. */
export interface RawTable {
  /**
   * `table` is CSV, TSV or a sheet, and `json` is JSON or Parquet. `lines` has the one column `text`, blank lines
   * included. `examples` is any other format, with `text` and, where it has them, `id` and `label` or `labels`.
   */
  readonly kind: 'table' | 'json' | 'lines' | 'examples';
  /** Without a header, a table's are `column1`, `column2`… */
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  /** Can be iterated once. */
  readonly rows: AsyncIterable<RawRow>;
}

/** What the first records of an input show about all of them. */
export interface DetectedSchema<Schema> {
  readonly schema: Schema;
  readonly layout: Layout;
  /** Records that start on this line or before are a title or a header. */
  readonly afterLine?: number;
  /** What to tell the user about the columns that were taken. */
  readonly taken?: string;
}

/** What one record holds. */
export interface RecordParts extends RowLabels {
  readonly id?: string;
  readonly text: string;
  readonly fields?: Fields;
  readonly kept?: Row['kept'];
  readonly own?: OwnColumns;
  /** The annotator turned this row's label down, or passed over the row. */
  readonly isRejected?: boolean;
}
