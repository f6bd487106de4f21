// A vector is normalised over its known terms, so one known word in a strange text scores like a whole known text.
// These measures tell the two apart.
import type { TfIdf, Valuation } from './weights.js';

/**
 * The length of the known part of a tf-idf vector over that of the whole, averaged over character n-grams and other
 * terms. It takes the squared lengths of the known parts, and the occurrences of unknown terms. Each of those counts as a
 * term of its own, with the highest idf.
 */
export function knownLength(
  characters: number,
  words: number,
  unknownCharacters: number,
  unknownWords: number,
  unknownIdf: number,
): number {
  const allCharacters = characters + unknownCharacters * unknownIdf ** 2;
  const allWords = words + unknownWords * unknownIdf ** 2;
  const kinds = Number(allCharacters > 0) + Number(allWords > 0);
  return (Math.sqrt(characters / allCharacters || 0) + Math.sqrt(words / allWords || 0)) / (kinds || 1);
}

/**
 * How far the best score stands above the others' mean. An SVM puts the other labels near −1, so this stands for 1 plus
 * the best margin, in a table into which several learners have been added. Scores of `floor` or less are left out.
 */
function leadOverMean(scores: Float64Array, floor: number): number {
  let best = -Infinity;
  let total = 0;
  let count = 0;
  for (let label = 0; label < scores.length; label++) {
    const score = scores[label];
    if (score <= floor) continue;
    best = Math.max(best, score);
    total += score;
    count++;
  }
  return count < 2 ? 1 : Math.max(0, best - (total - best) / (count - 1));
}

/** How much a document looks like the training texts of some label, by its terms. */
export function typicalityOf(
  valuation: Valuation | Omit<TfIdf, 'idf'>,
  { scores, length, knownShare }: { scores: Float64Array; length: number; knownShare: number },
  floor: number = -Infinity,
): number {
  // Counts are not normalised, so their scores grow with the text.
  const divisor = typeof valuation === 'string' ? Math.sqrt(Math.max(1, length)) : 1;
  return (knownShare * leadOverMean(scores, floor)) / divisor;
}
