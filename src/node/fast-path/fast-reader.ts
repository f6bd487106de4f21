// The fast path from a block of JSON Lines, CSV, TSV, fastText or plain lines to rows whose text is bytes, not a string.
// The readers in formats/ remain the specification. They parse each record that the kernel declines, the first record
// of a block with each label, and any record of which a job asks more than its labels and folded text.
import { isUtf8 } from 'node:buffer';
import type { ByteSpan, FoldedBlock } from '../../base/documents.js';
import { impliedColumns } from '../../formats/answers/own-columns.js';
import type { CopiedRow, CopyStyle } from '../../formats/answers/writers.js';
import { bytesAt, type Records } from '../../formats/bytes/records.js';
import type { Block } from '../../formats/pipeline/blocks.js';
import { decoderOf, type ParseOptions, type ParseWarnings, parseBlock } from '../../formats/pipeline/parse-block.js';
import { parseRecord } from '../../formats/pipeline/record-schemas.js';
import type { Needs, OwnColumns, ParsedRow, RecordParts } from '../../formats/pipeline/rows.js';
import { FOLDED, type FoldedDocument } from '../../text/vocabulary/bag.js';
import { DECLINED, type ReadRecords, RecordsKernel } from './records-kernel.js';
import { shapeOf } from './shapes.js';

type ByteBlock = Extract<Block, { kind: 'bytes' }>;

interface Source {
  readonly block: ByteBlock;
  readonly needs: Needs;
  /** Whether the output repeats each record's JSON as it lies. */
  readonly copiesJson: boolean;
}

/** A block this large holds a record that may be past a limit, and would take several times its size in the kernel. */
const LARGEST_BLOCK = 2 ** 23;
const [TAB, SPACE] = [0x09, 0x20];

/** A row that the kernel has read. Its other properties are getters, so a copy made by spreading would lack them. */
class FoldedRow implements CopiedRow, FoldedDocument {
  readonly [FOLDED]: ByteSpan;
  readonly #source: Source;
  readonly #index: number;
  #parts: RecordParts | undefined;

  constructor(
    source: Source,
    index: number,
    folded: ByteSpan,
    readonly labels: readonly string[] | undefined,
    readonly copied: ByteSpan | undefined,
  ) {
    this.#source = source;
    this.#index = index;
    this[FOLDED] = folded;
  }

