import type { Document } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

/**
 * A raw mail as a document. Its text is the subject and the body, from the HTML where the plain part is missing or a stub.
 * Its fields are the headers, named in lower case; `html`, the source of its HTML parts; and, if it has images,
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
  // The parser and its character tables are large, so they load with the first mail.
  const { mailDocument } = await import('./mime.js');
  return mailDocument(typeof raw === 'string' ? new TextEncoder().encode(raw) : raw);
}
