// Finds each document's answer among another file's or list's.

import { type Controls, inform, warn } from '../../base/controls.js';
import { type Document, keptOf, type Row } from '../../base/documents.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { cleanLabels } from '../../base/labels.js';
import { counted, grouped, quoted } from '../../base/phrases.js';
import { type Answer, judged } from '../../metrics/answer.js';
import { isRecord, type Labelled, type Predicted, toAnswer, toTruth } from './answers.js';

export type Items<Item> = Iterable<Item> | AsyncIterable<Item>;

/** One document's truth and answer, checked. */
export interface Pair extends Pick<Row, 'id' | 'text' | 'unjudged' | 'kept'> {
  readonly truth: readonly string[] | undefined;
  readonly answer: Answer;
}

export interface PairingOptions extends Controls {
  /** A column to keep, from whichever side has it. */
  readonly by?: string;
}

/** An item of one side, with what tells it from the others. The id and the text are empty where it has none. */
interface Keyed {
  readonly item: unknown;
  readonly row: number;
  readonly id: string;
  readonly text: string;
}

type Names = readonly [gold: string, predicted: string];

async function* keyed(items: Items<unknown>, name: string): AsyncGenerator<Keyed> {
  if (typeof items !== 'object' || items === null || !(Symbol.iterator in items || Symbol.asyncIterator in items)) {
    throw new BagwiseError('bad-option', `${name} must be an array or other iterable of labels.`);
  }
  let row = 0;
  for await (const item of items) {
    const { id, text } = isRecord(item) ? item : {};
    yield { item, row: ++row, id: String(id ?? '').trim(), text: typeof text === 'string' ? text : '' };
  }
}

/** fastText writes probabilities where the text would be. */
const PROBABILITIES = /^(?:\s*(?:[01]\.\d+|\d(?:\.\d+)?e-\d+|1)(?!\S))+\s*$/;

/** What is left of a text when a system has rewrapped it, lower-cased it and stripped its punctuation. */
function gistOf(text: string): string {
  if (PROBABILITIES.test(text)) return '';
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}]/gu, '') || text.replace(/\s/g, '')
  );
}

const differ = (first: string, second: string): boolean => first !== second && first !== '' && second !== '';

function textsDiffer(truth: Keyed, answer: Keyed): boolean {
  return differ(truth.text, answer.text) && differ(gistOf(truth.text), gistOf(answer.text));
}

/** Each truth's answer by a key, or else the first truth that has none. Items with one key pair up in their order. */
function matchBy(keyOf: (item: Keyed) => string, truths: readonly Keyed[], answers: readonly Keyed[]): Keyed[] | Keyed {
  const waiting = new Map<string, Keyed[]>();
  for (const answer of answers.toReversed()) {
    const key = keyOf(answer);
    if (waiting.has(key)) waiting.get(key)?.push(answer);
    else waiting.set(key, [answer]);
  }
  const matched = truths.map((truth) => waiting.get(keyOf(truth))?.pop());
  return truths[matched.indexOf(undefined)] ?? (matched as Keyed[]);
}

/** Readers number the rows of a file that has no ids, and such a number says nothing about which row it is. */
function areRowNumbers(items: readonly Keyed[]): boolean {
  return [0, 1].some((less) => items.every(({ id, row }) => id === String(row - less)));
}

