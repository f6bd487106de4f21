import { fileURLToPath } from 'node:url';
import { read } from '../../src/node/files/read.js';
import { workspace } from './command.js';
import { collect } from './streams.js';

export const awkward = (name) => fileURLToPath(new URL(`../awkward/${name}`, import.meta.url));

/** The path of a file that lasts for one test. */
export const saved = (name, content) => workspace({ [name]: content }).path(name);

/** A file's rows as `labels: text`, with `+` between labels, `?` before an unjudged one, and `-` for a row without any. */
export async function rowsOf(path, options = {}) {
  return (await collect(read(path, options))).map(({ text, label, labels = label ?? '-', unjudged = [] }) => {
    return `${[labels, unjudged.map((name) => `?${name}`)].flat().join('+')}: ${text}`;
  });
}

/** How many rows have each set of labels. */
export function tally(rows) {
  const counts = {};
  for (const [labels] of rows.map((row) => row.split(': '))) counts[labels] = (counts[labels] ?? 0) + 1;
  return counts;
}

/** Reads a file that is refused, and then again under each option that the error advises with a value, or as a switch. */
export async function followAdvice(path, options = {}) {
  const error = await rowsOf(path, options).then(
    () => Promise.reject(new Error(`${path} was read without a question`)),
    (refusal) => refusal,
  );
  const results = {};
  for (const { option, value = option === 'exactLabels' || undefined } of error.remedies) {
    if (value !== undefined) results[`${option}=${value}`] = await rowsOf(path, { ...options, [option]: value });
  }
  return results;
}
