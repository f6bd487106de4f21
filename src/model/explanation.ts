import { sum } from '../base/arrays.js';
import type { Document } from '../base/documents.js';
import { normalise } from '../text/tokens/normalise.js';
import type { Classifier } from './classifier.js';
import type { Lead } from './components/component.js';
import { bestFirst } from './decision.js';
import type { MarkedText } from './marked-text.js';
import { WordCredits } from './word-credits.js';

/** Why a text got its best label. `bias` and the contributions add up to `margin`. */
export interface Explanation {
  best: string;
  /** The runner-up, or `null` if the model has one label. */
  against: string | null;
  /** The lead that `best` has on an empty text. */
  bias: number;
  /** Words, field tokens and rules, the weightiest first. Word pairs and character n-grams count for their words. */
  terms: { term: string; contribution: number }[];
  /** The score of `best` less that of `against`. */
  margin: number;
}

/** Labels are given by position. A side without one counts as 0. */
export function leadOf(ahead: number | undefined, behind: number | undefined): Lead {
  return (row) => (ahead === undefined ? 0 : row[ahead]) - (behind === undefined ? 0 : row[behind]);
}

/** Shares a lead out among a document's words, field tokens and rules. */
export function contributionsTo(
  lead: Lead,
  classifier: Classifier,
  document: Document,
): MarkedText & Pick<Explanation, 'terms'> {
  const credits = new WordCredits(classifier.analyser, document.text);
  for (const scorer of classifier.scorers) scorer.explain(document, lead, credits);
  return { terms: credits.totals(), text: normalise(document.text), words: credits.words() };
}

export function explain(classifier: Classifier, document: Document): MarkedText & { explanation: Explanation } {
  const { labels, scorers } = classifier;
  const { scores } = classifier.score(document);
  const ranked = bestFirst([...labels.keys()], scores);
  const lead = leadOf(ranked[0], ranked.at(1));
  const { terms, ...marked } = contributionsTo(lead, classifier, document);
  const names = { best: labels[ranked[0]], against: labels[ranked[1]] ?? null };
  const bias = sum(scorers.map((scorer) => lead(scorer.bias)));
  return { explanation: { ...names, bias, terms, margin: lead(scores) }, ...marked };
}
