import { openAsBlob } from 'node:fs';
import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { decodeStream } from '../../formats/bytes/encodings.js';
import { joinBytes } from '../../formats/bytes/join-bytes.js';
import { withUsualLineEnds } from '../../formats/bytes/line-ends.js';
import type { Lookahead } from '../../formats/bytes/lookahead.js';
import { RECORD_LIMIT } from '../../formats/bytes/records.js';
import { sniffDocument, sniffFormat } from '../../formats/detect/sniff.js';
import { DOCUMENT_LIMITS } from '../../formats/document-limits.js';
import type { Format } from '../../formats/options.js';
import type { Batch, RawDocument } from '../../formats/pipeline/blocks.js';
import { type InputRequest, patienceOf, textBatches } from '../../formats/pipeline/text-batches.js';
import { jsonBatches, rowBatches, sheetBatches, sheetRows } from '../../formats/pipeline/whole-batches.js';
import type { Opened } from './bytes.js';
import type { Input } from './inputs.js';

const WHOLE_FILE_LIMIT = {
  most: 2 ** 29,
  what: 'bytes in a workbook, or in a Parquet file that is piped or gzipped',
  remedy: 'Name a Parquet file by its path, or save the data as CSV.',
} as const;

async function readWhole(bytes: Lookahead, file: string, limit: Parameters<typeof pastLimit>[0]): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const part of bytes) {
    length += part.length;
    if (length > limit.most) throw locate(pastLimit(limit), { file });
    parts.push(part);
  }
  return joinBytes(parts);
}

/** Parquet keeps its index at the end, so only a plain file can be read a part at a time. */
async function* parquetRecords(
  input: Input,
  { bytes, isPacked }: Opened,
  file: string,
): AsyncIterable<{ json: string; line: number }[]> {
  const { readParquet } = await import('../../formats/parquet/parquet.js');
  const isSeekable = input.size !== undefined && !isPacked;
  const blob = isSeekable
    ? await openAsBlob(input.path)
    : new Blob([(await readWhole(bytes, file, WHOLE_FILE_LIMIT)) as BlobPart]);
  const source = {
    byteLength: input.size && isSeekable ? input.size : blob.size,
    slice: (start: number, end?: number) => blob.slice(start, end).arrayBuffer(),
  };
  let line = 0;
  for await (const rows of readParquet(source, file)) yield rows.map((json) => ({ json, line: ++line }));
}

/** The format that was named, else the one that the file's place, ending or first bytes show. */
export function formatOf(
  input: Input,
  bytes: Lookahead,
  { file, settings, needs }: Pick<InputRequest, 'file' | 'settings' | 'needs'>,
): Promise<Format | undefined> | Format {
  if (settings.format !== undefined) return settings.format;
  if (input.within === undefined) return sniffFormat(file, bytes, patienceOf(needs));
  return input.within === 'maildir' ? 'mail' : sniffDocument(file, bytes);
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
    case 'json': {
      const { splitJsonArray } = await import('../../formats/json/array.js');
      return yield* jsonBatches(splitJsonArray(decodeStream(bytes, file, encoding), file), reading);
    }
    case 'parquet':
      return yield* jsonBatches(parquetRecords(input, opened, file), reading);
    case 'xlsx':
      return yield* sheetBatches(await sheetRows(await readWhole(bytes, file, WHOLE_FILE_LIMIT), reading), reading);
    case 'xml': {
      const { readXml } = await import('../../formats/xml/xml.js');
      return yield* rowBatches(readXml(decodeStream(bytes, file, encoding), file, reading.request), false);
    }
    case 'pdf':
    case 'docx':
      throw new BagwiseError('bad-input', 'this format is not read. Export its text first.', { file });
    case 'reuters': {
      const { readReuters } = await import('../../formats/xml/reuters.js');
      return yield* rowBatches(readReuters(bytes, file, settings.split), true);
    }
    default:
      return yield* textBatches(bytes, format, reading);
  }
}
