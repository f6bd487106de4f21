// A model is a list of components. Each adds to every label's score, and the decision policy turns the sums into an answer.
import type { Document } from '../../base/documents.js';
import type { Analyser } from '../../text/analyser.js';
import type { WordCredits } from '../explain/word-credits.js';
import type { Sections } from '../file/container.js';

/** What a model's components found in a document. */
export interface Scored {
  readonly scores: Float64Array;
  /** The number of distinct terms that the model knows. */
  length: number;
  /** Whether any component knows something in the document. */
  hasEvidence: boolean;
  /** How much of the document the model knows, from 0 to 1. */
  knownShare: number;
  /** How much the document looks like the training texts of some label. It is 0 or more, and only its order matters. */
  typicality: number;
}

/** How far one label is ahead of another in a row of scores or weights. */
export interface Lead {
  (row: Float64Array): number;
  /** Labels are given by position. A side without one counts as 0. */
  readonly ahead: number | undefined;
  readonly behind: number | undefined;
}

/** A component that has been made ready to answer. */
export interface Scorer {
  /** What it adds to each label's score, whatever the document. */
  readonly bias: Float64Array;
  /** Is told which documents come next, if it can work on several more quickly than on each alone. */
  expect?(documents: readonly Document[]): void;
  /** Adds its scores, with their bias, and its evidence. */
  addScores(document: Document, scored: Scored): void;
  /** Shares its part of a lead, without the bias, out among the document's words. */
  explain(document: Document, lead: Lead, credits: WordCredits): void;
}

export interface Component {
  /** The name of its section in a model's file. A release that lacks the kind refuses the file by this name. */
  readonly kind: string;
  /** The options that shaped it, by their names in `train`. */
  readonly settings: object;
  /** Its own section, and any optional ones. */
  encode(): Sections;
  createScorer(analyser: Analyser): Scorer;
}