/** The answers in the order of the truths, for rows that do not agree where they stand. */
function align(
  truths: readonly Keyed[],
  answers: readonly Keyed[],
  names: Names,
  controls: Controls,
): readonly Keyed[] {
  const both = names.join(' and ');
  const hasTexts = [truths, answers].every((side) => side.some(({ text }) => gistOf(text) !== ''));
  const hasIds = [truths, answers].every((side) => side.every(({ id }) => id !== ''));
  const byId = hasIds ? matchBy(({ id }) => id, truths, answers) : undefined;
  const otherTexts = Array.isArray(byId) ? truths.filter((truth, at) => textsDiffer(truth, byId[at])) : [];
  if (Array.isArray(byId) && otherTexts.length === 0) {
    inform(controls, `${both} are in different orders, so their rows are matched by id.`);
    return byId;
  }
  const byText = hasTexts ? matchBy(({ text }) => gistOf(text), truths, answers) : undefined;
  if (Array.isArray(byText)) {
    const hasMoved = byText.some((answer, at) => answer !== answers[at]);
    if (hasMoved) inform(controls, `${both} are in different orders, so their rows are matched by text.`);
    return byText;
  }
  const isNumbered = areRowNumbers(truths) || areRowNumbers(answers);
  if (Array.isArray(byId) && (!isNumbered || 2 * otherTexts.length < truths.length)) {
    const where = `${counted(otherTexts.length, 'row')}, first under the id ${quoted(otherTexts[0].id)}`;
    warn(controls, `${both} are matched by id, though their texts differ in ${where}.`);
    return byId;
  }
  const ids = new Set(truths.map(({ id }) => id));
  if (!hasTexts && isNumbered && !answers.some(({ id }) => ids.has(id))) return answers;

  const lost = (byText ?? byId ?? truths[0]) as Keyed;
  const key = byText ? `the text ${quoted(lost.text)}` : `the id ${quoted(lost.id)}`;
  const problem = `row ${grouped(lost.row)} of ${names[0]} has ${key}, and ${names[1]} has no answer for it.`;
  const remedy =
    'Give both the same ids or texts. To match by order alone, give the answers as labels and nothing else.';
  throw new BagwiseError('mismatch', `${problem} ${remedy}`);
}

/** The items from `first` on. */
async function restOf(first: IteratorResult<Keyed>, others: AsyncIterable<Keyed>): Promise<Keyed[]> {
  const rest: Keyed[] = first.done ? [] : [first.value];
  for await (const item of others) rest.push(item);
  return rest;
}

/** Empty strings at the end are a file's spare lines, and do not count. */
const lengthOf = (items: readonly Keyed[]): number => items.findLastIndex(({ item }) => item !== '') + 1;

/** A checked pair from a truth and its answer, which may be one and the same record. */
export function toPair(truth: unknown, answer: unknown, row: number, by?: string): Pair {
  const { id, text } = isRecord(truth) ? truth : {};
  const keptIn = (item: unknown): Row['kept'] => (isRecord(item) ? keptOf(item as object as Document, [by ?? '']) : {});
  try {
    // Two coders are compared only on the labels that both have judged.
    const unjudged = [
      ...new Set([truth, answer].flatMap((item) => (isRecord(item) && cleanLabels(item.unjudged)) || [])),
    ];
    const labels = toTruth(truth);
    return {
      id: String(id ?? row),
      text: typeof text === 'string' ? text : '',
      truth: labels && judged(labels, unjudged),
      answer: toAnswer(answer),
      unjudged: unjudged.length > 0 ? unjudged : undefined,
      kept: by === undefined ? undefined : { ...keptIn(answer), ...keptIn(truth) },
    };
  } catch (error) {
    throw locate(error, { line: row });
  }
}

/**
 * Matches the truth with the answers. They stream while their ids and texts agree row by row. From the first row where
 * they do not, the rest is held in memory and matched by id or by text.
 */
export async function* pairUp(
  gold: Items<Labelled>,
  predicted: Items<Predicted>,
  options: PairingOptions,
  names: Names = ['gold', 'predicted'],
): AsyncIterable<Pair> {
  const sides = [keyed(gold, names[0]), keyed(predicted, names[1])];
  try {
    let done = 0;
    let [truth, answer] = [await sides[0].next(), await sides[1].next()];
    while (!truth.done && !answer.done) {
      if (differ(truth.value.id, answer.value.id) || textsDiffer(truth.value, answer.value)) break;
      yield toPair(truth.value.item, answer.value.item, ++done, options.by);
      [truth, answer] = [await sides[0].next(), await sides[1].next()];
    }
    const [truths, answers] = [await restOf(truth, sides[0]), await restOf(answer, sides[1])];
    if (lengthOf(truths) !== lengthOf(answers)) {
      const [expected, found] = [done + lengthOf(truths), done + lengthOf(answers)];
      const problem = `${names[0]} has ${counted(expected, 'row')}, but ${names[1]} has ${grouped(found)}.`;
      throw new BagwiseError('mismatch', `${problem} Give one answer for each row.`);
    }
    if (lengthOf(truths) === 0) return;
    const aligned = align(truths, answers, names, options);
    for (const [at, { item, row }] of truths.entries()) yield toPair(item, aligned[at].item, row, options.by);
  } finally {
    await Promise.all(sides.map((side) => side.return(undefined)));
  }
}
