import { indices } from '../../base/arrays.js';
import { type Document, keptOf, type Row } from '../../base/documents.js';
import { BagwiseError, locate, templateOf } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import { impliedColumns } from '../answers/own-columns.js';
import { badEncoding, decodeWhole } from '../bytes/encodings.js';
import { bytesAt, type Records } from '../bytes/records.js';
import { type LabelsMet, relabelRows } from '../labels/block-labels.js';
import type { Block, RawDocument } from './blocks.js';
import { parseRecord, type RecordSchema, salvage } from './record-schemas.js';
import type { Needs, OwnColumns, ParsedRow } from './rows.js';

export interface ParseOptions {
  readonly needs: Needs;
  readonly skipBadRows: boolean;
  /** Of a block of bytes, the records to parse, in order, if not all. */
  readonly only?: readonly number[];
}

/** What parsing a block met that the user should hear of. */
export interface ParseWarnings {
  skipped?: { count: number; first: string };
  /** Rows that their annotator did not accept. */
  rejected?: number;
  labels?: readonly LabelsMet[];
}

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * Decodes records one by one: a single character above U+00FF would make a whole block's string two bytes wide, and
 * every later step slower.
 */
export function decoderOf(records: Records, file: string): (index: number) => string {
  const { spans, firstLine } = records;
  return (index) => {
    const bytes = bytesAt(records, 3 * index);
    try {
      return utf8.decode(bytes);
    } catch {
      const linesBefore = new TextDecoder().decode(bytes).split('\ufffd', 1)[0].split('\n').length - 1;
      throw badEncoding('utf-8', { file, line: firstLine + spans[3 * index + 2] + linesBefore });
    }
  };
}

async function parseDocument({ format, bytes, file, encoding, problem }: RawDocument): Promise<Document> {
  if (problem !== undefined) throw new BagwiseError('bad-row', problem);
  if (format === 'mail') return (await import('../mail/mail.js')).parseMail(bytes);
  if (format === 'html') return { text: await (await import('../xml/html.js')).readHtml(bytes, file, encoding) };
  return { text: await decodeWhole(bytes, file, encoding) };
}

/** Turns blocks into rows, and keeps what it met on the way. */
class BlockParser {
  readonly entries: ParsedRow[] = [];
  readonly warnings: ParseWarnings = {};

  constructor(
    private readonly block: Block,
    private readonly options: ParseOptions,
  ) {}

  async parse(): Promise<void> {
    const { block } = this;
    const labels = block.label === undefined ? undefined : [block.label];
    if (block.kind === 'rows') {
      for (const row of block.rows)
        this.entries.push({ ...row, labels: labels ?? row.labels, kept: row.kept ?? this.keptOf(row) });
    } else if (block.kind === 'documents') {
      for (const document of block.documents) await this.addDocument(document);
    } else if (block.kind === 'records') {
      for (const [index, record] of block.records.entries())
        this.addRecord(record, block.schema, index, block.lines[index], labels);
    } else {
      const { spans, firstLine } = block.records;
      const textAt = decoderOf(block.records, block.file);
      for (const index of this.options.only ?? indices(spans.length / 3)) {
        this.addRecord(textAt(index), block.schema, index, firstLine + spans[3 * index + 2], labels);
      }
    }
  }

  private addRecord(
    record: string | readonly string[],
    schema: RecordSchema,
    index: number,
    line: number,
    given: string[] | undefined,
  ): void {
    const { file, firstRow } = this.block;
    const { needs } = this.options;
    try {
      const { id, text, labels, unjudged, empty, fields, kept, own, isRejected } = parseRecord(record, schema, needs);
      if (isRejected && needs.labels !== 'unused' && given === undefined && !needs.own) {
        this.warnings.rejected = (this.warnings.rejected ?? 0) + 1;
        return;
      }
      this.entries.push({
        id: id || String(firstRow + index),
        text,
        labels: given ?? labels,
        unjudged,
        empty,
        fields,
        kept,
        file,
        line,
        own: needs.own ? own : undefined,
      });
    } catch (error) {
      this.skip(locate(error, { file, line }), String(firstRow + index), () => salvage(record, schema));
    }
  }

  private async addDocument(document: RawDocument): Promise<void> {
    const { file, line, label } = document;
    const id = line === undefined ? file : `${file}:${line}`;
    try {
      const { text, fields } = await parseDocument(document);
      const labels = label === undefined ? undefined : [label];
      const row = { id, text, labels, fields, file, line };
      this.entries.push({ ...row, fields: this.options.needs.fields ? fields : undefined, kept: this.keptOf(row) });
    } catch (error) {
      this.skip(locate(error, { file, line }), id, () => undefined);
    }
  }

  /** A format without columns has a row's id and fields to keep. */
  private keptOf({ id, text, fields }: Row): Row['kept'] {
    const { keep } = this.options.needs;
    return keep?.length ? keptOf({ text, fields: { id, ...fields } }, keep) : undefined;
  }

  private skip(error: unknown, id: string, ownOf: () => OwnColumns | undefined): void {
    if (!(error instanceof BagwiseError) || error.code !== 'bad-row') throw error;
    if (!this.options.skipBadRows) {
      throw new BagwiseError(
        'bad-row',
        `${error.problem} To leave such rows out, pass ${option('skipBadRows')}.`,
        error,
      );
    }
    this.warnings.skipped ??= { count: 0, first: templateOf(error) };
    this.warnings.skipped.count++;
    const { file, line } = error;
    if (this.options.needs.everyRow)
      this.entries.push({ id, text: '', labels: undefined, file, line, own: ownOf(), isBad: true });
  }
}

export async function parseBlock(
  block: Block,
  options: ParseOptions,
): Promise<{ entries: ParsedRow[]; warnings: ParseWarnings }> {
  const parser = new BlockParser(block, options);
  await parser.parse();
  const { entries, warnings } = parser;
  const readsLabels = options.needs.labels !== 'unused' && options.needs.rawNames === undefined;
  if (readsLabels) warnings.labels = [relabelRows(entries, block)];
  if (!options.needs.own) return { entries, warnings };
  const withOwn = (entry: ParsedRow): ParsedRow =>
    entry.own ? entry : { ...entry, own: impliedColumns(entry, block.layout) };
  return { entries: entries.map(withOwn), warnings };
}

/** A block's texts and labels, for a look at the data. What is wrong with them is left for the reading proper to report. */
export async function readableRows(block: Block): Promise<Awaited<ReturnType<typeof parseBlock>> | undefined> {
  try {
    return await parseBlock(block, { needs: { labels: 'optional', fields: false }, skipBadRows: true });
  } catch (error) {
    if (error instanceof BagwiseError) return undefined;
    throw error;
  }
}
