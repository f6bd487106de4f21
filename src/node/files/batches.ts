import { BagwiseError, locate } from '../../base/errors.js';
import { cleanLabel } from '../../base/labels.js';
import { quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { decodeStream, toUtf8 } from '../../formats/bytes/encodings.js';
import { withUsualLineEnds } from '../../formats/bytes/line-ends.js';
import type { Lookahead } from '../../formats/bytes/lookahead.js';
import { cutRecords, RECORD_LIMIT } from '../../formats/bytes/records.js';
import { formatByEnding } from '../../formats/detect/endings.js';
import { sniffDocument, sniffFormat } from '../../formats/detect/sniff.js';
import { DOCUMENT_LIMITS } from '../../formats/document-limits.js';
import { type PathColumns, withColumns } from '../../formats/json/path-columns.js';
import type { Format } from '../../formats/options.js';
import type { Batch, RawDocument } from '../../formats/pipeline/blocks.js';
import { decoderOf } from '../../formats/pipeline/parse-block.js';
import { type InputRequest, patienceOf, textBatches } from '../../formats/pipeline/text-batches.js';
import { type JsonRecord, jsonBatches, rowBatches } from '../../formats/pipeline/whole-batches.js';
import { type Opened, randomAccessOf, readWhole } from './bytes.js';
import type { Input } from './input.js';

async function* parquetBatches(input: Input, opened: Opened, reading: InputRequest): AsyncIterable<Batch> {
  const { ParquetFile } = await import('../../formats/parquet/parquet.js');
  const parquet = await ParquetFile.open(await randomAccessOf(input, opened), reading.file);
  async function* records(): AsyncIterable<JsonRecord[]> {
    let line = 0;
    for await (const rows of parquet.rows()) yield rows.map((json) => ({ json, line: ++line }));
  }
  for await (const batch of batchesWithColumns(records(), input, reading)) {
    // In a row, bytes are Base64, which would pass for text.
    const texts: readonly unknown[] = 'schema' in batch && 'text' in batch.schema ? batch.schema.text : [];
    const binary = parquet.binaryColumns.find((name) => texts.includes(name));
    if (binary === undefined) yield batch;
    else {
      const problem = `the column ${quoted(binary)} holds bytes that are not UTF-8 text.`;
      throw new BagwiseError('bad-encoding', `${problem} Choose another with ${option('textColumn')}.`, reading);
    }
  }
}

/** Batches of JSON objects, each with the columns of the partition that its file is in. */
function batchesWithColumns(
  parts: AsyncIterable<readonly JsonRecord[]>,
  { columns }: Input,
  reading: InputRequest,
): AsyncIterable<Batch> {
  if (columns === undefined) return jsonBatches(parts, reading);
  async function* widened(added: PathColumns): AsyncIterable<JsonRecord[]> {
    for await (const part of parts) yield part.map((record) => ({ ...record, json: withColumns(record.json, added) }));
  }
  return jsonBatches(widened(columns), reading);
}

/** JSON Lines that are decoded here, and not on the threads, so that they can be given further columns. */
async function* decodedLines(bytes: Lookahead, { file, settings }: InputRequest): AsyncIterable<JsonRecord[]> {
  const { utf8 } = await toUtf8(bytes, file, settings.encoding);
  for await (const records of cutRecords(utf8, file, {})) {
    const textAt = decoderOf(records, file);
    yield Array.from({ length: records.spans.length / 3 }, (_, at) => ({
      json: textAt(at),
      line: records.firstLine + records.spans[3 * at + 2],
    }));
  }
}

/** JSON Lines whose rows may be lists, such as spaCy's `["text", {"cats": …}]`, as objects. */
async function* objectLines(bytes: Lookahead, reading: InputRequest): AsyncIterable<JsonRecord[]> {
  const { elementReader } = await import('../../formats/json/layouts.js');
  let rowsOf: ((json: string) => string[]) | undefined;
  for await (const records of decodedLines(bytes, reading)) {
    yield records.flatMap(({ json, line }) => {
      rowsOf ??= elementReader(json, reading.settings);
      return rowsOf(json).map((row) => ({ json: row, line }));
    });
  }
}

async function startsWithList(bytes: Lookahead): Promise<boolean> {
  return /^\[["\d]/.test(new TextDecoder().decode(await bytes.peek(5)));
}

/** A CSV file's rows cannot be given further columns, but a folder `label=pos` can label them all. */
export function labelInPath({ path, columns }: Input): string | undefined {
  const value = columns?.find(([name]) => name === 'label')?.[1];
  return value && ['csv', 'tsv', 'xlsx'].includes(formatByEnding(path) ?? '') ? cleanLabel(value) : undefined;
}

/** A file whose text must be taken out first. One that does not give any is a bad row. */
async function extracted(text: () => Promise<string>, file: string, label: string | undefined): Promise<RawDocument> {
  const document = { format: 'text', file, label, encoding: undefined } as const;
  try {
    return { ...document, bytes: new TextEncoder().encode(await text()) };
  } catch (error) {
    if (!(error instanceof BagwiseError) || error.code !== 'bad-row') throw locate(error, { file });
    return { ...document, bytes: new Uint8Array(), problem: error.problem };
  }
}

/** Workbooks and Word documents start with the same bytes, so only their parts tell them apart. */
async function* officeContents(
  input: Input,
  opened: Opened,
  format: 'xlsx' | 'docx',
  reading: InputRequest,
): AsyncIterable<Batch | RawDocument> {
  const { checkWorkbookStart, OfficePackage } = await import('../../formats/office/package.js');
  if (format === 'xlsx') checkWorkbookStart(await opened.bytes.peek(4), reading.file);
  const bytes = await randomAccessOf(input, opened);
  const { membersOf } = await import('./packed/zip.js');
  const opening = membersOf(bytes).then((members) => new OfficePackage(members));
  const isWord = await opening.then((parts) => parts.has('word/document.xml')).catch(() => false);
  if (format === 'docx' || isWord) {
    const { wordText } = await import('../../formats/office/docx.js');
    return yield await extracted(() => wordText(opening), reading.file, input.label);
  }
  const { workbookBatches } = await import('../../formats/workbook/batches.js');
  yield* workbookBatches(opening, reading);
}

/** The format that was named, else the one that the file's place, ending or first bytes show. */
export function formatOf(
  input: Input,
  bytes: Lookahead,
  { file, settings, needs }: Pick<InputRequest, 'file' | 'settings' | 'needs'>,
): Promise<Format | undefined> | Format {
  if (settings.format !== undefined) return settings.format;
  if (input.format !== undefined) return input.format;
  return input.isDocument ? sniffDocument(file, bytes) : sniffFormat(file, bytes, patienceOf(needs));
}

/** What one input holds: batches of records, or single documents that the caller gathers into batches. */
export async function* contentsOf(
  input: Input,
  opened: Opened,
  format: Format | undefined,
  reading: InputRequest,
): AsyncIterable<Batch | RawDocument> {
  const { bytes } = opened;
  const { file, settings } = reading;
  const { encoding } = settings;
  const { label } = input;
  const mail = async (): Promise<Lookahead> =>
    withUsualLineEnds(bytes, await bytes.peek(2048, patienceOf(reading.needs)));
  switch (format) {
    case 'text':
    case 'html':
      return yield { format, bytes: await readWhole(bytes, file, RECORD_LIMIT), file, label, encoding };
    case 'mail':
      return yield { format, bytes: await readWhole(await mail(), file, DOCUMENT_LIMITS.mail), file, label, encoding };
    case 'mbox': {
      const { splitMbox } = await import('../../formats/mail/mbox.js');
      for await (const { raw, line } of splitMbox(await mail(), file))
        yield { format: 'mail', bytes: raw, file, line, label, encoding };
      return;
    }
    case 'json':
    case 'intents': {
      const { jsonRecords } = await import('../../formats/json/layouts.js');
      const records = jsonRecords(decodeStream(bytes, file, encoding), file, settings, format === 'intents');
      return yield* batchesWithColumns(records, input, reading);
    }
    case 'parquet':
      return yield* parquetBatches(input, opened, reading);
    case 'xlsx':
    case 'docx':
      return yield* officeContents(input, opened, format, reading);
    case 'xml': {
      const { readXml } = await import('../../formats/xml/xml.js');
      const { declaredEncoding } = await import('../../formats/xml/declaration.js');
      const text = decodeStream(bytes, file, encoding ?? (await declaredEncoding(await bytes.peek(1024))));
      return yield* rowBatches(readXml(text, file, reading.request, reading), false);
    }
    case 'pdf': {
      const { pdfText } = await import('./packed/pdf.js');
      return yield await extracted(async () => pdfText(await readWhole(bytes, file, DOCUMENT_LIMITS.pdf)), file, label);
    }
    case 'reuters': {
      const { readReuters } = await import('../../formats/xml/reuters.js');
      return yield* rowBatches(readReuters(bytes, file, settings.split), true);
    }
    default:
      if (format === 'jsonl' && (await startsWithList(bytes)))
        return yield* batchesWithColumns(objectLines(bytes, reading), input, reading);
      if (format === 'jsonl' && input.columns)
        return yield* batchesWithColumns(decodedLines(bytes, reading), input, reading);
      return yield* textBatches(bytes, format, reading);
  }
}
