import { describe, expect, it } from 'vitest';
import { train } from '../../learn/train.js';
import { pairedTest } from '../../metrics/comparisons.js';
import { compare } from './compare.js';
import { verdictOf } from './verdict.js';

const method = 'multinomial';
const rowsOf = (...pairs) => pairs.map(([label, text]) => ({ label, text }));
const times = (count, label, word) => Array.from({ length: count }, (_, at) => ({ label, text: `${word} n${at}` }));
const OLD = rowsOf(['cat', 'meow bark'], ['dog', 'woof growl'], ['cow', 'moo hiss']);
const NEW = rowsOf(['cat', 'meow growl'], ['dog', 'woof bark hiss'], ['cow', 'moo graze']);
const TEST = [
  ...times(12, 'dog', 'bark'),
  ...times(3, 'dog', 'growl'),
  ...times(2, 'cat', 'hiss'),
  ...times(23, 'cat', 'meow'),
];
const models = () => Promise.all([OLD, NEW].map((rows) => train(rows, { method })));

describe('compare', () => {
  it("counts what two runs of predict would, with the p of SciPy's binomtest", async () => {
    const [old, next] = await models();
    const onlyRight = (one, other) =>
      TEST.filter(({ text, label }) => one.predict(text).best === label && other.predict(text).best !== label).length;
    const comparison = await compare(old, next, TEST);
    expect([onlyRight(next, old), onlyRight(old, next)]).toEqual([12, 3]);
    expect(comparison).toMatchObject({
      ...{ documents: 40, changed: 17, fixed: 12, broken: 3, p: expect.closeTo(0.03515625, 12), significant: true },
      ...{ old: { accuracy: 26 / 40 }, new: { accuracy: 35 / 40 }, difference: { accuracy: 9 / 40 } },
      labels: [
        { label: 'cat', support: 25, fixed: 0, broken: 0 },
        { label: 'dog', support: 15, fixed: 12, broken: 3, old: { recall: 0.2 }, new: { recall: 0.8 } },
      ],
      answered: { changed: 17, right: { old: 26 / 40, new: 35 / 40 }, wrong: { difference: -9 / 40 } },
    });
    expect(verdictOf(comparison)).toMatch(/^The new model is better: of 40 rows, the new one fixes 12 and breaks 3/);
    expect(verdictOf(await compare(next, old, TEST))).toMatch(/^The old model is better/);
    expect(verdictOf(await compare(old, next, TEST.slice(8)))).toMatch(/^These rows cannot tell/);
  });

  it('gives only the changes where the rows have no labels', async () => {
    const [old, next] = await models();
    const texts = [...TEST, { text: 'graze' }].map(({ text }) => ({ text }));
    expect(await compare(old, next, texts)).toEqual({
      documents: 41,
      changed: 18,
      moves: [
        { from: 'cat', to: 'dog', documents: 12 },
        { from: 'dog', to: 'cat', documents: 3 },
        { from: 'cow', to: 'dog', documents: 2 },
        { from: 'cat', to: 'cow', documents: 1 },
      ],
      answered: { changed: 18 },
    });
  });

  it('counts an answer to a row that fits no label as wrong', async () => {
    const [old, next] = await models();
    const rows = [...times(2, 'cat', 'meow'), ...times(2, 'other', 'graze')];
    expect(await compare(old, next, rows, { outside: 'other' })).toMatchObject({
      ...{ fixed: 0, broken: 0, old: { outside: { refused: 1 } }, new: { outside: { refused: 0 } } },
      answered: { changed: 2, wrong: { old: 0, new: 0.5 } },
    });
  });

  it('refuses what does not compare', async () => {
    const [old] = await models();
    await expect(compare(old, await train(NEW, { method, multiLabel: true }), TEST)).rejects.toThrow('do not compare');
    await expect(compare(old, TEST, TEST)).rejects.toMatchObject({ code: 'bad-option' });
    await expect(compare(old, old, [])).rejects.toMatchObject({ code: 'too-little-data' });
    await expect(compare(old, old, times(1, 'hen', 'cluck'))).rejects.toMatchObject({ code: 'mismatch' });
  });

  it.each([
    [50, 0.08, 0.02],
    [300, 0.01, 0.03],
  ])('has an interval that holds the true difference 95%% of the time, on %i rows', (rows, fixes, breaks) => {
    // Every outcome is weighed by its trinomial probability.
    const logFactorials = [0];
    for (let count = 1; count <= rows; count++) logFactorials.push(logFactorials[count - 1] + Math.log(count));
    const logTerm = (count, chance) => count * Math.log(chance) - logFactorials[count];
    let held = 0;
    for (let fixed = 0; fixed <= 25; fixed++) {
      for (let broken = 0; broken <= 25; broken++) {
        const { low, high } = pairedTest(fixed, broken, rows);
        const others = logTerm(rows - fixed - broken, 1 - fixes - breaks);
        const chance = Math.exp(logFactorials[rows] + logTerm(fixed, fixes) + logTerm(broken, breaks) + others);
        if (low <= fixes - breaks && fixes - breaks <= high) held += chance;
      }
    }
    expect(held).toBeGreaterThan(0.945);
    expect(held).toBeLessThan(0.99);
  });
});
