import { indices } from '../base/arrays.js';
import type { Controls } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import type { Executor } from '../base/jobs.js';
import { meaningsOf } from '../learn/data/label-names.js';
import { fitHead, scoreRows, standardisationOf, type VectorTable, vectorAt } from '../learn/encoder/head.js';
import { HEAD_COST } from '../learn/encoder/member.js';
import { vectorsOf } from '../learn/encoder/vectors.js';
import { type Recipe, textSettingsOf } from '../learn/recipe.js';
import { dot, isEncodable, type VectorSource } from '../model/components/head.js';
import { createAnalyser } from '../text/analyser.js';
import type { Ranker } from './ranker.js';

/** An encoder reads about this much of a text. */
const CHARACTERS_READ = 1000;

const MOST_FOR_CENTRE = 1000;

/** A head that fits its few rows more closely than a model's does picks a little better. */
const PICKING_COST = 5 * HEAD_COST;

export interface VectorRanking {
  /** An encoder that remembers, so that no text is encoded twice. */
  readonly source: VectorSource;
  /** Each lesson takes in about this much more of the candidates' text, so that the first picks come soon. */
  readonly charactersAtOnce: number;
  readonly executor: Executor;
}

/** Each vector's cosine to each of the first `count`, once all are centred and scaled as the `pool` would be. */
function cosinesAmong(vectors: readonly Float32Array[], count: number, pool: VectorTable): Float32Array[] {
  const { width } = pool;
  const { centre, factors } = standardisationOf(pool, [
    ...indices(Math.min(MOST_FOR_CENTRE, pool.values.length / width)),
  ]);
  const values = new Float32Array(vectors.length * width);
  for (const [row, vector] of vectors.entries()) {
    const scaled = values.subarray(row * width, (row + 1) * width);
    for (let at = 0; at < width; at++) scaled[at] = (vector[at] - centre[at]) * factors[at];
    const length = Math.sqrt(dot(scaled, 0, scaled)) || 1;
    for (let at = 0; at < width; at++) scaled[at] /= length;
  }
  // A head whose weights are vectors scores each row by its products with them.
  const head = {
    centre: new Float32Array(width),
    weights: values.subarray(0, count * width),
    bias: new Float64Array(count),
  };
  const products = scoreRows(head, { ...pool, values }, indices(vectors.length));
  return vectors.map((_, row) => products.subarray(row * count, (row + 1) * count));
}

/** Ranks by the head alone. It needs no folds, and orders the rows nearly as the whole blend would. */
export function vectorRanker(
  candidates: readonly Row[],
  recipe: Recipe,
  { source, charactersAtOnce, executor }: VectorRanking,
  controls: Controls,
): Ranker {
  const isEncoder = typeof source !== 'string';
  let pool: VectorTable | undefined;
  let size = 0;
  return async ({ labelled, named, multiLabel }) => {
    const inRows = new Set(labelled.flatMap((row) => row.labels ?? []));
    const all = [...new Set([...named, ...inRows])];
    const meanings = isEncoder ? meaningsOf(all, recipe.describe) : [];
    const labels = all.filter((label, at) => inRows.has(label) || meanings[at] !== undefined);
    if (labels.length < (multiLabel ? 1 : 2)) throw new BagwiseError('too-little-data', 'there are too few labels.');
    const names = all.flatMap((label, at) =>
      meanings[at] === undefined ? [] : { text: meanings[at], labels: [label] },
    );

    const analyser = await createAnalyser(await textSettingsOf(recipe));
    const table = await vectorsOf(
      source,
      analyser,
      labelled,
      names.map(({ text }) => text),
      executor,
      controls,
    );
    const idOf = new Map(labels.map((label, id) => [label, id]));
    const examples = [...labelled, ...names].map(({ labels: own = [] }, row) => ({
      row,
      labels: own.map((label) => idOf.get(label) as number),
    }));
    const head = fitHead(table, examples, { labels: labels.length, multiLabel, cost: PICKING_COST });

    if (size < candidates.length) {
      for (let room = isEncoder ? charactersAtOnce : Infinity; room > 0 && size < candidates.length; size++) {
        room -= Math.min(CHARACTERS_READ, candidates[size].text.length);
      }
      pool = await vectorsOf(source, analyser, candidates.slice(0, size), [], executor, controls);
    }
    const vectors = pool as VectorTable;
    return {
      labels,
      scores: scoreRows(head, vectors, indices(size)),
      hasEvidence: (candidate) => !isEncoder || isEncodable(analyser.clean(candidates[candidate].text)),
      async similaritiesOf(some, others) {
        const known =
          others.length === 0 ? undefined : await vectorsOf(source, analyser, others, [], executor, controls);
        const all = [
          ...some.map((row) => vectorAt(vectors, row)),
          ...others.map((_, row) => vectorAt(known as VectorTable, row)),
        ];
        return cosinesAmong(all, some.length, vectors);
      },
    };
  };
}
