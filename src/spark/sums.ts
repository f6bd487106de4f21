// Summaries of partitions travel as lines of JSON, and are added up on the cluster.
import crc32 from 'crc-32';
import { type Counts, keepTerms } from '../counts/counts.js';
import { addEvaluatorSummaries, type EvaluatorSummary } from '../evaluate/test/evaluator.js';
import { RepeatSample, type SampledTexts } from '../formats/labels/long-form.js';
import type { ParseWarnings } from '../formats/pipeline/parse-block.js';
import { WarningTally } from '../formats/pipeline/parse-warnings.js';
import { addSummaries, type CountSummary } from '../learn/bayes/count.js';
import { decodeCounts, encodeCounts } from '../model/components/counts.js';
import { pack, unpack } from '../model/file/container.js';
import { decodeDigests, encodeDigests } from '../model/file/digest-parts.js';
import { termCount } from '../text/vocabulary/term-list.js';

export interface Addable<Summary, Shard> {
  add(parts: readonly Summary[]): Summary;
  /** JSON values that add up to the summary. Those at one position meet on one executor. */
  split(summary: Summary): (Shard | undefined)[];
  parse(shard: Shard): Summary;
}

const SHARDS = 64;

interface CountShard extends Pick<Counts, 'labels' | 'multiLabel'> {
  readonly unlabelled: number;
  readonly base64: string;
  /** It is absent once there are too many rows for digests. */
  readonly digests?: string;
}

const toBase64 = (parts: Uint8Array[]): string => Buffer.from(pack(parts)).toString('base64');
const fromBase64 = (base64: string): Uint8Array[] => unpack(Buffer.from(base64, 'base64'));

function termsByShard({ terms }: Counts): Uint32Array[] {
  const shards = Array.from({ length: SHARDS }, (): number[] => []);
  for (let id = 0; id < termCount(terms); id++) {
    shards[(crc32.buf(terms.bytes.subarray(terms.starts[id], terms.starts[id + 1])) >>> 0) % SHARDS].push(id);
  }
  return shards.map((ids) => Uint32Array.from(ids));
}

/** A term is always in the same shard, so the driver gets it once, however many partitions saw it. */
export const COUNTS: Addable<CountSummary, CountShard> = {
  add: addSummaries,
  split({ counts, unlabelled }) {
    const { labels, multiLabel } = counts;
    // What is not counted by term goes with the first shard alone.
    const termsOnly = { ...counts, documents: 0, labelDocuments: new Float64Array(labels.length), digests: new Map() };
    return termsByShard(counts).map((ids, at) => {
      if (at > 0 && ids.length === 0) return undefined;
      const own = keepTerms(at === 0 ? counts : termsOnly, ids);
      return {
        labels,
        multiLabel,
        unlabelled: at === 0 ? unlabelled : 0,
        base64: toBase64(encodeCounts(own)),
        digests: own.digests && toBase64(encodeDigests(own.digests, labels)),
      };
    });
  },
  parse(shard) {
    const counts = decodeCounts(fromBase64(shard.base64), shard);
    const digests = shard.digests === undefined ? undefined : decodeDigests(fromBase64(shard.digests), counts);
    return { counts: { ...counts, digests }, unlabelled: shard.unlabelled };
  },
};

export const EVALUATIONS: Addable<EvaluatorSummary, EvaluatorSummary> = {
  add: addEvaluatorSummaries,
  split: (summary) => [summary],
  parse: (shard) => shard,
};

export interface Total<Summary> {
  readonly summary: Summary;
  readonly warnings: WarningTally;
  readonly sample: RepeatSample;
}

interface Piece<Shard> extends ParseWarnings {
  readonly shard: Shard;
  readonly sample?: SampledTexts;
}

/** Lines of ASCII JSON by the number of their shard. The driver prints them in the JVM's encoding, whatever that is. */
export function* piecesOf<Summary, Shard>(
  addable: Addable<Summary, Shard>,
  { summary, warnings, sample }: Total<Summary>,
): Iterable<[number, string]> {
  for (const [at, shard] of addable.split(summary).entries()) {
    if (shard === undefined) continue;
    const piece: Piece<Shard> = { shard, ...(at === 0 && { ...warnings.total, sample: sample.total }) };
    yield [at, asciiJson(piece)];
  }
}

export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Adding takes time in proportion to the total, so pieces join it in batches. */
const PIECES_A_BATCH = 64;

/** The total of one or more pieces. */
export async function addPieces<Summary, Shard>(
  addable: Addable<Summary, Shard>,
  pieces: Iterable<string> | AsyncIterable<string>,
): Promise<Total<Summary>> {
  const warnings = new WarningTally();
  const sample = new RepeatSample({ isPart: true });
  let parts: Summary[] = [];
  for await (const line of pieces) {
    const piece: Piece<Shard> = JSON.parse(line);
    warnings.add(piece);
    if (piece.sample !== undefined) sample.merge(piece.sample);
    if (parts.push(addable.parse(piece.shard)) > PIECES_A_BATCH) parts = [addable.add(parts)];
  }
  return { summary: addable.add(parts), warnings, sample };
}
