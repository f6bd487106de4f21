// Which texts a model was trained on, kept as short digests, so that `test` and `calibrate` can tell them from new ones.
import crc32 from 'crc-32';
import type { Document } from '../base/documents.js';
import type { Counts } from '../counts/counts.js';
import { bagDigester, gatherDigests } from '../counts/row-digests.js';
import type { Analyser } from '../text/analyser.js';
import type { Bag } from '../text/vocabulary/bag.js';
import { createVocabulary } from '../text/vocabulary/vocabulary.js';
import type { Classifier } from './classifier.js';
import type { Model } from './model.js';
import { openPart } from './updates.js';

const MOST_ROWS = 1_000_000;

/** The text is taken as the model sees it, so a digest says nothing of what a placeholder has replaced. */
function digestOf(analyser: Analyser, { text }: Document): number | undefined {
  const folded = analyser.fold(text).trim();
  return folded === '' ? undefined : crc32.str(folded) >>> 0;
}

/** The distinct digests in ascending order, four bytes each. None are kept for very many rows. */
export function digestsOf(analyser: Analyser, documents: readonly Document[]): Uint8Array | undefined {
  if (documents.length > MOST_ROWS) return undefined;
  const all = documents.map((document) => digestOf(analyser, document)).filter((digest) => digest !== undefined);
  const digests = new Uint32Array(all).sort().filter((digest, at, sorted) => digest !== sorted[at - 1]);
  const view = new DataView(new ArrayBuffer(4 * digests.length));
  for (const [at, digest] of digests.entries()) view.setUint32(4 * at, digest, true);
  return new Uint8Array(view.buffer);
}

/** Whether `wanted` is among `count` digests in ascending order. */
function isAmong(wanted: number, count: number, digestAt: (at: number) => number): boolean {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = (low + high) >>> 1;
    if (digestAt(middle) < wanted) low = middle + 1;
    else high = middle;
  }
  return low < count && digestAt(low) === wanted;
}

type SeenTest = (document: Document, bag?: Bag) => boolean;

/** An open model has a digest of each row's terms, for `unlearn`. Texts with the same terms are the same to it. */
function learnedTest({ terms, digests = new Map() }: Counts, { analyser, terms: scorer }: Classifier): SeenTest {
  const [learned] = gatherDigests([...digests.values()].map((list) => ['', list])).values();
  if (learned === undefined) return () => false;
  // A model that selects terms predicts with fewer than it has learned, so its own bags will not do.
  const vocabulary = scorer.weights.terms === terms ? undefined : createVocabulary(analyser, terms);
  const digestOfBag = bagDigester({ terms: () => terms });
  return (document, given) => {
    const bag = vocabulary?.bagOf(document) ?? given ?? scorer.bagOf(document);
    return bag.size > 0 && bag.unknown === 0 && isAmong(digestOfBag(bag), learned.length, (at) => learned[at]);
  };
}

/** An update gives a model a new classifier, and with it a new test. */
const learnedTests = new WeakMap<Classifier, SeenTest>();

/** Whether the model was trained on this text. A model without digests says no. A caller that has the `bag` saves tokenising. */
export function hasSeen({ data, classifier }: Model, document: Document, bag?: Bag): boolean {
  if (data.final === undefined) {
    if (!learnedTests.has(classifier)) learnedTests.set(classifier, learnedTest(openPart(data).counts, classifier));
    return (learnedTests.get(classifier) as SeenTest)(document, bag);
  }
  const { seen } = data.final;
  const digest = seen && digestOf(classifier.analyser, document);
  if (seen === undefined || digest === undefined) return false;
  const view = new DataView(seen.buffer, seen.byteOffset, seen.length);
  return isAmong(digest, seen.length / 4, (at) => view.getUint32(4 * at, true));
}

/** Whether `hasSeen` can tell for this model. */
export function knowsItsRows({ data }: Model): boolean {
  return (data.final === undefined ? openPart(data).counts.digests : data.final.seen) !== undefined;
}
