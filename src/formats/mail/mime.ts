import { TextDecoder } from '@exodus/bytes/encoding.js';
import { latin1toString, windows1252toString } from '@exodus/bytes/single-byte.js';
import PostalMime, { decodeWords, type Email } from 'postal-mime';
import type { Document } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { joinBytes } from '../bytes/join-bytes.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import { htmlToText } from '../xml/html.js';

const { mailHeaders, mailParts, mailDepth } = DOCUMENT_LIMITS;

/** A BOM, empty lines and the envelope line of a mailbox: what may stand before the first header. */
const LEAD = /^(?:\xef\xbb\xbf)?[\r\n]*(?:From (?![ \t]*:)[^\n]*\n(?=[!-9;-~]+:))?/;
const HEADER = /^[!-9;-~]+[ \t]*:/;

const NativeDecoder = globalThis.TextDecoder;
let runningParses = 0;

/**
 * postal-mime takes the global TextDecoder, and has no option for another. Node's lacks parts of EUC-KR, Big5 and
 * ISO-8859-16, so a complete one with the same interface stands in for as long as a mail is being parsed.
 */
async function withAllCharsets<Result>(parse: () => Promise<Result>): Promise<Result> {
  if (runningParses++ === 0) globalThis.TextDecoder = TextDecoder;
  try {
    return await parse();
  } finally {
    if (--runningParses === 0) globalThis.TextDecoder = NativeDecoder;
  }
}

/** A relay that takes Windows-1252 for Latin-1 turns curly quotes and the euro sign into control codes. */
function repaired(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (code) => windows1252toString(Uint8Array.of(code.charCodeAt(0))));
}

/** Characters of text for each image, in three bins. Spam often puts its words in a picture. */
function textPerImage(characters: number, images: number): string {
  const ratio = characters / images;
  return ratio < 200 ? 'low' : ratio < 1000 ? 'medium' : 'high';
}

async function parseMime(bytes: Uint8Array): Promise<Email> {
  const limits = { maxHeadersSize: mailHeaders.most, maxPartCount: mailParts.most, maxNestingDepth: mailDepth.most };
  try {
    return await PostalMime.parse(bytes, limits);
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (code === 'EMAXHEADERSIZE') throw pastLimit(mailHeaders);
    if (code === 'EMAXPARTCOUNT') throw pastLimit(mailParts);
    if (code === 'EMAXNESTINGDEPTH') throw pastLimit(mailDepth);
    throw new BagwiseError('bad-row', `this mail cannot be read (${message}). Remove it.`);
  }
}

const prefixed = (start: string, bytes: Uint8Array): Uint8Array => joinBytes([new TextEncoder().encode(start), bytes]);

/** The mail from its first header on. Text without headers gets an empty block of them, or it would be taken for one. */
function fromFirstHeader(bytes: Uint8Array): Uint8Array {
  const head = latin1toString(bytes.subarray(0, 2048));
  const lead = LEAD.exec(head)?.[0].length ?? 0;
  return HEADER.test(head.slice(lead)) ? bytes.subarray(lead) : prefixed('\n', bytes.subarray(lead));
}

/** Whether a mail's body was passed over for a fault in its Content-Type: a lost `;`, or a boundary that never comes. */
function lostItsBody({ text, html, headers }: Email, bytes: Uint8Array): boolean {
  if (text !== undefined || html !== undefined) return false;
  const type = headers.find(({ key }) => key === 'content-type')?.value ?? '';
  if (!/^multipart\//i.test(type)) return /^text\b/i.test(type);
  const [, quoted, bare] = /boundary\s*=\s*(?:"([^"]*)"|([^\s;]+))/i.exec(type) ?? [];
  return !latin1toString(bytes).includes(`\n--${quoted ?? bare}`);
}

async function parseWithBody(bytes: Uint8Array): Promise<Email> {
  const mail = await parseMime(bytes);
  if (!lostItsBody(mail, bytes)) return mail;
  // Of two Content-Type headers, the parser takes the first.
  const { text = '' } = await parseMime(prefixed('Content-Type: text/plain\n', bytes));
  return /<(?:html|body)\b/i.test(text) ? { ...mail, html: text } : { ...mail, text };
}

const LONGEST_STUB = 500;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? [];

/** Whether a short plain part only points to the HTML: it says something else, or the HTML says many times as much. */
function isStub(plain: string, shown: string): boolean {
  if (shown.length > 5 * plain.length + 200) return true;
  const shownWords = new Set(wordsOf(shown));
  const words = wordsOf(plain);
  return 2 * shown.length >= plain.length && 2 * words.filter((word) => shownWords.has(word)).length <= words.length;
}

function bodyOf(plain: string, html: string): string {
  const prose = plain.replace(/\bhttps?:\S+/g, '').replace(/\s+/g, ' ');
  if (html === '' || prose.length > LONGEST_STUB) return plain;
  const shown = htmlToText(html);
  return shown !== '' && isStub(prose, shown) ? shown : plain;
}

async function toDocument(bytes: Uint8Array): Promise<Document> {
  const mail = await parseWithBody(fromFirstHeader(bytes));
  const html = repaired(mail.html ?? '');
  const body = bodyOf(repaired(mail.text ?? '').trim(), html);

  const fields = new Map<string, string>();
  for (const { key, value } of mail.headers) {
    // A sender must not be able to set the two fields that are worked out here.
    if (key === 'html' || key === 'text-per-image') continue;
    const decoded = repaired(decodeWords(value));
    fields.set(key, fields.has(key) ? `${fields.get(key)}\n${decoded}` : decoded);
  }
  if (html !== '') fields.set('html', html);
  const attached = mail.attachments.filter(({ mimeType }) => mimeType.startsWith('image/')).length;
  const images = Math.max(attached, html.match(/<img\b/gi)?.length ?? 0);
  if (images > 0) fields.set('text-per-image', textPerImage(body.length, images));

  const text = [repaired(mail.subject ?? ''), body].filter((part) => part !== '').join('\n');
  return { text, fields: Object.fromEntries(fields) };
}

export const mailDocument = (bytes: Uint8Array): Promise<Document> => withAllCharsets(() => toDocument(bytes));
