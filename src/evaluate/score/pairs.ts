import { type Controls, warn } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { counted, grouped } from '../../base/phrases.js';
import type { Answer } from '../../metrics/answer.js';
import { isRecord, type Labelled, type Predicted, toAnswer, toTruth } from './answers.js';

export type Items<Item> = Iterable<Item> | AsyncIterable<Item>;

/** One document's truth and answer, checked. */
export interface Pair {
  readonly id: string;
  readonly text: string;
  readonly truth: readonly string[] | undefined;
  readonly answer: Answer;
}

async function* iterate<Item>(items: Items<Item>, name: string): AsyncGenerator<Item> {
  if (typeof items !== 'object' || items === null || !(Symbol.iterator in items || Symbol.asyncIterator in items)) {
    throw new BagwiseError('bad-option', `${name} must be an array or other iterable of labels.`);
  }
  yield* items;
}

/** How many items are left, from `first` on. Empty strings at the end are a file's spare lines, and do not count. */
async function lengthOf(first: IteratorResult<unknown>, rest: AsyncIterator<unknown>): Promise<number> {
  let length = 0;
  for (let item = first, seen = 1; !item.done; item = await rest.next(), seen++) if (item.value !== '') length = seen;
  return length;
}

const textOf = (item: unknown): string => (isRecord(item) && typeof item.text === 'string' ? item.text : '');

/** Systems rewrap, lower-case and strip texts, and fastText writes a probability where the text would be. */
function areOtherTexts(a: string, b: string): boolean {
  if (a === b) return false;
  const [first, second] = [a, b].map((text) => text.replace(/e-\d|\P{L}/gu, '').toLowerCase());
  return first !== '' && second !== '' && first !== second;
}

/** Matches the truth with the answers by their order. `names` are what messages call the two. */
export async function* pairUp(
  gold: Items<Labelled>,
  predicted: Items<Predicted>,
  controls: Controls,
  names: readonly string[] = ['gold', 'predicted'],
): AsyncIterable<Pair> {
  const [truths, answers] = [iterate(gold, names[0]), iterate(predicted, names[1])];
  let otherTexts = 0;
  let firstOther = 0;
  try {
    for (let row = 1; ; row++) {
      const [truth, answer] = [await truths.next(), await answers.next()];
      if (truth.done || answer.done) {
        const lengths = [row - 1 + (await lengthOf(truth, truths)), row - 1 + (await lengthOf(answer, answers))];
        if (lengths[0] === lengths[1]) break;
        const problem = `${names[0]} has ${counted(lengths[0], 'row')}, but ${names[1]} has ${grouped(lengths[1])}.`;
        throw new BagwiseError('mismatch', `${problem} They are matched by order: give one answer for each row.`);
      }
      const text = textOf(truth.value);
      if (areOtherTexts(text, textOf(answer.value)) && otherTexts++ === 0) firstOther = row;
      const id = String((isRecord(truth.value) ? truth.value.id : undefined) ?? row);
      try {
        yield { id, text, truth: toTruth(truth.value), answer: toAnswer(answer.value) };
      } catch (error) {
        throw locate(error, { line: row });
      }
    }
  } finally {
    await Promise.all([truths.return(undefined), answers.return(undefined)]);
  }
  if (otherTexts === 0) return;
  const where = `${counted(otherTexts, 'row')}, first in row ${grouped(firstOther)}`;
  warn(controls, `the texts of ${names.join(' and ')} differ in ${where}. Check that both are in the same order.`);
}
