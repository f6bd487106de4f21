import { describe, expect, it } from 'vitest';
import { train } from '../../learn/train.js';
import { isSignificant, likelihoodRatio } from '../../metrics/share-change.js';
import { drift } from './drift.js';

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
    expect(isSignificant([2800, 10_000], [2500, 10_000], 1e-5)).toBe(true);
    expect((await drift(model, traffic(2800, 7200), { baseline: traffic(2500, 7500) })).drifted).toBe(false);
  });

  it("has the statistic of SciPy's chi2_contingency with lambda_='log-likelihood'", () => {
    expect(likelihoodRatio([30, 200], [12, 250])).toBeCloseTo(12.56775566631761, 9);
    expect(likelihoodRatio([0, 200], [0, 250])).toBe(0);
  });

  it('refuses an empty period', async () => {
    await expect(drift(await trained, outage, { baseline: [] })).rejects.toThrow('`baseline` has no rows');
  });
});
