import { inverseFrequency } from '../../weights/linear.js';

/**
 * How much a unit of a term's weight moves scores, over all documents: the term's typical value, times the root of
 * the share of documents that hold it. Pruning drops the weights whose size times this is least.
 */
export function importanceOf(termDocuments: number, documents: number): number {
  return inverseFrequency(termDocuments, documents) * Math.sqrt(termDocuments / documents);
}

/** Weights less important than this are dropped as soon as they are solved. */
export const NEGLIGIBLE = 1e-4;
