import { isUtf8 } from 'node:buffer';
import type { Document } from '../../base/documents.js';
import { BagwiseError, locate, type Place } from '../../base/errors.js';
import { impliedColumns } from '../answers/own-columns.js';
import { badEncoding, decodeWhole } from '../bytes/encodings.js';
import { bytesAt, type Records } from '../bytes/records.js';
import type { Block, RawDocument } from './blocks.js';
import { type Plan, parseRecord, salvage } from './record-schemas.js';
import type { Entry, Needs, OwnColumns } from './rows.js';

export interface ParseOptions {
  readonly needs: Needs;
  readonly skipBadRows: boolean;
}

/** What parsing a block met that the user should hear of. */
export interface Remarks {
  skipped?: { count: number; first: string };
  /** Rows with text in unnamed columns, and the columns that would keep all of their text. */
  spilled?: { count: number; first: Place; columns: number[] };
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * Decodes records one by one: a single character above U+00FF would make a whole block's string two bytes wide, and
 * every later step slower.
 */
export function decoderOf(records: Records, file: string): (index: number) => string {
  const { spans, firstLine } = records;
  const buffer = asBuffer(records.bytes);
  const firstWhole = spans[0] < 0 ? 3 : 0;
  const isValid = firstWhole < spans.length && isUtf8(buffer.subarray(spans[firstWhole], spans.at(-2)));
  return (index) => {
    const at = 3 * index;
    if (isValid && at >= firstWhole) return buffer.toString('utf8', spans[at], spans[at + 1]);
    const bytes = asBuffer(bytesAt(records, at));
    const text = bytes.toString();
    if (isUtf8(bytes)) return text;
    const linesBefore = text.split('\ufffd', 1)[0].split('\n').length - 1;
    throw badEncoding('utf-8', { file, line: firstLine + spans[at + 2] + linesBefore });
  };
}

async function parseDocument({ format, bytes, file, encoding }: RawDocument): Promise<Document> {
  if (format === 'mail') return (await import('../mail/mail.js')).parseMail(bytes);
  const text = await decodeWhole(bytes, file, encoding);
  return { text: format === 'html' ? (await import('../xml/html.js')).htmlToText(text) : text };
}

/** Turns blocks into rows, and keeps what it met on the way. */
class BlockParser {
  readonly entries: Entry[] = [];
  readonly remarks: Remarks = {};

  constructor(
    private readonly block: Block,
    private readonly options: ParseOptions,
  ) {}

  async parse(): Promise<void> {
    const { block } = this;
    const labels = block.label === undefined ? undefined : [block.label];
    if (block.kind === 'rows') {
      for (const row of block.rows) this.entries.push(labels === undefined ? row : { ...row, labels });
    } else if (block.kind === 'documents') {
      for (const document of block.documents) await this.addDocument(document);
    } else if (block.kind === 'records') {
      for (const [index, record] of block.records.entries())
        this.addRecord(record, block.plan, index, block.lines[index], labels);
    } else {
      const { spans, firstLine } = block.records;
      const textAt = decoderOf(block.records, block.file);
      for (let index = 0; 3 * index < spans.length; index++) {
        this.addRecord(textAt(index), block.plan, index, firstLine + spans[3 * index + 2], labels);
      }
    }
  }

  private addRecord(
    record: string | readonly string[],
    plan: Plan,
    index: number,
    line: number,
    given: string[] | undefined,
  ): void {
    const { file, firstRow } = this.block;
    const { needs } = this.options;
    try {
      const { id, text, labels, fields, own, spill } = parseRecord(record, plan, needs);
      this.entries.push({
        id: id || String(firstRow + index),
        text,
        labels: given ?? labels,
        fields,
        file,
        line,
        own: needs.own ? own : undefined,
      });
      if (spill?.length && plan.format === 'table') {
        this.remarks.spilled ??= { count: 0, first: { file, line }, columns: [] };
        this.remarks.spilled.count++;
        this.remarks.spilled.columns = [...new Set([...plan.text, ...this.remarks.spilled.columns, ...spill])];
      }
    } catch (error) {
      this.skip(locate(error, { file, line }), String(firstRow + index), () => salvage(record, plan));
    }
  }

  private async addDocument(document: RawDocument): Promise<void> {
    const { file, line, label } = document;
    const id = line === undefined ? file : `${file}:${line}`;
    try {
      const { text, fields } = await parseDocument(document);
      const labels = label === undefined ? undefined : [label];
      this.entries.push({ id, text, labels, fields: this.options.needs.fields ? fields : undefined, file, line });
    } catch (error) {
      this.skip(locate(error, { file, line }), id, () => undefined);
    }
  }

  private skip(error: unknown, id: string, ownOf: () => OwnColumns | undefined): void {
    if (!this.options.skipBadRows || !(error instanceof BagwiseError) || error.code !== 'bad-row') throw error;
    this.remarks.skipped ??= { count: 0, first: error.message };
    this.remarks.skipped.count++;
    const { file, line } = error;
    if (this.options.needs.everyRow)
      this.entries.push({ id, text: '', labels: undefined, file, line, own: ownOf(), isBad: true });
  }
}

export async function parseBlock(block: Block, options: ParseOptions): Promise<{ entries: Entry[]; remarks: Remarks }> {
  const parser = new BlockParser(block, options);
  await parser.parse();
  const { entries, remarks } = parser;
  if (!options.needs.own) return { entries, remarks };
  const withOwn = (entry: Entry): Entry => (entry.own ? entry : { ...entry, own: impliedColumns(entry, block.layout) });
  return { entries: entries.map(withOwn), remarks };
}
