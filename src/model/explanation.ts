import type { Document } from '../base/documents.js';
import { displayTerm, visitTerms } from '../text/terms.js';
import { normalise } from '../text/tokens/normalise.js';
import type { Bag } from '../text/vocabulary/bag.js';
import { termAt } from '../text/vocabulary/term-list.js';
import { addTerms, valuesOf } from '../weights/scorer.js';
import type { Weights } from '../weights/weights.js';
import type { Classifier } from './classifier.js';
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

/** A term's weight under each label, or that of a term which the model lacks. */
export function weightsOfTerm(weights: Weights, id: number | undefined): Float64Array {
  const row = new Float64Array(weights.bias.length);
  const size = id === undefined ? 0 : 1;
  addTerms(weights, { size, ids: Uint32Array.of(id ?? 0), unknown: 1 - size }, Float64Array.of(1), row);
  return row;
}

/** How far one label is ahead of another in a row of scores or weights. */
type Lead = (row: Float64Array) => number;

/** Labels are given by position. A side without one counts as 0. */
export function leadOf(ahead: number | undefined, behind: number | undefined): Lead {
  return (row) => (ahead === undefined ? 0 : row[ahead]) - (behind === undefined ? 0 : row[behind]);
}

/** What one occurrence of each of a bag's terms adds to the lead. */
function sharesOf(weights: Weights, bag: Bag, lead: Lead): Map<string, number> {
  const values = valuesOf(weights.valuation, bag);
  const shares = new Map<string, number>();
  for (let at = 0; at < bag.size; at++) {
    const id = bag.ids[at];
    shares.set(termAt(weights.terms, id), (values[at] / bag.counts[at]) * lead(weightsOfTerm(weights, id)));
  }
  return shares;
}

/** Shares a lead out among a document's words, field tokens and rules. */
export function contributionsTo(
  lead: Lead,
  classifier: Classifier,
  document: Document,
): MarkedText & Pick<Explanation, 'terms'> {
  const { analyser, weights } = classifier;
  const shares = sharesOf(weights, classifier.bagOf(document), lead);
  const shareOfUnknown = lead(weightsOfTerm(weights, undefined));
  const credits = new WordCredits(analyser, document.text);
  const totals = new Map<string, number>();
  const credit = (term: string, amount: number): unknown => totals.set(term, (totals.get(term) ?? 0) + amount);
  visitTerms(analyser, document, (term, start, end) => {
    const share = shares.get(term) ?? shareOfUnknown;
    if (share === 0) return;
    if (start === undefined || end === undefined) credit(displayTerm(term), share);
    else credits.spread(share, start, end);
  });
  const words = credits.words();
  for (const { text, contribution } of words) credit(text, contribution);

  const terms = Array.from(totals, ([term, contribution]) => ({ term, contribution }));
  terms.sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  return { terms, text: normalise(document.text), words };
}

export function explain(classifier: Classifier, document: Document): MarkedText & { explanation: Explanation } {
  const { labels, weights } = classifier;
  const { scores } = classifier.score(classifier.bagOf(document));
  const ranked = bestFirst([...labels.keys()], scores);
  const lead = leadOf(ranked[0], ranked.at(1));
  const { terms, ...marked } = contributionsTo(lead, classifier, document);
  const names = { best: labels[ranked[0]], against: labels[ranked[1]] ?? null };
  return { explanation: { ...names, bias: lead(weights.bias), terms, margin: lead(scores) }, ...marked };
}
