import { indices } from '../base/arrays.js';
import type { Controls } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import type { Executor } from '../base/jobs.js';
import { fitHead, scoreRows, standardisationOf, type VectorTable, vectorAt } from '../learn/encoder/head.js';
import { HEAD_COST } from '../learn/encoder/member.js';
import { meaningsOf, vectorsOf } from '../learn/encoder/vectors.js';
import { type Recipe, textSettingsOf } from '../learn/recipe.js';
import type { VectorSource } from '../model/components/head.js';
import { createAnalyser } from '../text/analyser.js';
import type { Ranker } from './ranker.js';

/** An encoder reads about this much of a text. */
const CHARACTERS_READ = 1000;

export interface VectorRanking {
  /** An encoder that remembers, so that no text is encoded twice. */
  readonly source: VectorSource;
  /** Each lesson takes in about this much more of the candidates' text, so that the first picks come soon. */
  readonly charactersAtOnce: number;
  readonly executor: Executor;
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
    const head = fitHead(table, examples, { labels: labels.length, multiLabel, cost: HEAD_COST });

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
      vectorsOf(some) {
        const { factors } = standardisationOf(vectors, some);
        return some.map((candidate) => vectorAt(vectors, candidate).map((value, at) => value * factors[at]));
      },
    };
  };
}
