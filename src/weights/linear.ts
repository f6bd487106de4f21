import { FIELD } from '../text/terms.js';
import { lowerBound, type TermList } from '../text/vocabulary/term-list.js';
import type { BlockLengths, TfIdf, Weights } from './weights.js';

/** What decides the tf-idf values of a sorted list of terms. */
export interface Frequencies {
  readonly terms: TermList;
  readonly documents: number;
  /** For each term, the documents that hold it. */
  readonly termDocuments: Uint32Array;
  readonly blockLengths: BlockLengths;
}

/** A fitted model over tf-idf values, as it is stored. Every sparse weight is a whole number of steps. */
export interface Linear extends Frequencies, Pick<Weights, 'bias' | 'perLabel' | 'sparse'> {
  readonly step: number;
}

/** Smoothed as if one more document held every term. A term that no document holds has no value at all. */
export function inverseFrequency(termDocuments: number, documents: number): number {
  return termDocuments === 0 ? 0 : 1 + Math.log((1 + documents) / (1 + termDocuments));
}

/** The parts of tf-idf that do not depend on any one term's documents. */
export function blocksOf({ terms, documents, blockLengths }: Frequencies): Omit<TfIdf, 'idf'> {
  // The prefixes of the kinds sort before any word.
  return {
    unknownIdf: 1 + Math.log(1 + documents),
    firstExtra: lowerBound(terms, FIELD),
    firstWord: lowerBound(terms, '\x04'),
    blockLengths,
  };
}

/** Most terms are in few documents, so their logarithms are looked up. */
const TABULATED = 256;

export function tfIdfOf(frequencies: Frequencies): TfIdf {
  const { documents, termDocuments } = frequencies;
  const table = Float32Array.from({ length: TABULATED }, (_, own) => inverseFrequency(own, documents));
  const idf = new Float32Array(termDocuments.length);
  for (let term = 0; term < idf.length; term++) {
    const own = termDocuments[term];
    idf[term] = own < TABULATED ? table[own] : inverseFrequency(own, documents);
  }
  return { idf, ...blocksOf(frequencies) };
}

export function weightsOf(linear: Linear): Weights {
  const { terms, bias, perLabel, sparse } = linear;
  return { terms, valuation: tfIdfOf(linear), bias, perLabel, sparse };
}
