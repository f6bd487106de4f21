import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { sum } from '../../base/arrays.js';

/** Shuffles in place (Fisher and Yates). The same seed gives the same order everywhere. */
export function shuffle<Items extends { [index: number]: unknown; length: number }>(items: Items, seed: number): Items {
  const generator = mersenne(seed);
  for (let last = items.length - 1; last > 0; last--) {
    const other = uniformInt(generator, 0, last);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A position, drawn in proportion to its weight. The draws of turns 1, 2, 3… are spread evenly, and need no generator. */
export function drawWeighted(weights: readonly number[], turn: number): number {
  let lot = ((turn * GOLDEN_RATIO) % 1) * sum(weights);
  let at = 0;
  for (; at < weights.length - 1 && lot >= weights[at]; at++) lot -= weights[at];
  return at;
}
