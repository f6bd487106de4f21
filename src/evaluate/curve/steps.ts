// What changes from one point of a curve to the next.

import { type Controls, inform } from '../../base/controls.js';
import { counted, grouped } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { Dataset } from '../../learn/data/dataset.js';
import { shuffle } from '../../learn/folds/random.js';

export type Step = number | 'all';

/** 10, 30, 100, 300… from `least` up to well below `limit`, and then all. */
function usualSteps(least: number, limit: number): Step[] {
  const steps: number[] = [];
  for (let power = 10; power < limit; power *= 10) steps.push(power, 3 * power);
  return [...steps.filter((step) => step >= least && 1.2 * step < limit), 'all'];
}

/** Ascending steps, among which those that reach the `limit` of `noun`s have become one, `all`. */
export function stepsOf(
  given: readonly Step[] | undefined,
  { least, limit, noun }: { least: number; limit: number; noun: string },
  controls: Controls,
): Step[] {
  if (given === undefined) return usualSteps(least, limit);
  const numbers = given.filter((step) => step !== 'all').sort((a, b) => a - b);
  const beyond = numbers.filter((step) => step > limit).map(grouped);
  if (beyond.length > 0) {
    inform(
      controls,
      `${beyond.map((step) => option('at', step)).join(' and ')} is more than the ${counted(limit, noun)} that there are, so all are used.`,
    );
  }
  const within = numbers.filter((step) => step < limit);
  return within.length < given.length ? [...within, 'all'] : within;
}

/**
 * The first `size` of some rows in a seeded order, so that a larger sample holds a smaller one. With one label a
 * document, the order starts with a row of each label and then keeps their proportions.
 */
export function sampleRows({ rows, multiLabel }: Dataset, from: Uint32Array, size: number, seed: number): Uint32Array {
  const shuffled = [...shuffle(from.slice(), seed)];
  const sizes = new Map<string, number>();
  const ranked = shuffled.map((row) => {
    const stratum = multiLabel ? '' : rows[row].labels[0];
    const rank = sizes.get(stratum) ?? 0;
    sizes.set(stratum, rank + 1);
    return { row, stratum, rank };
  });
  const depthOf = ({ stratum, rank }: (typeof ranked)[number]): number => rank / (sizes.get(stratum) as number);
  ranked.sort((a, b) => depthOf(a) - depthOf(b));
  return Uint32Array.from(ranked.slice(0, size), ({ row }) => row).sort();
}
