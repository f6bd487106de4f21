import type { Controls } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import type { Executor } from '../base/jobs.js';
import { knownBags } from '../evaluate/cross-validation/known-bags.js';
import { type Corpus, tokenise } from '../learn/data/corpus.js';
import { datasetOf } from '../learn/data/dataset.js';
import type { Recipe } from '../learn/recipe.js';
import { Trainer } from '../learn/trainer.js';
import type { Ranker, Similarities } from './ranker.js';
import { termSimilarities } from './term-similarities.js';

/** Ranks by a model of the recipe's own method, in which each label's name is one more row of that label. */
export function termRanker(candidates: readonly Row[], given: Recipe, executor: Executor, controls: Controls): Ranker {
  const characters = candidates.reduce((total, { text }) => total + text.length, 0);
  let tokenised: { settings: string; corpus: Corpus; similaritiesOf: Similarities } | undefined;
  return async ({ labelled, named, multiLabel }) => {
    const names = named.map((label) => ({ id: label, text: label.replaceAll('_', ' '), labels: [label] }));
    const rows = [...labelled.map((row) => ({ ...row, kept: undefined })), ...names];
    // One held-out sample is enough to weigh the learners, but it would be empty with very few rows.
    const recipe = { ...given, multiLabel, mostFolds: rows.length < 20 ? 2 : 1 };
    const quiet = { signal: controls.signal };
    const { model } = await new Trainer(datasetOf(rows, recipe, { columns: {}, executor }, quiet), quiet).train(recipe);
    const { classifier } = model;
    const { labels, analyser, terms } = classifier;
    // `auto` changes its text settings when the labelled rows grow large.
    const settings = JSON.stringify(analyser.settings);
    if (tokenised?.settings !== settings) {
      const corpus = await tokenise({ rows: candidates, characters, executor }, analyser.settings, controls);
      tokenised = { settings, corpus, similaritiesOf: termSimilarities(corpus, analyser) };
    }
    const bagOf = knownBags(tokenised.corpus, terms.weights.terms);
    const scores = new Float32Array(candidates.length * labels.length);
    const evidence = candidates.map((row, at) => {
      const scored = classifier.score(row, bagOf(at));
      scores.set(scored.scores, at * labels.length);
      return scored.hasEvidence;
    });
    return {
      labels,
      scores,
      hasEvidence: (candidate) => evidence[candidate],
      similaritiesOf: tokenised.similaritiesOf,
    };
  };
}
