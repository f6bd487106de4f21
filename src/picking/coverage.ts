import { argmax } from '../base/arrays.js';

/** Squaring leaves little of the faint likeness that any two texts have. */
function squareInPlace(cosines: Float32Array): void {
  for (let at = 0; at < cosines.length; at++) cosines[at] *= Math.max(0, cosines[at]);
}

/**
 * Chooses `count` of some rows so that as many as possible are close to a chosen or a labelled row. This is greedy
 * facility location: it prefers a row that is typical of many others and unlike those that have labels. The rows that
 * add most come first.
 *
 * `similarities` has a list for each of the rows, and then one for each labelled row, with its cosine to each
 * of the rows. The lists are overwritten.
 */
export function mostCovering(similarities: readonly Float32Array[], count: number): number[] {
  const size = similarities[0]?.length ?? 0;
  const covered = new Float32Array(size);
  function cover(row: Float32Array): void {
    for (let at = 0; at < size; at++) covered[at] = Math.max(covered[at], row[at]);
  }
  function gainOf(row: Float32Array): number {
    let gain = 0;
    for (let at = 0; at < size; at++) gain += Math.max(0, row[at] - covered[at]);
    return gain;
  }
  similarities.forEach(squareInPlace);
  similarities.slice(size).forEach(cover);
  const gains = similarities.slice(0, size).map(gainOf);
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, size)) {
    // A gain can only shrink, so only the largest needs to be brought up to date.
    const best = argmax(gains);
    gains[best] = gainOf(similarities[best]);
    if (argmax(gains) !== best) continue;
    chosen.push(best);
    cover(similarities[best]);
    gains[best] = -1;
  }
  return chosen;
}
