// What a request asks, checked.
import type { IncomingMessage } from 'node:http';
import { type Document, toDocument } from '../base/documents.js';
import { parseOptions, refuseUnknown } from '../base/options.js';
import { grouped } from '../base/phrases.js';
import { parseMail } from '../formats/mail/mail.js';
import type { DecisionOptions } from '../model/decision.js';
import type { Model } from '../model/model.js';
import { PREDICT_OPTIONS } from '../model/prediction.js';
import { type Body, parseBody } from '../web/body.js';
import { Refusal } from '../web/refusals.js';

const DOCUMENT_KEYS = ['text', 'fields', 'vector', 'mail'];
export const PREDICT_KEYS = [...DOCUMENT_KEYS, 'texts', ...Object.keys(PREDICT_OPTIONS)];
export const EXPLAIN_KEYS = [...DOCUMENT_KEYS, 'predict'];

/** A short request must not be able to ask for an answer of gigabytes. */
const MOST_RANKED = 1_000_000;

/** A mail may also be the whole body, because a JSON string cannot hold the bytes of one that is not in UTF-8. */
export function bodyOf({ headers }: IncomingMessage, bytes: Uint8Array, keys: readonly string[]): Body {
  return /^message\/rfc822\b/i.test(headers['content-type'] ?? '') ? { mail: bytes } : parseBody(bytes, keys);
}

/** The document of `{ text, fields }` or of `{ mail }`. */
export function documentOf({ text, fields, vector, mail }: Body): Document | Promise<Document> {
  if (mail === undefined) {
    if (typeof text !== 'string') throw new Refusal('bad-request', '"text" or "mail" must be given, as a string.');
    return toDocument({ text, fields, vector } as Document);
  }
  if (text !== undefined || fields !== undefined) {
    throw new Refusal('bad-request', 'send "text" and its "fields", or "mail", but not both.');
  }
  return parseMail(mail as string | Uint8Array);
}

/** The documents of `{ texts }`. */
export async function batchOf(body: Body, maxBatch: number): Promise<Document[]> {
  const { texts } = body;
  const single = DOCUMENT_KEYS.find((key) => body[key] !== undefined);
  if (single !== undefined) throw new Refusal('bad-request', `send "${single}" or "texts", but not both.`);
  if (!Array.isArray(texts)) throw new Refusal('bad-request', '"texts" must be a list.');
  if (texts.length > maxBatch) {
    const message = `the limit is ${grouped(maxBatch)} texts in a request. Send fewer, or raise --max-batch.`;
    throw new Refusal('limit', message);
  }
  const documents: Document[] = [];
  for (const item of texts) {
    try {
      documents.push(item?.mail === undefined ? toDocument(item) : await documentOf(item));
    } catch (error) {
      const { code, message } = Refusal.from(error);
      throw code === 'internal' ? error : new Refusal(code, `texts[${documents.length}]: ${message}`);
    }
  }
  return documents;
}

/** The options of `model.predict` among a body's keys, for a request with this many `documents`. */
export function optionsOf(body: Body, documents: number, model: Model): DecisionOptions {
  if (!Object.keys(body).some((key) => key in PREDICT_OPTIONS)) return {};
  if (typeof body.top === 'string') throw new Refusal('bad-request', '"top" must be a number, without quotes.');
  const options = parseOptions(PREDICT_OPTIONS, body);
  if (documents * Math.min(options.top ?? 0, model.classifier.labels.length) <= MOST_RANKED) return options;
  throw new Refusal('limit', `the limit is ${grouped(MOST_RANKED)} ranked labels in an answer. Lower "top".`);
}

/** The options under `predict`, with which `/explain` also gives a prediction. */
export function nestedOptionsOf({ predict }: Body, model: Model): DecisionOptions {
  if (typeof predict !== 'object' || predict === null || Array.isArray(predict)) {
    throw new Refusal('bad-request', '"predict" must be an object of options, such as {} or {"top": 3}.');
  }
  refuseUnknown(predict, PREDICT_OPTIONS);
  return optionsOf(predict as Body, 1, model);
}
