import type { TermList } from '../text/vocabulary/term-list.js';

/** A matrix by terms: term t's entries run from `starts[t]` to `starts[t + 1]`, in the order of their labels. */
export interface SparseWeights {
  readonly starts: Uint32Array;
  readonly labels: Uint16Array;
  readonly values: Float64Array;
}

/** The length that each kind of term is scaled to: character n-grams, fields and rules, words. */
export type BlockLengths = readonly [characters: number, extras: number, words: number];

/** (1 + ln tf) · idf, with each kind of term scaled to a fixed Euclidean length. */
export interface TfIdf {
  readonly idf: Float32Array;
  /** The idf that a term would have if no training document held it. */
  readonly unknownIdf: number;
  /** The kinds are consecutive ranges of ids. These are the first ids of the second and the third. */
  readonly firstExtra: number;
  readonly firstWord: number;
  readonly blockLengths: BlockLengths;
}

/** A term's value in a document. */
export type Valuation = 'count' | 'presence' | TfIdf;

/**
 * A linear model: score[label] = bias[label] + Σ value[term] · weight[term][label].
 *
 * Smoothing gives every term a weight under every label, so the matrix is stored as a sum of small parts:
 * weight[term][label] = perLabel[label] + perTerm[term] + perGroup[group of term][label] + sparse[term][label].
 */
export interface Weights {
  readonly terms: TermList;
  readonly valuation: Valuation;
  readonly bias: Float64Array;
  readonly perLabel: Float64Array;
  /** Whether a term outside the vocabulary has the weight `perLabel`, in place of none. */
  readonly chargesUnknown?: boolean;
  readonly perTerm?: Float64Array;
  readonly perGroup?: { readonly groupOf: Uint32Array; readonly table: Float64Array };
  readonly sparse: SparseWeights;
  /** `sparse` again, with its zeros, a row for each term. Only `withRows` sets it. */
  readonly rows?: Float64Array;
}
