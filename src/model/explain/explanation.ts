import { sum } from '../../base/arrays.js';
import type { Document } from '../../base/documents.js';
import { normalise } from '../../text/tokens/normalise.js';
import type { Classifier } from '../classifier.js';
import type { Lead } from '../components/component.js';
import { bestFirst, type DecisionOptions } from '../decision.js';
import type { MarkedText } from './marked-text.js';
import { WordCredits } from './word-credits.js';

/** Why a text got one of its many labels. `bias` and the contributions add up to `score`. */
export interface LabelExplanation {
  label: string;
  bias: number;
  terms: Explanation['terms'];
  score: number;
}

/** Why a text got its best label. `bias` and the contributions add up to `margin`. */
export interface Explanation {
  best: string;
  /** The runner-up, or `null` if the model has one label. */
  against: string | null;
  /** The lead that `best` has on an empty text or, with an encoder, before any word counts. */
  bias: number;
  /** Words, field tokens and rules, the weightiest first. Word pairs and character n-grams count for their words. */
  terms: { term: string; contribution: number }[];
  /** The score of `best` less that of `against`. */
  margin: number;
  /** With many labels a document, where labels do not compete: the reasons for each label that is given, best first. */
  labels?: LabelExplanation[];
}

export function leadOf(ahead: number | undefined, behind: number | undefined): Lead {
  const lead = (row: Float64Array): number =>
    (ahead === undefined ? 0 : row[ahead]) - (behind === undefined ? 0 : row[behind]);
  return Object.assign(lead, { ahead, behind });
}

/** Shares a lead out among a document's words, field tokens and rules. */
export function contributionsTo(
  lead: Lead,
  classifier: Classifier,
  document: Document,
): MarkedText & Pick<Explanation, 'terms'> {
  const { analyser } = classifier;
  const credits = new WordCredits(analyser, document.text);
  for (const scorer of classifier.scorers) scorer.explain(document, lead, credits);
  const text = analyser.rewrite(normalise(analyser.clean(document.text)));
  return { terms: credits.totals(), text, words: { [Symbol.iterator]: () => credits.words() } };
}

function biasOf({ scorers }: Classifier, lead: Lead): number {
  return sum(scorers.map((scorer) => lead(scorer.bias)));
}

/** One label's score by itself, for a model whose labels do not compete. */
export function explainLabel(
  classifier: Classifier,
  document: Document,
  label: string,
  scores: Float64Array = classifier.score(document).scores.slice(),
): MarkedText & { explanation: LabelExplanation } {
  const lead = leadOf(classifier.labels.indexOf(label), undefined);
  const { terms, ...marked } = contributionsTo(lead, classifier, document);
  return { explanation: { label, bias: biasOf(classifier, lead), terms, score: lead(scores) }, ...marked };
}

/** `options` decide which of many labels are given, as they do in a prediction. */
export function explain(
  classifier: Classifier,
  document: Document,
  options: DecisionOptions = {},
): MarkedText & { explanation: Explanation } {
  const { labels, decider } = classifier;
  const scored = classifier.score(document);
  const scores = scored.scores.slice();
  const given = decider.decide(scored, options).predictedLabels;
  const ranked = bestFirst([...labels.keys()], scores);
  const lead = leadOf(ranked[0], ranked.at(1));
  const { terms, ...marked } = contributionsTo(lead, classifier, document);
  const names = { best: labels[ranked[0]], against: labels[ranked[1]] ?? null };
  const explanation: Explanation = { ...names, bias: biasOf(classifier, lead), terms, margin: lead(scores) };
  if (given) explanation.labels = given.map((label) => explainLabel(classifier, document, label, scores).explanation);
  return { explanation, ...marked };
}
