import type { Document } from '../../base/documents.js';
import type { Analyser } from '../../text/analyser.js';
import { isEvidence } from '../../text/evidence.js';
import type { Bag, Vocabulary } from '../../text/vocabulary/bag.js';
import { createVocabulary } from '../../text/vocabulary/vocabulary.js';
import { scoreBag, valuesOf, weightOf, withRows } from '../../weights/scorer.js';
import type { Weights } from '../../weights/weights.js';
import { creditTerms } from '../explain/term-credits.js';
import type { WordCredits } from '../explain/word-credits.js';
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

/** Scores a document by the weights of its terms. */
export class TermScorer implements Scorer {
  readonly weights: Weights;
  readonly bias: Float64Array;
  readonly #analyser: Analyser;
  readonly #needsEvidence: boolean;
  #vocabulary: Vocabulary | undefined;
  #shares: Float64Array | undefined;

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
    scored.knownShare = scoreBag(this.weights, bag, scored.scores);
    scored.length = bag.size;
    scored.hasEvidence ||= !this.#needsEvidence || isEvidence(bag, this.weights.terms, this.#analyser.settings);
  }

  explain(document: Document, { ahead, behind }: Lead, credits: WordCredits): void {
    const { weights } = this;
    const leadOf = (id: number | undefined): number => weightOf(weights, id, ahead) - weightOf(weights, id, behind);
    const bag = this.bagOf(document);
    const values = valuesOf(weights.valuation, bag);
    // Only the document's own terms are read, so what earlier documents left here does no harm.
    this.#shares ??= new Float64Array(weights.terms.starts.length);
    const shares = this.#shares;
    shares[0] = leadOf(undefined);
    for (let at = 0; at < bag.size; at++) shares[bag.ids[at] + 1] = (values[at] / bag.counts[at]) * leadOf(bag.ids[at]);
    creditTerms({ analyser: this.#analyser, vocabulary: this.#vocabulary as Vocabulary }, document, shares, credits);
  }
}
