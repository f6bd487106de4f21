import { describe, expect, it } from 'vitest';
import { score } from './score.js';

async function warningsOf(gold, predicted) {
  const warnings = [];
  await score(gold, predicted, { onNote: ({ message }) => warnings.push(message) });
  return warnings;
}

describe('score', () => {
  it('takes labels, numbers, lists of one, examples and generators alike', async () => {
    const expected = await score(['1', 'é', 'é'], ['1', '1', 'é']);
    expect(expected.confusion).toEqual({
      labels: ['1', 'é'],
      matrix: [
        [1, 0],
        [1, 1],
      ],
    });
    async function* answers() {
      yield* [{ label: 1 }, { labels: ['1'] }, { predicted: 'é' }];
    }
    expect(await score([1, [' e\u0301 '], { text: 'x', label: 'é' }], answers())).toEqual(expected);
  });

  it('counts no answer as wrong, and scores the best label of a prediction', async () => {
    const unsure = { predicted: null, best: 'b', confidence: 0.5, abstained: 'low-confidence' };
    expect(await score(['a', 'a', 'b', 'b'], ['a', null, unsure, 'a'])).toMatchObject({
      accuracy: 0.5,
      answered: { coverage: 0.5, accuracy: 0.5 },
      micro: { tp: 2, fp: 1, fn: 2 },
    });
  });

  it('drops rows of a one-label task and labels of a multi-label one', async () => {
    expect(await score(['a', 'b', 'c'], ['a', 'c', 'c'], { labels: 'a,b' })).toMatchObject({
      documents: 2,
      accuracy: 0.5,
    });
    const ofSets = await score(['c', 'b', ['a', 'c']], ['c', 'c', ['c', 'a']], { labels: ['a', 'b'] });
    expect(ofSets).toMatchObject({ documents: 3, micro: { tp: 1, fp: 0, fn: 1 }, precisionAt1: 1 / 3 });
  });

  it('warns of rows without a truth and of labels spelt otherwise', async () => {
    expect(await warningsOf(['a', '', null], ['a', 'a', 'a'])).toEqual(['skipped 2 rows without a true label.']);
    expect(await warningsOf(['1', '0'], ['yes', 'no'])).toEqual([expect.stringContaining('spelt alike')]);
  });

  const row = (id, text, label) => ({ id, text, label });
  const GOLD = [
    row('k', 'Order 1, late!', 'a'),
    row('l', 'Order 2, late!', 'b'),
    row('m', '🙂', 'c'),
    row('n', '🙁', 'd'),
  ];
  const SHUFFLED = [GOLD[0], GOLD[3], GOLD[1], GOLD[2]];

  it.each([
    ['ids', SHUFFLED.map(({ id, label }) => ({ id, label }))],
    ['texts', GOLD.toReversed().map(({ text, label }) => ({ text: text.toLowerCase().replace(',', '\n'), label }))],
    ['texts, where the ids are row numbers', SHUFFLED.map((one, at) => ({ ...one, id: at }))],
    ['ids, where the texts were translated', SHUFFLED.map((one) => ({ ...one, text: `spät ${one.id}` }))],
    ['order, where the ids are row numbers', GOLD.map(({ label }, at) => ({ id: at + 1, label }))],
    ['order, where the texts are probabilities', GOLD.map(({ label }) => ({ text: '0.98 1.2e-05', label }))],
  ])('matches rows by their %s', async (_, answers) => {
    expect(await score(GOLD, answers)).toMatchObject({ documents: 4, accuracy: 1 });
  });

  it.each([
    [GOLD.with(1, row(undefined, 'Order 3, late!', 'b')), 'row 2 of gold has the text "Order 2, late!"'],
    [SHUFFLED.map(({ id, label }) => ({ id: id.replace('m', 'z'), label })), 'row 3 of gold has the id "m"'],
  ])('stops where a row has no answer', async (answers, message) => {
    await expect(score(GOLD, answers)).rejects.toMatchObject({
      code: 'mismatch',
      message: expect.stringContaining(message),
    });
  });

  it('gives the figures of each value of a column, numbers by size', async () => {
    const gold = [10, 9, 10].map((month) => ({ label: 'a', month }));
    expect((await score(gold, ['a', 'a', 'b'], { by: 'month' })).by).toMatchObject([
      { value: '9', documents: 1, accuracy: 1 },
      { value: '10', documents: 2, accuracy: 0.5 },
    ]);
    await expect(score(gold, ['a', 'a', 'b'], { by: 'moth' })).rejects.toThrow('no row has a value in "moth"');
  });

  it.each([
    [['a', 'b', 'c'], ['a'], {}, 'mismatch', 'gold has 3 rows, but predicted has 1'],
    [['a'], ['a', 'b'], {}, 'mismatch', 'gold has 1 row, but predicted has 2'],
    [[], [], {}, 'too-little-data', 'nothing to score'],
    ['ab', 'ab', {}, 'bad-option', 'gold must be an array'],
    [['a'], [{ predicted: 'a', confidence: 87 }], {}, 'bad-row', 'example 1: a confidence must be'],
    [['a'], ['a'], { beta: -1 }, 'bad-option', '`beta`'],
    [['a'], ['a'], { betta: 2 }, 'bad-option', 'betta'],
  ])('refuses %j against %j with %j', async (gold, predicted, options, code, message) => {
    await expect(score(gold, predicted, options)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });
});
