import type { ByteSpan, Document } from '../../base/documents.js';
import type { TermList } from './term-list.js';

/** A document's distinct terms: the first `size` entries of `ids` and `counts`. */
export interface Bag {
  size: number;
  ids: Uint32Array;
  counts: Uint32Array;
  /** Occurrences of terms that the vocabulary lacks. */
  unknown: number;
  /** How many of those are character n-grams. A bag that comes from a `Vocabulary` has it. */
  unknownCharacters?: number;
  /**
   * Only a bag that lies in the kernel has this. It adds each term's row of `rows` to `scores`, once or for each
   * occurrence, and returns the number of rows that it added.
   */
  addRows?(rows: Float64Array, once: boolean, scores: Float64Array): number;
}

export const FOLDED: unique symbol = Symbol();

/** A reader may bring a document's text as bytes too. The string is then made only if something asks for it. */
export interface FoldedDocument extends Document {
  /**
   * The text normalised and, apart from its ASCII, lower-cased. The documents of a block share one array, so that a
   * vocabulary takes all of them in with one copy.
   */
  readonly [FOLDED]?: ByteSpan;
}

/** Receives counts of a term under one label, which is known by its column. */
export type CellVisitor = (term: number, column: number, occurrences: number, documents: number) => void;

export type Occurrences = 'words' | 'characters' | 'term';

/** Turns documents into term ids. */
export interface Vocabulary {
  /** The next call reuses the bag. */
  bagOf(document: FoldedDocument): Bag;
  /**
   * The id of each occurrence of a kind of term in a folded text, or -1 for a term that it lacks. Words come first, then
   * word pairs and so on. Character n-grams come by their start, then by their length. A `term` is the whole text.
   * The next call may reuse the array, which may be longer than the ids.
   */
  idsOf(kind: Occurrences, folded: string): Int32Array;
  /** The terms by id. The next `bagOf` may reuse the list's memory. */
  terms(): TermList;
}

/** How many terms the document had, known or not. It does not depend on the vocabulary. */
export function tokensIn({ size, counts, unknown }: Bag): number {
  let tokens = unknown;
  for (let at = 0; at < size; at++) tokens += counts[at];
  return tokens;
}
