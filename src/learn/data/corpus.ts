import { accumulate, enlarged } from '../../base/arrays.js';
import type { Controls } from '../../base/controls.js';
import { batchesOf, type Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Executor, Job } from '../../base/jobs.js';
import { checkLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { createAnalyser } from '../../text/analyser.js';
import type { TextSettings } from '../../text/options.js';
import type { Bag } from '../../text/vocabulary/bag.js';
import { growingVocabulary } from '../../text/vocabulary/block-vocabulary.js';
import type { TermList } from '../../text/vocabulary/term-list.js';
import { inverse, unite } from '../../text/vocabulary/term-order.js';
import type { Dataset } from './dataset.js';

/** The bags of consecutive rows, end to end: row r's entries run from `starts[r]` to `starts[r + 1]`. */
export interface Bags {
  readonly starts: Uint32Array;
  readonly ids: Uint32Array;
  readonly counts: Uint32Array;
}

/** A dataset as term ids. Folds, curves and learners share it, so text is tokenised once. */
export interface Corpus extends Bags {
  /** In code point order. */
  readonly terms: TermList;
  /** For each row, the occurrences of rare terms that were taken out: of character n-grams, and of all others. */
  readonly dropped?: { readonly characters: Uint32Array; readonly words: Uint32Array };
}

/** What tokenising needs of a dataset. The rows need no labels. */
type Texts = Pick<Dataset, 'characters' | 'executor'> & { readonly rows: readonly Row[] };

/** A view of one row, which shares the corpus's memory. */
export function bagAt({ starts, ids, counts }: Bags, row: number): Bag {
  const [from, to] = [starts[row], starts[row + 1]];
  return { size: to - from, ids: ids.subarray(from, to), counts: counts.subarray(from, to), unknown: 0 };
}

export function entriesIn({ starts }: Bags, rows: Uint32Array): number {
  return rows.reduce((total, row) => total + starts[row + 1] - starts[row], 0);
}

/** Memory that solvers on other threads read where it is. */
export function sharedBytes({ executor }: Texts, bytes: number): ArrayBufferLike {
  return executor.threads > 1 ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
}

/** Room for a dataset's bags. */
export function emptyBags(dataset: Texts, entries: number): Bags {
  const allocate = (length: number): Uint32Array => new Uint32Array(sharedBytes(dataset, 4 * length));
  return { starts: allocate(dataset.rows.length + 1), ids: allocate(entries), counts: allocate(entries) };
}

interface TokenisedRows {
  /** The number of its first row. */
  readonly first: number;
  readonly rows: readonly Row[];
}

/** What one thread has tokenised, with ids of its own. */
interface Part {
  readonly terms: TermList;
  readonly batches: readonly (Bags & Pick<TokenisedRows, 'first'>)[];
}

const BATCH_CHARACTERS = 2 ** 19;
const MILLISECONDS_PER_CHARACTER = 7e-5;
const MOST_ENTRIES = {
  most: 200_000_000,
  what: 'pairs of a document and a term in memory',
  remedy: `Use shorter ${option('ngrams')} or ${option('chars')}, or a sample, or stream the data with ${option('method', 'multinomial')}.`,
};

function renumber(ids: Uint32Array, newIds: Uint32Array): void {
  for (let at = 0; at < ids.length; at++) ids[at] = newIds[ids[at]];
}

const buffersOfTerms = ({ bytes, starts }: TermList): ArrayBuffer[] => [bytes.buffer, starts.buffer] as ArrayBuffer[];
const buffersOfBags = ({ ids, counts }: Bags): ArrayBuffer[] => [ids.buffer, counts.buffer] as ArrayBuffer[];

export const tokeniseJob: Job<TextSettings, TokenisedRows, { rows: number; entries: number }, Part> = {
  name: 'tokenise',
  async start(text) {
    const vocabulary = growingVocabulary(await createAnalyser(text));
    const batches: Part['batches'][number][] = [];
    let ids: Uint32Array = new Uint32Array();
    let counts: Uint32Array = new Uint32Array();
    function append(row: Row, start: number): number {
      try {
        const bag = vocabulary.bagOf(row);
        ids = enlarged(ids, start + bag.size);
        counts = enlarged(counts, start + bag.size);
        ids.set(bag.ids.subarray(0, bag.size), start);
        counts.set(bag.counts.subarray(0, bag.size), start);
        return start + bag.size;
      } catch (error) {
        throw locate(error, row);
      }
    }
    return {
      step({ first, rows }) {
        const starts = new Uint32Array(rows.length + 1);
        for (const [at, row] of rows.entries()) starts[at + 1] = append(row, starts[at]);
        const entries = starts[rows.length];
        batches.push({ first, starts, ids: ids.slice(0, entries), counts: counts.slice(0, entries) });
        return { rows: rows.length, entries };
      },
      finish() {
        const { terms, order } = vocabulary.finish();
        const rank = inverse(order);
        for (const batch of batches) renumber(batch.ids, rank);
        return { terms, batches };
      },
      buffersOf: ({ terms, batches }) => [...buffersOfTerms(terms), ...batches.flatMap(buffersOfBags)],
    };
  },
};

/** One part with the ids of all. It renumbers the parts in place, and frees their terms. */
function uniteParts(parts: readonly Part[], executor: Executor): Part {
  const half = parts.length >> 1;
  if (half === 0) return parts[0];
  const sides = [uniteParts(parts.slice(0, half), executor), uniteParts(parts.slice(half), executor)];
  const { terms, ids } = unite(sides[0].terms, sides[1].terms);
  for (const [side, { batches }] of sides.entries()) for (const batch of batches) renumber(batch.ids, ids[side]);
  executor.free?.([
    ...sides.flatMap((side) => buffersOfTerms(side.terms)),
    ...ids.map(({ buffer }) => buffer as ArrayBuffer),
  ]);
  return { terms, batches: sides.flatMap((side) => side.batches) };
}

export async function tokenise(dataset: Texts, text: TextSettings, { onProgress, signal }: Controls): Promise<Corpus> {
  const { rows, executor } = dataset;
  let done = 0;
  let entries = 0;
  function onOutput(batch: { rows: number; entries: number }): void {
    done += batch.rows;
    entries += batch.entries;
    checkLimit(entries, MOST_ENTRIES);
    onProgress?.({ stage: 'tokenising', done, total: rows.length });
  }
  const cost = { milliseconds: MILLISECONDS_PER_CHARACTER * dataset.characters };
  const { terms, batches } = uniteParts(
    await executor.run(tokeniseJob, text, batchesOf(rows, BATCH_CHARACTERS), { onOutput, signal, cost }),
    executor,
  );

  const corpus = { terms, ...emptyBags(dataset, entries) };
  for (const { first, starts } of batches)
    for (let at = 1; at < starts.length; at++) corpus.starts[first + at] = starts[at] - starts[at - 1];
  accumulate(corpus.starts);
  for (const batch of batches) {
    corpus.ids.set(batch.ids, corpus.starts[batch.first]);
    corpus.counts.set(batch.counts, corpus.starts[batch.first]);
    executor.free?.(buffersOfBags(batch));
  }
  return corpus;
}
