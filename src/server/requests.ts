import { type Document, toDocument } from '../base/documents.js';
import { grouped } from '../base/phrases.js';
import type { Model } from '../model/model.js';
import type { Body } from '../web/body.js';
import { Refusal } from '../web/refusals.js';

/** The one document of `{ text, fields }`. */
export function documentOf({ text, fields }: Body): Document {
  if (typeof text !== 'string') throw new Refusal('bad-request', '"text" must be given, as a string.');
  return toDocument({ text, fields } as Document);
}

/** The documents of `{ texts }`. */
export function batchOf({ text, fields, texts }: Body, maxBatch: number): Document[] {
  if (text !== undefined || fields !== undefined) {
    throw new Refusal('bad-request', 'send "text" and its "fields", or "texts", but not both.');
  }
  if (!Array.isArray(texts)) throw new Refusal('bad-request', '"texts" must be a list.');
  if (texts.length > maxBatch) {
    throw new Refusal(
      'limit',
      `the limit is ${grouped(maxBatch)} texts in a request. Send fewer, or raise --max-batch.`,
    );
  }
  return texts.map((item, at) => {
    try {
      return toDocument(item);
    } catch (error) {
      throw new Refusal('bad-request', `texts[${at}]: ${(error as Error).message}`);
    }
  });
}

/** A short request must not be able to ask for an answer of gigabytes. */
const MOST_RANKED = 1_000_000;

export function topOf({ top }: Body, documents: number, model: Model): number | undefined {
  if (top === undefined) return undefined;
  if (typeof top !== 'number' || !Number.isInteger(top) || top < 1) {
    throw new Refusal('bad-request', '"top" must be a whole number of 1 or more.');
  }
  if (documents * Math.min(top, model.labels.length) <= MOST_RANKED) return top;
  throw new Refusal('limit', `the limit is ${grouped(MOST_RANKED)} ranked labels in an answer. Lower "top".`);
}
