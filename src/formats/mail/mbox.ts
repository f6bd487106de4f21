import { latin1toString } from '@exodus/bytes/single-byte.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { joinBytes } from '../bytes/join-bytes.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

const LINE_FEED = 0x0a;
const QUOTE_MARK = 0x3e;
const CAPITAL_F = 0x46;
/** RFC 5322's longest line. No more of a line is needed to tell what it is. */
const LONGEST_LINE = 998;

/** `From sender Mon Jan  1 12:00:00 2001` (RFC 4155), or with the comma and order of a Date header. */
const DATED_ENVELOPE = /^From .*\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +\w+ +\w+ +(?:\d{4} +)?\d\d?:\d\d/;
/** Some programs leave out the date, or the sender too. */
const BARE_ENVELOPE = /^From (?:-|MAILER-DAEMON|[^\s@]+@\S+)?\s*$/;
const HEADER = /^[!-9;-~]+:/;

const startOf = (line: Uint8Array): string => latin1toString(line.subarray(0, LONGEST_LINE));
const isBlank = (line: Uint8Array): boolean => line.length <= 2 && startOf(line).trim() === '';

function isEnvelope(line: string, followsBlank: boolean): boolean {
  return DATED_ENVELOPE.test(line) || (followsBlank && BARE_ENVELOPE.test(line));
}

/** Whether a file that starts with these bytes is a mailbox: an envelope line, then a header. */
export function looksLikeMbox(head: Uint8Array): boolean {
  const [first, second = ''] = latin1toString(head.subarray(0, 2 * LONGEST_LINE))
    .replace(/^(?:\xef\xbb\xbf)?\s*/, '')
    .split(/\r\n?|\n/);
  return isEnvelope(first, true) && HEADER.test(second);
}

/** Lines with their ends, a chunk's worth at a time. A line past the limit of a mail is handed on unfinished. */
async function* linesOf(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array[]> {
  let open: Uint8Array[] = [];
  let openLength = 0;
  for await (const chunk of bytes) {
    const lines: Uint8Array[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED) + 1; end > 0; end = chunk.indexOf(LINE_FEED, start) + 1) {
      const line = chunk.subarray(start, end);
      lines.push(openLength === 0 ? line : joinBytes([...open, line]));
      open = [];
      openLength = 0;
      start = end;
    }
    open.push(chunk.subarray(start));
    openLength += chunk.length - start;
    yield lines;
    if (openLength > DOCUMENT_LIMITS.mail.most) break;
  }
  if (openLength > 0) yield [joinBytes(open)];
}

/** Writers put a `>` before a body line that starts with `From `, and before one that already has some. */
function unquoted(line: Uint8Array): Uint8Array {
  return line[0] === QUOTE_MARK && /^>+From /.test(startOf(line)) ? line.subarray(1) : line;
}

/** A mail's bytes as they gather, in a buffer that doubles. */
class Mail {
  private bytes: Uint8Array = new Uint8Array(4096);
  private length = 0;
  /** The length without the blank line that separates this mail from the next. */
  private contentLength = 0;

  constructor(
    private readonly file: string,
    private readonly line: number,
  ) {}

  add(line: Uint8Array): void {
    const length = this.length + line.length;
    if (length > DOCUMENT_LIMITS.mail.most) {
      throw locate(pastLimit(DOCUMENT_LIMITS.mail), { file: this.file, line: this.line });
    }
    if (length > this.bytes.length) this.bytes = joinBytes([this.bytes, new Uint8Array(length)]);
    this.bytes.set(line, this.length);
    this.contentLength = isBlank(line) ? this.length : length;
    this.length = length;
  }

  finish(): { raw: Uint8Array; line: number } {
    return { raw: this.bytes.subarray(0, this.contentLength), line: this.line };
  }
}

/**
 * The mails of an mbox file, each without its envelope line and with the number of that line. Not every writer quotes
 * "From " in a body, so a mail starts only at a whole envelope line that a header follows.
 */
export async function* splitMbox(
  bytes: AsyncIterable<Uint8Array>,
  file: string,
): AsyncIterable<{ raw: Uint8Array; line: number }> {
  let mail: Mail | undefined;
  /** The line before, if it may be an envelope. */
  let held: Uint8Array | undefined;
  let followsBlank = true;
  let number = 0;

  function add(line: Uint8Array): void {
    if (mail !== undefined) mail.add(line);
    else if (!isBlank(line)) {
      const problem = `a mailbox starts with a "From " line and a header. For a single mail, pass ${option('format', 'mail')}.`;
      throw new BagwiseError('bad-input', problem, { file, line: line === held ? Math.max(1, number - 1) : number });
    }
  }

  for await (const lines of linesOf(bytes)) {
    for (let line of lines) {
      if (++number === 1 && startOf(line).startsWith('\xef\xbb\xbf')) line = line.subarray(3);
      if (held !== undefined && HEADER.test(startOf(line))) {
        if (mail !== undefined) yield mail.finish();
        mail = new Mail(file, number - 1);
      } else if (held !== undefined) add(held);
      held = line[0] === CAPITAL_F && isEnvelope(startOf(line), followsBlank) ? line : undefined;
      if (held === undefined) add(unquoted(line));
      followsBlank = isBlank(line);
    }
  }
  if (held !== undefined) add(held);
  if (mail !== undefined) yield mail.finish();
}