  #parse(): RecordParts {
    const { block, needs } = this.#source;
    this.#parts ??= parseRecord(decoderOf(block.records, block.file)(this.#index), block.schema, needs);
    return this.#parts;
  }

  get text(): string {
    return this.#parse().text;
  }

  get id(): string {
    return this.#parse().id || String(this.#source.block.firstRow + this.#index);
  }

  get own(): OwnColumns | undefined {
    const { block, needs } = this.#source;
    return needs.own ? (this.#parse().own ?? impliedColumns(this, block.layout)) : undefined;
  }

  get file(): string {
    return this.#source.block.file;
  }

  get line(): number {
    const { firstLine, spans } = this.#source.block.records;
    return firstLine + spans[3 * this.#index + 2];
  }
}

/** The first record may begin in an earlier chunk, and a character with it. */
function areUtf8(records: Records): boolean {
  const { bytes, spans } = records;
  const others = spans.length > 3 ? bytes.subarray(spans[3], spans.at(-2)) : new Uint8Array();
  return isUtf8(bytesAt(records, 0)) && isUtf8(others);
}

/** A JSON object without its closing brace, unless it began in an earlier chunk. */
function openObject({ bytes, spans }: Records, index: number): ByteSpan | undefined {
  const start = spans[3 * index];
  let end = spans[3 * index + 1] - 1;
  while (bytes[end - 1] === SPACE || bytes[end - 1] === TAB) end--;
  return start < 0 ? undefined : { bytes, start, end };
}

/** Whether a table's cells can be repeated as they lie, in an output with these columns. */
function fitsStyle({ schema }: ByteBlock, style: CopyStyle | undefined): boolean {
  if (style?.format !== 'table' || schema.format !== 'table') return false;
  const { names, dialect } = schema;
  const hasSameNames = names.length === style.names.length && names.every((name, at) => name === style.names[at]);
  return hasSameNames && dialect?.delimiter === style.delimiter;
}

/** The records that the readers must parse: those that the kernel declined, and the first with each label. */
function recordsToParse(results: Int32Array): number[] {
  const indices: number[] = [];
  const isMet: boolean[] = [];
  for (let at = 0; at < results.length; at += 3) {
    const label = results[at];
    if (label === DECLINED || !isMet[label]) indices.push(at / 3);
    if (label !== DECLINED) isMet[label] = true;
  }
  return indices;
}

/** The kernel's records among those that were parsed. */
class ReadBlock implements FoldedBlock<ParsedRow> {
  readonly length: number;
  readonly texts: Uint8Array;
  readonly records: Int32Array;
  readonly labels: ParsedRow['labels'][] = [];
  /**
   * False if the first row with some label could not be read, or is more than its labels. The others with that label are
   * then the readers' business too.
   */
  readonly isSound: boolean = true;
  readonly #source: Source;
  readonly #copies: Uint8Array | undefined;
  readonly #parsed = new Map<number, ParsedRow>();

  /** `rows` are what the readers made of the records at `indices`. */
  constructor(source: Source, read: ReadRecords, indices: readonly number[], rows: readonly ParsedRow[]) {
    const { firstLine, spans } = source.block.records;
    this.length = read.results.length / 3;
    this.texts = read.texts;
    this.records = read.results;
    this.#source = source;
    this.#copies = source.copiesJson ? undefined : read.copies;
    let next = 0;
    for (const index of indices) {
      // The readers may have left a record out. No two records start on one line.
      const row = rows[next]?.line === firstLine + spans[3 * index + 2] ? rows[next++] : undefined;
      const label = read.results[3 * index];
      if (row !== undefined) this.#parsed.set(index, row);
      if (label === DECLINED) continue;
      this.labels[label] = row?.labels;
      if (row === undefined || row.isBad || row.unjudged !== undefined) this.isSound = false;
    }
  }

  rowAt(index: number): ParsedRow | undefined {
    const { records } = this;
    const at = 3 * index;
    if (records[at] === DECLINED) return this.#parsed.get(index);
    const folded = { bytes: this.texts, start: index === 0 ? 0 : records[at - 2], end: records[at + 1] };
    return new FoldedRow(this.#source, index, folded, this.labels[records[at]], this.#copiedAt(index));
  }

  #copiedAt(index: number): ByteSpan | undefined {
    const bytes = this.#copies;
    if (bytes === undefined) return openObject(this.#source.block.records, index);
    const start = index === 0 ? 0 : this.records[3 * index - 1];
    const end = this.records[3 * index + 2];
    return end > start ? { bytes, start, end } : undefined;
  }
}

export function rowsOf(block: FoldedBlock<ParsedRow>): ParsedRow[] {
  const rows: ParsedRow[] = [];
  for (let index = 0; index < block.length; index++) {
    const row = block.rowAt(index);
    if (row !== undefined) rows.push(row);
  }
  return rows;
}

/** Gives the rows of `parseBlock`, for a job that works on folded text. */
export class FastReader {
  readonly #options: ParseOptions;
  readonly #style: CopyStyle | undefined;
  #kernel: RecordsKernel | undefined;

  /** With a `style`, rows bring the bytes that an output in that style repeats. */
  constructor(options: ParseOptions, style?: CopyStyle) {
    this.#options = options;
    this.#style = style;
  }

  /** It gives nothing for a block that the kernel cannot read. The rows hold good until the next call. */
  async read(block: Block): Promise<{ folded: FoldedBlock<ParsedRow>; warnings: ParseWarnings } | undefined> {
    if (block.kind !== 'bytes') return undefined;
    const { records, schema } = block;
    const { needs } = this.#options;
    const count = records.spans.length / 3;
    const jsonStyle = this.#style?.format === 'json' && schema.format === 'json' ? this.#style : undefined;
    const shape = shapeOf(schema, needs, jsonStyle?.addedKeys ?? []);
    const isTooLarge = records.lead.length + records.bytes.length > LARGEST_BLOCK;
    if (shape === undefined || count === 0 || isTooLarge || !areUtf8(records)) return undefined;

    this.#kernel ??= new RecordsKernel();
    const read = this.#kernel.read(records, shape, fitsStyle(block, this.#style));
    const only = recordsToParse(read.results);
    const { entries, warnings } = await parseBlock(block, { ...this.#options, only });
    const folded = new ReadBlock({ block, needs, copiesJson: jsonStyle !== undefined }, read, only, entries);
    return folded.isSound ? { folded, warnings } : undefined;
  }
}
