import { latin1toString, windows1252toString } from '@exodus/bytes/single-byte.js';
import type { Email } from 'postal-mime';
import type { Document } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit, pastLimit } from '../../base/limits.js';
import { joinBytes } from '../bytes/join-bytes.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

const { mailHeaders, mailParts, mailDepth } = DOCUMENT_LIMITS;

/** A BOM, empty lines and the envelope line of a mailbox: what may stand before the first header. */
const LEAD = /^(?:\xef\xbb\xbf)?[\r\n]*(?:From (?![ \t]*:)[^\n]*\n(?=[!-9;-~]+:))?/;
const HEADER = /^[!-9;-~]+[ \t]*:/;

/**
 * Node 20 decodes Windows-1252 as Latin-1, also for postal-mime, which turns curly quotes and the euro sign into
 * control codes. No mail means those codes, so they are mapped back.
 */
function repaired(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (code) => windows1252toString(Uint8Array.of(code.charCodeAt(0))));
}

/** Characters of text for each image, in three bins. Spam often puts its words in a picture. */
function textPerImage(characters: number, images: number): string {
  const ratio = characters / images;
  return ratio < 200 ? 'low' : ratio < 1000 ? 'medium' : 'high';
}

async function parseMime(bytes: Uint8Array): Promise<Email> {
  const { default: PostalMime } = await import('postal-mime');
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

/**
 * A raw mail as a document. Its text is the subject and the body, from the HTML where there is no plain part. Its
 * fields are the headers, named in lower case; `html`, the source of its HTML parts; and, if it has images,
 * `text-per-image`: `low`, `medium` or `high`. Pass bytes where you have them: a mail names its own encodings.
 *
 * @example
 * const mail = await parseMail(await readFile('message.eml'));
 * console.log(mail.fields?.from, model.predict(mail).predicted);
 */
export async function parseMail(raw: Uint8Array | string): Promise<Document> {
  if (typeof raw !== 'string' && !(raw instanceof Uint8Array)) {
    throw new BagwiseError('bad-row', 'expected the bytes of a mail, or a string.');
  }
  checkLimit(raw.length, DOCUMENT_LIMITS.mail);
  const [{ decodeWords }, { htmlToText }] = await Promise.all([import('postal-mime'), import('../xml/html.js')]);
  const mail = await parseWithBody(fromFirstHeader(typeof raw === 'string' ? new TextEncoder().encode(raw) : raw));
  const html = repaired(mail.html ?? '');
  const body = repaired(mail.text ?? '').trim() || htmlToText(html);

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
