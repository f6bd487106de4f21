import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Shuffles in place (Fisher and Yates). The same seed gives the same order everywhere. */
export function shuffle<Items extends { [index: number]: unknown; length: number }>(items: Items, seed: number): Items {
  const generator = mersenne(seed);
  for (let last = items.length - 1; last > 0; last--) {
    const other = uniformInt(generator, 0, last);
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
  return items;
}
