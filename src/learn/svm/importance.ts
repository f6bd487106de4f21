import { inverseFrequency, mapDocuments } from '../../weights/linear.js';

/**
 * How much a unit of a term's weight moves scores, over all documents: the term's typical value, times the root of
 * the share of documents that hold it. Pruning drops the weights whose size times this is least.
 */
export function importanceOf(termDocuments: number, documents: number): number {
  return inverseFrequency(termDocuments, documents) * Math.sqrt(termDocuments / documents);
}

export function importancesOf(termDocuments: Uint32Array, documents: number, into?: Float32Array): Float32Array {
  return mapDocuments(termDocuments, (own) => importanceOf(own, documents), into);
}

/** Weights less important than this are dropped as soon as they are solved. */
export const NEGLIGIBLE = 1e-4;

/** Positive floats are in the order of their bits, whose top twelve tell sizes 6% apart. */
const BIN_SHIFT = 19;
const NEGLIGIBLE_BIN = new Uint32Array(Float32Array.of(NEGLIGIBLE).buffer)[0] >>> BIN_SHIFT;

/** The positions of the sizes that are not negligible or, if there are more than `most`, of about that many of the largest. */
export function largest(sizes: Float32Array, most: number): Uint32Array {
  const bits = new Uint32Array(sizes.buffer, sizes.byteOffset, sizes.length);
  const bins = new Uint32Array(2 ** (31 - BIN_SHIFT));
  for (let at = 0; at < bits.length; at++) bins[bits[at] >>> BIN_SHIFT]++;
  let [lowest, count] = [bins.length, 0];
  while (lowest > NEGLIGIBLE_BIN && count < most) count += bins[--lowest];
  const positions = new Uint32Array(count);
  for (let at = 0, found = 0; found < count; at++) if (bits[at] >>> BIN_SHIFT >= lowest) positions[found++] = at;
  return positions;
}
