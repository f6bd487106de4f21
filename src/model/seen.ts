// Which texts a final model was trained on, kept as short digests, so that `test` and `calibrate` can tell them from new ones.
import crc32 from 'crc-32';
import type { Document } from '../base/documents.js';
import type { Analyser } from '../text/analyser.js';
import type { Model } from './model.js';

const MOST_ROWS = 1_000_000;

/** The text is taken as the model sees it, so a digest says nothing of what a placeholder has replaced. */
function digestOf(analyser: Analyser, { text }: Document): number | undefined {
  const folded = analyser.fold(text).trim();
  return folded === '' ? undefined : crc32.str(folded) >>> 0;
}

/** The distinct digests in ascending order, four bytes each. None are kept for very many rows. */
export function digestsOf(analyser: Analyser, documents: readonly Document[]): Uint8Array | undefined {
  if (documents.length > MOST_ROWS) return undefined;
  const digests = Uint32Array.from(new Set(documents.flatMap((document) => digestOf(analyser, document) ?? []))).sort();
  const view = new DataView(new ArrayBuffer(4 * digests.length));
  for (const [at, digest] of digests.entries()) view.setUint32(4 * at, digest, true);
  return new Uint8Array(view.buffer);
}

/** Whether the model was trained on this text. A model without digests says no. */
export function hasSeen({ data, classifier }: Model, document: Document): boolean {
  const seen = data.final?.seen;
  const digest = seen && digestOf(classifier.analyser, document);
  if (seen === undefined || digest === undefined) return false;
  const view = new DataView(seen.buffer, seen.byteOffset, seen.length);
  let low = 0;
  for (let high = seen.length / 4; low < high; ) {
    const middle = (low + high) >>> 1;
    if (view.getUint32(4 * middle, true) < digest) low = middle + 1;
    else high = middle;
  }
  return 4 * low < seen.length && view.getUint32(4 * low, true) === digest;
}
