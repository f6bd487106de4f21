import { type Controls, inform } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { toUtf8 } from '../bytes/encodings.js';
import { endsLinesWithReturn, withUsualLineEnds } from '../bytes/line-ends.js';
import type { Lookahead } from '../bytes/lookahead.js';
import { cutRecords, RECORD_LIMIT, type Records } from '../bytes/records.js';
import { type ColumnRequest, UnclearColumns } from '../detect/columns.js';
import type { Head } from '../detect/head.js';
import { detectLineSchema, type LineFormat, sniffLines } from '../detect/line-formats.js';
import type { ReadSettings } from '../options.js';
import type { Batch } from './blocks.js';
import type { Needs } from './rows.js';

/** One input, and what is wanted of it. */
export interface InputRequest extends Controls {
  readonly file: string;
  readonly settings: ReadSettings;
  readonly needs: Needs;
  readonly request: ColumnRequest;
  /** Whether all its rows get their label from `--as`. */
  readonly isLabelled: boolean;
}

const HEAD_BYTES = 2 ** 20;
const LINE_FEED = 0x0a;
const MODEL_MARK = '\x89BAGWISE';

/** A job that learns waits for a full head. One that answers starts on what a quiet pipe has said so far. */
export const patienceOf = ({ labels }: Needs): number | undefined => (labels === 'required' ? undefined : 50);

/** The head holds at least one whole line, however long, unless the stream has none. */
async function headOf(utf8: Lookahead, file: string, patienceMs?: number): Promise<Head> {
  for (let length = HEAD_BYTES; ; ) {
    const bytes = await utf8.peek(length, patienceMs);
    const isAll = utf8.isAll(bytes);
    if (isAll || bytes.includes(LINE_FEED) || endsLinesWithReturn(bytes)) return { file, bytes, isAll };
    if (bytes.length < length) await utf8.grow();
    else if (length <= RECORD_LIMIT.most) length = Math.min(2 * length, RECORD_LIMIT.most + '\r\n'.length);
    else throw locate(pastLimit(RECORD_LIMIT), { file, line: 1 });
  }
}

function refuseBinary({ bytes, file }: Head): void {
  const start = bytes.subarray(0, 256);
  if (String.fromCharCode(...start.subarray(0, MODEL_MARK.length)) === MODEL_MARK) {
    const remedy = 'Name a file of texts here. To set two models side by side, use `bagwise compare`.';
    throw new BagwiseError('bad-input', `this is a model, where data is expected. ${remedy}`, { file });
  }
  if (8 * start.filter((byte) => byte === 0).length <= start.length) return;
  const remedy = `If it is UTF-16 without a byte-order mark, pass ${option('encoding', 'utf-16le')}; otherwise check ${option('format')}.`;
  throw new BagwiseError('bad-encoding', `this is not UTF-8 text. ${remedy}`, { file, line: 1 });
}

/** A text file as UTF-8 with line feeds, whatever it was saved with. */
async function openText(
  bytes: Lookahead,
  file: string,
  encoding: string | undefined,
  patienceMs?: number,
): Promise<{ text: Lookahead; hadMark: boolean }> {
  const { utf8, hadMark } = await toUtf8(bytes, file, encoding);
  const head = await headOf(utf8, file, patienceMs);
  refuseBinary(head);
  return { text: withUsualLineEnds(utf8, head.bytes), hadMark };
}

/** The records that start after a line. */
function recordsAfter(line: number, records: Records): Records {
  let at = 0;
  while (at < records.spans.length && records.firstLine + records.spans[at + 2] <= line) at += 3;
  return at === 0 ? records : { ...records, spans: records.spans.slice(at) };
}

async function schema(
  text: Lookahead,
  named: LineFormat | undefined,
  reading: InputRequest,
): Promise<ReturnType<typeof detectLineSchema>> {
  const { file, settings, needs, request, isLabelled } = reading;
  for (;;) {
    const head = await headOf(text, file, patienceOf(needs));
    const format = named ?? sniffLines(head, settings, request, isLabelled);
    const namesColumns = (settings.textColumn ?? (isLabelled ? undefined : settings.labelColumn)) !== undefined;
    if (
      named === undefined &&
      format === 'lines' &&
      namesColumns &&
      needs.labels !== 'named' &&
      needs.rawNames === undefined &&
      head.bytes.length > 0
    ) {
      const remedy = `Pass ${option('format', 'csv')} if it is a table, or ${option('format', 'lines')} if each line is a text.`;
      throw new BagwiseError('bad-input', `a column is named, but this does not look like a table. ${remedy}`, {
        file,
      });
    }
    try {
      return detectLineSchema(head, format, settings, request);
    } catch (error) {
      // More rows of a pipe may settle what its first ones could not.
      if (!(error instanceof UnclearColumns) || head.isAll || head.bytes.length >= HEAD_BYTES)
        throw locate(error, { file });
      await text.grow();
    }
  }
}

/** Cuts JSON Lines, CSV, TSV, fastText or plain lines into batches that are still to be parsed. */
export async function* textBatches(
  bytes: Lookahead,
  format: LineFormat | undefined,
  reading: InputRequest,
): AsyncIterable<Batch> {
  const { file, settings, needs, isLabelled } = reading;
  const { text, hadMark } = await openText(bytes, file, settings.encoding, patienceOf(needs));
  const planned = await schema(text, format, reading);
  if (planned.taken !== undefined) inform(reading, `${file}: ${planned.taken}`);
  const layout = { ...planned.layout, wantsBom: hadMark || (settings.encoding ?? 'utf-8') !== 'utf-8' };
  const { format: found } = planned.schema;
  // A blank line among labels keeps the later ones in step with their texts.
  const keepsBlanks =
    found === 'table' ? needs.hasNoText : found !== 'json' && (needs.everyRow || (found === 'lines' && !isLabelled));
  for await (const records of cutRecords(text, file, { ...planned.framing, keepsBlanks })) {
    yield { kind: 'bytes', schema: planned.schema, records: recordsAfter(planned.afterLine ?? 0, records), layout };
  }
}
