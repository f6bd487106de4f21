// A Parquet value as JSON, with nothing rounded. The decoder would turn decimals into doubles and times into
// milliseconds, and it refuses intervals. So such types are taken off the schema, and their raw values are written here.
import { toBase64 } from '@exodus/bytes/base64.js';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { isListLike, isMapLike } from 'hyparquet/src/schema.js';

export type ValueWriter = (value: unknown) => string;

/** `JSON.stringify`, except that 64-bit integers keep their digits and typed arrays are lists. */
function toJson(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || value instanceof Date) return JSON.stringify(value ?? null);
  return Symbol.iterator in value ? listOf(toJson)(value) : objectOf(() => toJson)(value);
}

const orNull =
  (write: ValueWriter): ValueWriter =>
  (value) =>
    value === null || value === undefined ? 'null' : write(value);

const listOf = (item: ValueWriter): ValueWriter =>
  orNull((list) => `[${Array.from(list as Iterable<unknown>, item).join(',')}]`);

const objectOf = (writerOf: (name: string) => ValueWriter): ValueWriter =>
  orNull((object) => {
    const members = Object.entries(object as object);
    return `{${members.map(([name, value]) => `${JSON.stringify(name)}:${writerOf(name)(value)}`).join(',')}}`;
  });

function decimalText(raw: unknown, scale: number): string {
  if (scale > 1000 || (raw instanceof Uint8Array && raw.length > 500)) throw new Error('a decimal is impossibly long');
  const bigEndian = (bytes: Uint8Array): bigint => bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const unscaled = raw instanceof Uint8Array ? BigInt.asIntN(8 * raw.length, bigEndian(raw)) : BigInt(raw as bigint);
  if (scale <= 0) return String(unscaled);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

const NANOSECONDS_IN = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n } as const;
const NANOSECONDS_A_DAY = 86_400_000_000_000n;

/** ISO 8601 without a zone, with three, six or nine decimals. Nothing for a day that JavaScript's calendar lacks. */
function instantText(nanoseconds: bigint): string | undefined {
  const rest = ((nanoseconds % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const date = new Date(Number((nanoseconds - rest) / 1_000_000n));
  if (Number.isNaN(date.getTime())) return undefined;
  return date.toISOString().replace(
    'Z',
    String(rest)
      .padStart(6, '0')
      .replace(/(000)+$/, ''),
  );
}

/** Counts of `unit` nanoseconds since 1970. `part` takes what is wanted from the date and time. */
const timeWriter =
  (unit: bigint, part: (instant: string) => string): ValueWriter =>
  (value) => {
    const instant = instantText(BigInt(value as bigint) * unit);
    return instant === undefined ? String(value) : `"${part(instant)}"`;
  };

/** Months, days and milliseconds, as an ISO 8601 duration. */
function intervalText(raw: unknown): string {
  const view = new DataView((raw as Uint8Array).slice().buffer);
  const [months, days, milliseconds] = [0, 4, 8].map((at) => view.getUint32(at, true));
  return `"P${months}M${days}DT${milliseconds / 1000}S"`;
}

/** The writer for a type that the decoder would not keep whole, if this is one. */
function exactWriter({
  type,
  converted_type: converted,
  logical_type: logical,
  scale,
}: SchemaElement): ValueWriter | undefined {
  if (logical?.type === 'DECIMAL') return (value) => decimalText(value, logical.scale);
  if (converted === 'DECIMAL') return (value) => decimalText(value, scale ?? 0);
  if (converted === 'INTERVAL') return intervalText;
  const kind = logical?.type ?? converted?.split('_')[0] ?? (type === 'INT96' ? 'TIMESTAMP' : undefined);
  if (kind === 'DATE') return timeWriter(NANOSECONDS_A_DAY, (instant) => instant.split('T')[0]);
  if (kind !== 'TIME' && kind !== 'TIMESTAMP') return undefined;
  const described = logical?.type === 'TIME' || logical?.type === 'TIMESTAMP' ? logical : undefined;
  const unit = NANOSECONDS_IN[described?.unit ?? (converted?.split('_')[1] as 'MILLIS' | 'MICROS') ?? 'NANOS'];
  if (kind === 'TIME') return timeWriter(unit, (instant) => instant.split('T')[1]);
  return timeWriter(unit, (instant) => (described?.isAdjustedToUTC === false ? instant : `${instant}Z`));
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** JSON that is stored as text keeps its digits, and loses only its line breaks. */
function embeddedJson(raw: unknown): string {
  const json = utf8.decode(raw as Uint8Array).trim();
  JSON.parse(json);
  return json.replace(/[\r\n]/g, ' ');
}

/** Writes the values of one top-level column. Making one changes the column's schema, so that raw values arrive. */
export class ColumnWriter {
  readonly write: ValueWriter;
  /** Old programs store text as plain bytes, so bytes are text until some turn out not to be. Then they are Base64. */
  isBinary = false;
  /** Whether its schema allows bytes that it does not call text. */
  hasBytes = false;

  constructor(column: SchemaTree) {
    this.write = this.#writerOf(column);
  }

  /** `isWrapper` marks the group that Parquet puts between a list and its items. */
  #writerOf(node: SchemaTree, isWrapper = false): ValueWriter {
    const one = this.#singleWriter(node, isWrapper);
    return node.element.repetition_type === 'REPEATED' ? listOf(one) : one;
  }

  #singleWriter(node: SchemaTree, isWrapper: boolean): ValueWriter {
    const { element, children } = node;
    if (children.length === 0) return orNull(this.#leafWriter(element));
    if (element.logical_type?.type === 'VARIANT') return toJson;
    if (isWrapper && children.length === 1) return this.#writerOf(children[0]);
    if (isListLike(node)) return this.#writerOf(children[0], true);
    if (isMapLike(node)) {
      const [key, value] = children[0].children;
      if (key.element.type === 'BYTE_ARRAY') key.element.converted_type = 'UTF8';
      const writer = this.#writerOf(value);
      return objectOf(() => writer);
    }
    const writers = new Map(children.map((child) => [child.element.name, this.#writerOf(child)]));
    return objectOf((name) => writers.get(name) ?? toJson);
  }

  #leafWriter(element: SchemaElement): ValueWriter {
    const { converted_type: converted } = element;
    const exact = converted === 'JSON' ? embeddedJson : exactWriter(element);
    if (exact !== undefined || converted === 'BSON') {
      element.converted_type = undefined;
      element.logical_type = undefined;
    }
    const isText = converted === 'UTF8' || element.logical_type?.type === 'STRING';
    this.hasBytes ||= exact === undefined && !isText && Boolean(element.type?.endsWith('BYTE_ARRAY'));
    return exact ?? ((value) => (value instanceof Uint8Array ? this.#bytesToJson(value) : toJson(value)));
  }

  #bytesToJson(bytes: Uint8Array): string {
    try {
      if (!this.isBinary) return JSON.stringify(utf8.decode(bytes));
    } catch {
      this.isBinary = true;
    }
    return `"${toBase64(bytes)}"`;
  }
}
