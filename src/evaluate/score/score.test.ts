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

  it('warns of rows without a truth, of other texts and of labels spelt otherwise', async () => {
    expect(await warningsOf(['a', '', null], ['a', 'a', 'a'])).toEqual(['skipped 2 rows without a true label.']);
    expect(await warningsOf(['1', '0'], ['1.0', '0.0'])).toEqual([
      expect.stringContaining('spelt alike'),
      expect.stringContaining('stay apart'),
    ]);
    const rows = (...texts) => texts.map((text) => ({ text, label: 'a' }));
    expect(await warningsOf(rows('One, two', 'x'), rows('one\n two', '1.2e-05'))).toEqual([]);
    expect(await warningsOf(rows('a', 'b', 'c'), rows('a', 'c', 'b'))).toEqual([
      expect.stringContaining('2 rows, first in row 2'),
    ]);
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
