// The fast path from a block of JSON Lines, CSV, TSV, fastText or plain lines to rows whose text is bytes, not a string.
// The readers in formats/ remain the specification. They parse each record that the kernel declines, the first record
// of a block with each label, and any record of which a job asks more than its labels and folded text.
import { isUtf8 } from 'node:buffer';
import type { ByteSpan } from '../../base/documents.js';
import { impliedColumns } from '../../formats/answers/own-columns.js';
import type { CopiedRow, CopyStyle } from '../../formats/answers/writers.js';
import { bytesAt, type Records } from '../../formats/bytes/records.js';
import type { Block } from '../../formats/pipeline/blocks.js';
import { decoderOf, type ParseOptions, parseBlock } from '../../formats/pipeline/parse-block.js';
import { parseRecord } from '../../formats/pipeline/record-schemas.js';
import type { Needs, OwnColumns, ParsedRow, RecordParts } from '../../formats/pipeline/rows.js';
import { FOLDED, type FoldedDocument } from '../../text/vocabulary/bag.js';
import { DECLINED, type ReadRecords, RecordsKernel } from './records-kernel.js';
import { shapeOf } from './shapes.js';

type ByteBlock = Extract<Block, { kind: 'bytes' }>;

interface Source {
  readonly block: ByteBlock;
  readonly needs: Needs;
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

/**
 * Puts the kernel's rows among those that were parsed. It gives nothing if the first row with some label could not be
 * read, or is more than its labels, since the others with that label are then the readers' business too.
 */
function allRows(
  source: Source,
  read: ReadRecords,
  parsed: readonly ParsedRow[],
  copiesJson: boolean,
): ParsedRow[] | undefined {
  const { records } = source.block;
  const { results, texts, copies } = read;
  const rows: ParsedRow[] = [];
  const firstWith: ParsedRow[] = [];
  for (let at = 0, next = 0, textStart = 0, copyStart = 0; at < results.length; at += 3) {
    const label = results[at];
    const textEnd = results[at + 1];
    const copyEnd = results[at + 2];
    const first = label === DECLINED ? undefined : firstWith[label];
    if (first !== undefined) {
      const cells = copyEnd > copyStart ? { bytes: copies, start: copyStart, end: copyEnd } : undefined;
      const folded = { bytes: texts, start: textStart, end: textEnd };
      rows.push(new FoldedRow(source, at / 3, folded, first.labels, copiesJson ? openObject(records, at / 3) : cells));
    } else {
      // The readers may have left a record out. No two records start on one line.
      const row = parsed[next]?.line === records.firstLine + records.spans[at + 2] ? parsed[next++] : undefined;
      if (row !== undefined) rows.push(row);
      if (label !== DECLINED) {
        if (row === undefined || row.isBad || row.unjudged !== undefined) return undefined;
        firstWith[label] = row;
      }
    }
    textStart = textEnd;
    copyStart = copyEnd;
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
  async read(block: Block): Promise<Awaited<ReturnType<typeof parseBlock>> | undefined> {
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
    const { entries, warnings } = await parseBlock(block, { ...this.#options, only: recordsToParse(read.results) });
    const rows = allRows({ block, needs }, read, entries, jsonStyle !== undefined);
    return rows && { entries: rows, warnings };
  }
}
