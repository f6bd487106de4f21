import type { Document } from '../../base/documents.js';
import type { TermList } from './term-list.js';

/** A document's distinct terms: the first `size` entries of `ids` and `counts`. */
export interface Bag {
  size: number;
  ids: Uint32Array;
  counts: Uint32Array;
  /** Occurrences of terms that the vocabulary lacks. */
  unknown: number;
}

/** Turns documents into term ids. */
export interface Vocabulary {
  /** The next call reuses the bag. */
  bagOf(document: Document): Bag;
  /** The terms by id. The next `bagOf` may reuse the list's memory. */
  terms(): TermList;
}

/** How many terms the document had, known or not. It does not depend on the vocabulary. */
export function tokensIn({ size, counts, unknown }: Bag): number {
  let tokens = unknown;
  for (let at = 0; at < size; at++) tokens += counts[at];
  return tokens;
}
