import { BagwiseError } from '../../base/errors.js';
import { startsWith } from '../bytes/encodings.js';
import type { Lookahead } from '../bytes/lookahead.js';
import { RECORD_LIMIT } from '../bytes/records.js';
import { isJsonObject } from '../json/rows.js';
import type { Format } from '../options.js';
import { endingOf, formatByEnding } from './endings.js';

const UNPACK = 'Unpack it first, or pipe it in as "-".';
const RESAVE = 'Save it as .xlsx or CSV.';
const UNREAD = new Map([
  ...['tar', 'tgz', 'bz2', 'xz', '7z', 'rar'].map((ending) => [ending, UNPACK] as const),
  ...['xls', 'xlsb', 'ods', 'numbers'].map((ending) => [ending, RESAVE] as const),
  ...['doc', 'odt', 'pages'].map((ending) => [ending, 'Save it as .docx, PDF or plain text.'] as const),
  ...['msg', 'pst'].map((ending) => [ending, 'Export the mail as .eml or mbox.'] as const),
]);

const HEAD_BYTES = 2048;
const ZIP = [0x50, 0x4b, 3, 4];
const PDF = [0x25, 0x50, 0x44, 0x46, 0x2d];
const PARQUET = [0x50, 0x41, 0x52, 0x31, 0x15];

/** The start of a file, good enough to look for ASCII in, whatever its encoding. */
async function startOf(bytes: Lookahead, patienceMs: number | undefined): Promise<{ head: Uint8Array; start: string }> {
  await bytes.peek(1);
  const head = await bytes.peek(HEAD_BYTES, patienceMs);

  return {
    head,
    start: new TextDecoder()
      .decode(head)
      .replace(/[\0\ufffd]/g, '')
      .trimStart(),
  };
}

/** Whether a file ends after its first line. One JSON object that is the whole file may hold all the rows. */
async function isOneLine(bytes: Lookahead, patienceMs: number | undefined): Promise<boolean> {
  for (let length = HEAD_BYTES; length <= 2 * RECORD_LIMIT.most; length *= 2) {
    const head = await bytes.peek(length, patienceMs);
    const ends = [head.indexOf(0x0a), head.indexOf(0x0d)].filter((at) => at >= 0);
    if (ends.length > 0 && head.subarray(Math.min(...ends)).some((byte) => byte > 0x20)) return false;
    if (head.length < length) return bytes.isAll(head);
  }
  return false;
}

async function isMbox(head: Uint8Array): Promise<boolean> {
  const start = String.fromCharCode(...head.subarray(0, 16));
  return start.includes('From ') && (await import('../mail/mbox.js')).looksLikeMbox(head);
}

const MAIL_HEADER =
  /^(?:from|to|subject|date|received|x-received|return-path|delivered-to|message-id|mime-version|dkim-signature)(?=:)/gim;

/** Whether a text opens with a block of headers, two of which are different ones that mail has. */
function isMail(start: string): boolean {
  const [block] = start.replace(/\r\n?/g, '\n').split('\n\n', 1);
  // The last line may be cut short.
  const areHeaders = block
    .split('\n')
    .every((line, at, all) => /^(?:[!-9;-~]+:|\s)/.test(line) || at === all.length - 1);
  // A long route fills the whole head with one kind of header.
  return areHeaders && (new Set(block.toLowerCase().match(MAIL_HEADER)).size >= 2 || /^Received: .*\n\s/.test(block));
}

function refuseUnread(file: string): void {
  const ending = endingOf(file);
  const remedy = UNREAD.get(ending);
  if (remedy !== undefined) throw new BagwiseError('bad-input', `.${ending} files are not read. ${remedy}`, { file });
}

/** The format of a file that was named by itself, or nothing where its lines must decide. */
export async function sniffFormat(file: string, bytes: Lookahead, patienceMs?: number): Promise<Format | undefined> {
  refuseUnread(file);
  const named = formatByEnding(file);
  const { head, start } = await startOf(bytes, patienceMs);
  // Renaming a workbook to .csv does not convert it.
  if (startsWith(head, ZIP)) return named === 'docx' ? named : 'xlsx';
  if (startsWith(head, PDF)) return 'pdf';
  if (startsWith(head, PARQUET)) return 'parquet';
  if (named !== undefined && named !== 'json' && named !== 'jsonl') return named;
  const isArray = /^\[\s*[{[]\s*"/.test(start);
  if (named === 'jsonl') return isArray ? 'json' : named;
  if (/^ya?ml$/.test(endingOf(file))) return 'intents';
  const isObject = /^\{\s*"/.test(start);
  if (isObject && (/^\{\s*\n/.test(start) || (await isOneLine(bytes, patienceMs)))) return 'json';
  // Spark and pandas write JSON Lines into files that end in .json.
  if (named === 'json') return /^\{[^\r\n]*$/.test(start) || isJsonObject(start.split(/[\r\n]/)[0]) ? 'jsonl' : 'json';
  if (isArray) return 'json';
  if (/^<(\?xml|RDF)\s/.test(start) || start.startsWith('<RDF>')) return 'xml';
  if (await isMbox(head)) return 'mbox';
  return isMail(start) ? 'mail' : undefined;
}

/** The format of a file in a folder of documents: one text, unless it is a mailbox. */
export async function sniffDocument(file: string, bytes: Lookahead): Promise<Format> {
  const named = formatByEnding(file);
  if (named !== undefined) return named;
  const head = await bytes.peek(HEAD_BYTES);
  // Text has no zero bytes, unless it is UTF-16. A name alone says little here: "notes.doc" may well be plain text.
  if (head.includes(0)) refuseUnread(file);
  if (startsWith(head, PDF)) return 'pdf';
  return (await isMbox(head)) ? 'mbox' : 'text';
}
