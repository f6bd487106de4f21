import type { Document } from '../../base/documents.js';
import type { Analyser } from '../../text/analyser.js';
import { isEvidence } from '../../text/evidence.js';
import { displayTerm, visitTerms } from '../../text/terms.js';
import type { Bag, Vocabulary } from '../../text/vocabulary/bag.js';
import { digestOf } from '../../text/vocabulary/digests.js';
import { termAt } from '../../text/vocabulary/term-list.js';
import { createVocabulary } from '../../text/vocabulary/vocabulary.js';
import { addTerms, scoreBag, valuesOf, withRows } from '../../weights/scorer.js';
import { knownShareOf, typicalityOf } from '../../weights/typicality.js';
import type { Weights } from '../../weights/weights.js';
import type { WordCredits } from '../word-credits.js';
import type { Component, Lead, Scored, Scorer } from './component.js';

/** The component that weighs a document's terms. Every model has one, as its first. */
export interface TermsComponent extends Component {
  /** The number of terms that it predicts with. */
  readonly termCount: number;
  /** Whether each label's score is its log odds against the rest, even where labels compete. */
  readonly isAgainstRest: boolean;
  /** How typical of its label a term with a large weight is, for the lists of strongest terms. */
  prominenceOf(id: number): number;
  createScorer(analyser: Analyser): TermScorer;
}

/** A term's weight under each label, or that of a term which the model lacks. */
export function weightsOfTerm(weights: Weights, id: number | undefined): Float64Array {
  const row = new Float64Array(weights.bias.length);
  const size = id === undefined ? 0 : 1;
  addTerms(weights, { size, ids: Uint32Array.of(id ?? 0), unknown: 1 - size }, Float64Array.of(1), row);
  return row;
}

/** Scores a document by the weights of its terms. */
export class TermScorer implements Scorer {
  readonly weights: Weights;
  readonly bias: Float64Array;
  readonly #analyser: Analyser;
  readonly #needsEvidence: boolean;
  #vocabulary: Vocabulary | undefined;

  constructor(weights: Weights, analyser: Analyser, needsEvidence: boolean = true) {
    this.weights = withRows(weights);
    this.bias = weights.bias;
    this.#analyser = analyser;
    this.#needsEvidence = needsEvidence;
  }

  /** The next call reuses the bag. */
  bagOf(document: Document): Bag {
    this.#vocabulary ??= createVocabulary(this.#analyser, this.weights.terms);
    return this.#vocabulary.bagOf(document);
  }

  addScores(document: Document, scored: Scored): void {
    this.addBag(this.bagOf(document), scored);
  }

  /** `addScores`, for a document that has been tokenised. */
  addBag(bag: Bag, scored: Scored): void {
    scoreBag(this.weights, bag, scored.scores);
    scored.length = bag.size;
    scored.knownShare = knownShareOf(this.weights.valuation, bag);
    scored.typicality = typicalityOf(this.weights.valuation, scored);
    scored.hasEvidence ||= !this.#needsEvidence || isEvidence(bag, this.weights.terms, this.#analyser.settings);
  }

  explain(document: Document, lead: Lead, credits: WordCredits): void {
    const shares = this.#sharesOf(this.bagOf(document), lead);
    const shareOfUnknown = lead(weightsOfTerm(this.weights, undefined));
    visitTerms(this.#analyser, document, (term, start, end) => {
      const share =
        shares.get(term) ?? (this.#analyser.settings.mask ? shares.get(digestOf(term)) : undefined) ?? shareOfUnknown;
      if (share === 0) return;
      if (start === undefined || end === undefined) credits.add(displayTerm(term), share);
      else credits.spread(share, start, end);
    });
  }

  /** What one occurrence of each of a bag's terms adds to the lead. */
  #sharesOf(bag: Bag, lead: Lead): Map<string, number> {
    const { weights } = this;
    const values = valuesOf(weights.valuation, bag);
    const shares = new Map<string, number>();
    for (let at = 0; at < bag.size; at++) {
      const id = bag.ids[at];
      shares.set(termAt(weights.terms, id), (values[at] / bag.counts[at]) * lead(weightsOfTerm(weights, id)));
    }
    return shares;
  }
}
