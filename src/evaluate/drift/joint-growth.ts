// Whether words have grown together. A few dozen texts of a new kind raise many words a little, and none of them enough.

import { shuffle } from '../../learn/folds/random.js';
import { effectSize } from '../../metrics/share-change.js';

/** A word counts from this many standard deviations of growth. Below that there is mostly noise. */
const LEAST_DEVIATIONS = 1.5;

/** For each of so many words, how many of the texts hold it. A text is a list of distinct word ids. */
export function textCountsOf(texts: readonly Uint32Array[], words: number): Uint32Array {
  const counts = new Uint32Array(words);
  for (const text of texts) for (const word of text) counts[word]++;
  return counts;
}

/**
 * A permutation test of the words' summed squared growth. The texts are dealt out to the two periods at random, again
 * and again, and the real periods must beat every deal. Luck does that as often as `level`.
 */
export function haveGrownTogether(
  now: readonly Uint32Array[],
  before: readonly Uint32Array[],
  words: number,
  level: number,
): boolean {
  const all = [...now, ...before];
  const totals = textCountsOf(all, words);
  const deviation = Math.sqrt(1 / now.length - 1 / all.length);
  // Only the smaller period is counted, since the totals give the other.
  const isNowSmaller = now.length <= before.length;
  const smaller = isNowSmaller ? now : before;
  function growthWith(texts: readonly Uint32Array[]): number {
    return textCountsOf(texts, words).reduce((growth, count, word) => {
      const inNow = isNowSmaller ? count : totals[word] - count;
      if (inNow * all.length <= totals[word] * now.length) return growth;
      const deviations = effectSize([inNow, now.length], [totals[word], all.length]) / deviation;
      return growth + Math.max(0, deviations - LEAST_DEVIATIONS) ** 2;
    }, 0);
  }
  const found = growthWith(smaller);
  for (let deal = 1; deal < 1 / level; deal++) {
    if (growthWith(shuffle(all, deal).slice(0, smaller.length)) >= found) return false;
  }
  return true;
}
