import { describe, expect, it } from 'vitest';
import { loadTiny } from '../../../test/support/tiny-encoder.js';
import { sum } from '../../base/arrays.js';
import { train } from '../../learn/train.js';
import { fisherTest } from '../../metrics/share-change.js';
import { drift } from './drift.js';
import { labelLevels } from './label-levels.js';

const WORDS = { billing: ['invoice', 'refund', 'charge'], delivery: ['parcel', 'courier', 'late'] };
const rowAt = (label, at) => ({
  label,
  text: `my ${WORDS[label][at % 3]} ${WORDS[label][(at >> 2) % 3]} n${at % 40} m${at % 37}`,
});
const traffic = (billing, delivery, from = 0) => [
  ...Array.from({ length: billing }, (_, at) => rowAt('billing', from + at)),
  ...Array.from({ length: delivery }, (_, at) => rowAt('delivery', from + at)),
];
const outage = Array.from({ length: 40 }, (_, at) => ({ text: `outage q${at} z${at}, call 020 7946 0958` }));
const trained = train(traffic(30, 90), { method: 'svm' });

describe('drift', () => {
  it('finds none between like periods, or between a period and what the model expects', async () => {
    const [model, rows] = [await trained, traffic(55, 145, 500)];
    expect(await drift(model, rows, { baseline: traffic(50, 150, 200) })).toMatchObject({
      ...{ documents: 200, against: { source: 'baseline', documents: 200 }, drifted: false, newTerms: [] },
      labels: [{ label: 'billing', share: 0.275, expected: 0.25, drifted: false }, { label: 'delivery' }],
    });
    expect(await drift(model, rows)).toMatchObject({
      ...{ against: { source: 'model', documents: 120 }, drifted: false },
      labels: [{ expected: 0.25 }, { expected: 0.75 }],
    });
  });

  it("finds a label's share tripled, and the words that grew with it", async () => {
    const { drifted, labels, newTerms } = await drift(await trained, traffic(120, 80), { baseline: traffic(40, 160) });
    expect([drifted, labels[0].drifted]).toEqual([true, true]);
    expect(newTerms.map(({ term }) => term).sort()).toEqual(WORDS.billing.toSorted());
  });

  it.each([undefined, traffic(50, 150)])('finds texts of a new kind, and shows them masked (%#)', async (baseline) => {
    const { unfamiliar, newTerms } = await drift(await trained, [...traffic(30, 90, 300), ...outage], { baseline });
    expect(unfamiliar.drifted).toBe(true);
    expect(newTerms.at(-1).term).toMatch(/^[,<>]$/);
    const found = newTerms.find(({ term }) => term === 'outage');
    expect(found).toMatchObject({ share: 0.25, expected: 0 });
    expect(found.examples).toEqual(Array(3).fill(expect.stringMatching(/^outage q\d+ z\d+, call <number>$/)));
  });

  it("does not expect new texts to be as familiar as the model's own training rows", async () => {
    const [model, rows] = [await trained, traffic(50, 150, 500)];
    const { unfamiliar } = await drift(model, rows, { baseline: traffic(30, 90) });
    expect(unfamiliar).toEqual((await drift(model, rows)).unfamiliar);
    expect(unfamiliar.expected).toBeGreaterThan(0);
  });

  it('takes no small change for drift, however many rows make it significant', async () => {
    const model = await train(traffic(30, 90), { method: 'multinomial' });
    expect(fisherTest([2800, 10_000], [2500, 10_000])).toBeLessThan(1e-5);
    expect((await drift(model, traffic(2800, 7200), { baseline: traffic(2500, 7500) })).drifted).toBe(false);
  });

  it('finds words that have grown together, where none has grown enough alone', async () => {
    const model = await train(traffic(30, 90), { method: 'multinomial' });
    const withWords = (words) => traffic(50, 150).map((row, at) => ({ text: `${row.text} ${words[at % 20] ?? ''}` }));
    const watch = (words) => drift(model, withWords(words), { baseline: traffic(50, 150) });
    expect(await watch(['outage'])).toMatchObject({ drifted: false, newTerms: [{ term: 'outage', share: 0.05 }] });
    const { newTerms } = await watch('outage offline down broken stuck frozen dead gone'.split(' '));
    expect(newTerms.map(({ drifted }) => drifted)).toEqual(Array(8).fill(true));
  });

  it('needs a baseline for a model that was learned from label names alone', async () => {
    const pile = traffic(20, 20).map(({ text }) => ({ text }));
    const named = await train(pile, { encoder: await loadTiny(), labels: ['refund', 'parcel'] });
    await expect(drift(named, pile)).rejects.toThrow('Give an earlier period as `baseline`');
    expect((await drift(named, pile, { baseline: pile })).drifted).toBe(false);
  });

  it('refuses an empty period', async () => {
    await expect(drift(await trained, outage, { baseline: [] })).rejects.toThrow('`baseline` has no rows');
  });
});

describe('one label among many', () => {
  // Every third label is twice as common. Each period has texts of its own, of words that all periods share.
  const usual = Array.from({ length: 75 }, (_, label) => (label % 3 === 0 ? 2 : 1));
  const period = (name, scale, ofSecond = scale) =>
    usual.flatMap((weight, label) =>
      Array.from({ length: label === 1 ? ofSecond : weight * scale }, (_, at) => ({
        label: `l${label}`,
        text: `word${label} ${name} n${at % 5}`,
      })),
    );
  const model = train(period('first', 10), { method: 'multinomial' });
  const driftedLabels = async (now, baseline) =>
    (await drift(await model, now, { baseline })).labels.filter(({ drifted }) => drifted).map(({ label }) => label);

  it('is found from 15 rows to 42, since the training rows point to it', async () => {
    expect(await driftedLabels(period('later', 15, 42), period('later', 15))).toEqual(['l1']);
  });

  it('is not pointed to by training rows that are the baseline itself', async () => {
    const baseline = period('first', 10);
    expect(await driftedLabels(period('later', 10, 31), period('later', 10))).toEqual(['l1']);
    expect(await driftedLabels(period('later', 10, 31), baseline)).toEqual([]);
  });

  it('is drift from 1% to 2.2%, but not to 1.8%, however many rows there are', async () => {
    expect(await driftedLabels(period('later', 100, 225), period('later', 100))).toEqual(['l1']);
    expect(await driftedLabels(period('later', 100, 180), period('later', 100))).toEqual([]);
  });

  it('gets its level from the others, so that the chance of a false alarm stays the same', () => {
    const [totals, training] = [
      [40, 80, 41, 39],
      [9, 9, 30, 2],
    ].map((counts) => counts.map((count) => [count, 200]));
    for (const known of [training, undefined]) expect(sum(labelLevels(0.01, totals, known))).toBeCloseTo(0.01, 12);
  });
});

describe('fisherTest', () => {
  it.each([
    [[30, 200], [12, 250], 0.00024917484902610247],
    [[0, 200], [9, 250], 0.004723374927466408],
    [[2800, 10_000], [2500, 10_000], 1.532524964998559e-6],
    [[5_000_300, 1e7], [5e6, 1e7], 0.8932728408227023],
    [[0, 200], [0, 250], 1],
  ])("equals the mid-p value from SciPy's hypergeom: %j, %j", (first, second, p) => {
    expect(fisherTest(first, second) / p).toBeCloseTo(1, 6);
  });

  it('is 0 where the chance is too small to hold', () => {
    expect(fisherTest([9e5, 1e6], [1e5, 1e6])).toBe(0);
  });
});
