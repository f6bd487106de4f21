import { BagwiseError, type Place } from './errors.js';

/** Named strings beside a text: a mail's headers, or a row's other columns. Read them with `fieldOf`. */
export type Fields = Readonly<Record<string, string>>;

/** A text with its fields. It goes wherever a text does. */
export interface Document {
  readonly text: string;
  readonly fields?: Fields;
  /** The text's vector from any other model or service, for a model that is trained with such vectors. */
  readonly vector?: ArrayLike<number>;
}

/** A document with its `label`, or with all its `labels`. `labels: []` is a negative for every label. */
export interface Example extends Document {
  readonly label?: string | number | null;
  readonly labels?: readonly (string | number)[];
  /** Labels that nobody judged for this document. It counts neither for nor against them. */
  readonly unjudged?: readonly (string | number)[];
  readonly id?: string;
}

/** A checked example that knows where it came from: what jobs work on. */
export interface Row extends Document, Place {
  readonly id: string;
  /** As `cleanLabels` gives them: `undefined` for a row without a label. */
  readonly labels: readonly string[] | undefined;
  /** Labels that nobody judged for this row. None of them is in `labels`. Absent where there are none. */
  readonly unjudged?: readonly string[];
  /** The columns that the job asked to keep, under the names that it used. A column that the input lacks is absent. */
  readonly kept?: Readonly<Record<string, unknown>>;
}

/** A stretch of UTF-8. */
export interface ByteSpan {
  readonly bytes: Uint8Array;
  readonly start: number;
  readonly end: number;
}

/** The records of a block, most of which have their text as folded bytes, and no row until one is asked for. */
export interface FoldedBlock<Full extends Row = Row> {
  readonly length: number;
  /** End to end. */
  readonly texts: Uint8Array;
  /** Three numbers a record. The first is its place in `labels`, or -1 if it has no folded text. The second is that text's end. */
  readonly records: Int32Array;
  /** The labels of the block's records. Other places are empty. */
  readonly labels: readonly Row['labels'][];
  /** A record that the readers leave out has none. */
  rowAt(index: number): Full | undefined;
}

/** What a row costs to copy or to work on beside its text, in characters. */
const ROW_OVERHEAD = 50;

/** Consecutive rows in batches of about so many characters, each with the number of its first row. */
export function* batchesOf(
  rows: readonly Row[],
  characters: number,
): Iterable<{ first: number; rows: readonly Row[] }> {
  for (let first = 0, end = 0; first < rows.length; first = end) {
    for (let size = 0; end < rows.length && size < characters; end++) size += rows[end].text.length + ROW_OVERHEAD;
    yield { first, rows: rows.slice(first, end) };
  }
}

/** Checks what a program passed as a text. */
export function toDocument(given: string | Document): Document {
  if (typeof given === 'string') return { text: given };
  if (typeof given?.text !== 'string') {
    throw new BagwiseError('bad-row', 'expected a string, or an object whose `text` is a string.');
  }
  const { fields } = given;
  if (fields === undefined) return given;
  if (
    typeof fields !== 'object' ||
    fields === null ||
    Object.values(fields).some((value) => typeof value !== 'string')
  ) {
    throw new BagwiseError('bad-row', '`fields` must be an object whose values are strings.');
  }
  return given;
}

/** A field by its name, in any letter case. */
export function fieldOf({ fields }: Document, name: string): string | undefined {
  if (fields === undefined) return undefined;
  if (Object.hasOwn(fields, name)) return fields[name];
  const wanted = name.toLowerCase();
  const found = Object.keys(fields).find((key) => key.toLowerCase() === wanted);
  return found === undefined ? undefined : fields[found];
}

/** The values of a document under some names: its own property of that name, else its field. */
export function keptOf(document: Document, names: readonly string[]): Record<string, unknown> {
  const own = (name: string): unknown => (Object.hasOwn(document, name) ? Reflect.get(document, name) : undefined);
  const entries = names.map((name) => [name, own(name) ?? fieldOf(document, name)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
