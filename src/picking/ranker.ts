import type { Row } from '../base/documents.js';

/** What is known so far. */
export interface Lesson {
  /** Rows that have labels. */
  readonly labelled: readonly Row[];
  /** Labels to reckon with even where no row has them yet. */
  readonly named: readonly string[];
  readonly multiLabel: boolean;
}

/** For each of the candidates, and then for each of the labelled rows, its cosine to each candidate. */
export type Similarities = (
  candidates: readonly number[],
  labelled: readonly Row[],
) => Float32Array[] | Promise<Float32Array[]>;

/** What a model makes of the candidates. */
export interface CandidateScores {
  readonly labels: readonly string[];
  /** Log odds, or the like: a score for each label, for one candidate after another. */
  readonly scores: Float32Array;
  /** Whether the model knows anything in a candidate's text. Without that, its best label is arbitrary. */
  hasEvidence(candidate: number): boolean;
  readonly similaritiesOf: Similarities;
}

/** Scores the same candidates after each lesson, and prepares each text only once. */
export type Ranker = (lesson: Lesson) => Promise<CandidateScores>;
