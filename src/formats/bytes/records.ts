import { enlarged } from '../../base/arrays.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { joinBytes } from './join-bytes.js';

/** Even with every byte spelt out as \u0000, a record stays within the longest string that JavaScript has. */
export const RECORD_LIMIT = {
  most: 2 ** 26,
  what: 'bytes in one record',
  remedy: `Split it into shorter texts, or check ${option('format')}.`,
} as const;

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;

/** Where the records of a UTF-8 stream end: at each line feed that is not inside a quoted cell. */
export interface Framing {
  readonly delimiter?: string;
  /** Given only where a quoted cell may hold a line break. */
  readonly quote?: string;
  /** Whether a record of nothing but white space and empty cells counts. */
  readonly keepsBlanks?: boolean;
}

/** Whole records, as plain data that can cross threads. */
export interface Records {
  /** The start of the first record, if it came before `bytes`. That record's start is then negative. */
  readonly lead: Uint8Array;
  readonly bytes: Uint8Array;
  /** Three numbers a record: its start and its end in `bytes`, and its line less `firstLine`. */
  readonly spans: Int32Array;
  readonly firstLine: number;
}

/** The bytes of the record whose span starts at `spans[at]`. */
export function bytesAt({ lead, bytes, spans }: Records, at: number): Uint8Array {
  const [start, end] = [spans[at], spans[at + 1]];
  if (start >= 0) return bytes.subarray(start, end);
  return end < 0 ? lead.subarray(0, end) : joinBytes([lead, bytes.subarray(0, end)]);
}

/** Cuts a stream into records. It looks at each byte once, wherever the chunks end. */
export class RecordCutter {
  readonly #file: string;
  readonly #delimiter: number;
  readonly #quote: number;
  readonly #keepsBlanks: boolean;
  /** Room for a chunk's spans. With short records, a plain array would take as long as finding them does. */
  #spans = new Int32Array();
  #pending: Uint8Array[] = [];
  #pendingBytes = 0;
  #line = 1;
  #recordLine = 1;
  #quoteLine = 1;
  #isQuoted = false;
  /** Where the last closing quote was. A quote straight after it is an escaped one, and opens the cell again. */
  #closedAt = Number.NEGATIVE_INFINITY;
  /** The last byte before this chunk that was not a space. */
  #lastByte = LINE_FEED;

  constructor(file: string, { delimiter, quote, keepsBlanks = false }: Framing) {
    this.#file = file;
    this.#delimiter = delimiter?.charCodeAt(0) ?? -1;
    this.#quote = quote?.charCodeAt(0) ?? -1;
    this.#keepsBlanks = keepsBlanks;
  }

  /** The records that end in `bytes`. The cutter keeps no reference to the chunk. */
  push(bytes: Uint8Array): Records {
    const firstLine = this.#recordLine;
    let size = 0;
    let lead: Uint8Array = new Uint8Array(0);
    let start = -this.#pendingBytes;
    let quoteAt = this.#quote < 0 ? -1 : bytes.indexOf(this.#quote);
    for (let feed = bytes.indexOf(LINE_FEED); ; feed = bytes.indexOf(LINE_FEED, feed + 1)) {
      for (; quoteAt >= 0 && (quoteAt < feed || feed < 0); quoteAt = bytes.indexOf(this.#quote, quoteAt + 1)) {
        this.#meetQuote(bytes, quoteAt);
      }
      if (feed < 0) break;
      this.#line++;
      if (this.#isQuoted) continue;
      if (start < 0) lead = joinBytes(this.#pending.splice(0));
      const end = (feed === 0 ? lead.at(-1) : bytes[feed - 1]) === RETURN ? feed - 1 : feed;
      if (end - start > RECORD_LIMIT.most) throw this.#tooLong();
      const isBlank = !this.#keepsBlanks && this.#isBlank(lead, bytes, start, end);
      if (!isBlank) size = this.#addSpan(size, start, end, this.#recordLine - firstLine);
      start = feed + 1;
      this.#recordLine = this.#line;
    }
    this.#keep(bytes, start);
    return { lead, bytes, spans: this.#spans.slice(0, size), firstLine };
  }

  /** The last record, if no line feed ends it. */
  finish(): Records {
    if (this.#isQuoted) throw this.#unclosedQuote();
    return this.push(Uint8Array.from(this.#pendingBytes > 0 ? [LINE_FEED] : []));
  }

  /** Returns the position of the next span. */
  #addSpan(at: number, start: number, end: number, line: number): number {
    this.#spans = enlarged(this.#spans, at + 3);
    this.#spans[at] = start;
    this.#spans[at + 1] = end;
    this.#spans[at + 2] = line;
    return at + 3;
  }

  #meetQuote(bytes: Uint8Array, at: number): void {
    if (this.#isQuoted) {
      this.#isQuoted = false;
      this.#closedAt = at;
    } else if (at === this.#closedAt + 1) this.#isQuoted = true;
    else {
      const before = this.#byteBefore(bytes, at);
      this.#isQuoted = before === this.#delimiter || before === LINE_FEED;
      this.#quoteLine = this.#line;
    }
  }

  #byteBefore(bytes: Uint8Array, at: number): number {
    let before = at - 1;
    while (before >= 0 && bytes[before] === SPACE) before--;
    return before < 0 ? this.#lastByte : bytes[before];
  }

  /** A table's row of empty quoted cells is blank, but one such cell alone is how an empty text is written. */
  #isBlank(lead: Uint8Array, bytes: Uint8Array, start: number, end: number): boolean {
    let cells = 1;
    let quotes = 0;
    for (let at = start; at < end; at++) {
      const byte = at < 0 ? lead[lead.length + at] : bytes[at];
      if (byte === this.#delimiter && quotes !== 1) {
        cells++;
        quotes = 0;
      } else if (byte === this.#quote ? ++quotes > 2 : byte > SPACE || byte === this.#delimiter) return false;
    }
    return cells > 1 || quotes === 0;
  }

  #keep(bytes: Uint8Array, start: number): void {
    if (start < bytes.length) this.#pending.push(new Uint8Array(bytes.subarray(Math.max(0, start))));
    this.#pendingBytes = bytes.length - start;
    this.#lastByte = this.#byteBefore(bytes, bytes.length);
    this.#closedAt -= bytes.length;
    // One byte more may be the return of a line end.
    if (this.#pendingBytes <= RECORD_LIMIT.most + 1) return;
    throw this.#isQuoted ? this.#unclosedQuote() : this.#tooLong();
  }

  #tooLong(): unknown {
    return locate(pastLimit(RECORD_LIMIT), { file: this.#file, line: this.#recordLine });
  }

  #unclosedQuote(): BagwiseError {
    const place = { file: this.#file, line: this.#quoteLine };
    return new BagwiseError(
      'bad-input',
      `a quote opens here and never closes. Close it, or pass ${option('quote', 'none')}.`,
      place,
    );
  }
}

export async function* cutRecords(
  chunks: AsyncIterable<Uint8Array>,
  file: string,
  framing: Framing,
): AsyncIterable<Records> {
  const cutter = new RecordCutter(file, framing);
  for await (const chunk of chunks) {
    const records = cutter.push(chunk);
    if (records.spans.length > 0) yield records;
  }
  yield cutter.finish();
}
