// For sections that measure answers and not time, and so call the library in their own process.
export { calibrate, evaluate, train } from '../../dist/index.js';

/** Numbers from 0 up to 1, by a linear congruential generator. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function shuffled(rows, seed) {
  const random = seeded(seed);
  const keyed = rows.map((row) => ({ row, key: random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ row }) => row);
}

/** Runs the parts that the command line names, or all of them. */
export async function runParts(parts) {
  const asked = process.argv.slice(2).filter((name) => name in parts);
  for (const name of asked.length > 0 ? asked : Object.keys(parts)) await parts[name]();
}
