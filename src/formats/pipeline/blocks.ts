import type { Row } from '../../base/documents.js';
import type { LabelRules } from '../../base/relabelling/rules.js';
import type { Records } from '../bytes/records.js';
import type { RecordSchema } from './record-schemas.js';
import type { Layout } from './rows.js';

/** A file, or a mail of a mailbox, that is one text. */
export interface RawDocument {
  readonly format: 'text' | 'html' | 'mail';
  readonly bytes: Uint8Array;
  readonly file: string;
  /** Where a mail starts in its mailbox. */
  readonly line?: number;
  readonly label: string | undefined;
  readonly encoding: string | undefined;
  /** Why no text could be taken out of the file. That makes it a bad row. */
  readonly problem?: string;
}

/** What a block holds, with as much of the parsing as the format allows still to do. */
export type Contents =
  | { readonly kind: 'bytes'; readonly schema: RecordSchema; readonly records: Records }
  | {
      readonly kind: 'records';
      readonly schema: RecordSchema;
      readonly records: readonly (string | readonly string[])[];
      readonly lines: readonly number[];
    }
  | { readonly kind: 'rows'; readonly rows: readonly Row[] }
  | { readonly kind: 'documents'; readonly documents: readonly RawDocument[] };

export type Batch = Contents & {
  readonly layout: Layout;
  /** How messages name its place, where the file's name is not enough: one sheet of several. */
  readonly file?: string;
};

/** About a megabyte of input, as plain data that any thread can turn into rows. */
export type Block = Batch & {
  readonly file: string;
  /** The label of all its rows, from `--as`. */
  readonly label: string | undefined;
  /** The number of its first row, counted from 1 over all the inputs. */
  readonly firstRow: number;
  /** What to do with its labels once they are read, and what an empty cell of labels means. */
  readonly labelRules?: LabelRules & { readonly blank?: 'unlabelled' | 'none' };
};

export const BLOCK_BYTES = 2 ** 20;

export function rowsIn(contents: Contents): number {
  if (contents.kind === 'bytes') return contents.records.spans.length / 3;
  if (contents.kind === 'records') return contents.records.length;
  return contents.kind === 'rows' ? contents.rows.length : contents.documents.length;
}

const sum = <Item>(items: readonly Item[], sizeOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + sizeOf(item), 0);

export function bytesIn(contents: Contents): number {
  if (contents.kind === 'bytes') return contents.records.bytes.length;
  if (contents.kind === 'records') return sum(contents.records.flat(), (text) => text.length);
  if (contents.kind === 'rows') return sum(contents.rows, ({ text }) => text.length);
  return sum(contents.documents, ({ bytes }) => bytes.length);
}
