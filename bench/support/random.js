import { createHash } from 'node:crypto';

/** A copy of `items` in a random order that depends only on `seed`. */
export function shuffled(items, seed) {
  const keys = items.map((_, at) => createHash('md5').update(`${seed} ${at}`).digest().readUIntBE(0, 6));
  return [...items.keys()].sort((a, b) => keys[a] - keys[b]).map((at) => items[at]);
}
