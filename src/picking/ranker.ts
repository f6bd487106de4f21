import type { Row } from '../base/documents.js';

/** What is known so far. */
export interface Lesson {
  /** Rows that have labels. */
  readonly labelled: readonly Row[];
  /** Labels to reckon with even where no row has them yet. */
  readonly named: readonly string[];
  readonly multiLabel: boolean;
}

/** What a model makes of the candidates. */
export interface CandidateScores {
  readonly labels: readonly string[];
  /** Log odds, or the like: a score for each label, for one candidate after another. */
  readonly scores: Float32Array;
  /** Where there are vectors, those of some candidates. */
  vectorsOf?(candidates: readonly number[]): Float32Array[];
}

/** Scores the same candidates after each lesson, and prepares each text only once. */
export type Ranker = (lesson: Lesson) => Promise<CandidateScores>;
