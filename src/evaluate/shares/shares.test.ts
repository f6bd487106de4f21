import { describe, expect, it } from 'vitest';
import { indices } from '../../base/arrays.js';
import { shuffle } from '../../learn/folds/random.js';
import { estimateShare, modelWeightOf, ShareSums } from '../../metrics/share-estimate.js';
import { mean, wilsonInterval } from '../../metrics/statistics.js';
import { shares } from './shares.js';

describe("a share's estimate", () => {
  /** 500 tables of 2,000 rows with 300 labelled, where a fifth of the rows have the label. */
  function trials(guessOf) {
    return Array.from({ length: 500 }, (_, seed) => {
      const sums = new ShareSums();
      shuffle(indices(2000), seed).forEach((row, at) => {
        const truth = Number(row % 5 === 0);
        if (at < 300) sums.addKnown(truth, guessOf(truth, row));
        else sums.addUnknown(guessOf(truth, row));
      });
      const { share, low, high } = estimateShare(sums, modelWeightOf(sums));
      const plain = wilsonInterval(sums.knownPositives, 300);
      return { share, holds: Number(low <= 0.2 && 0.2 <= high), width: (high - low) / (plain[1] - plain[0]) };
    });
  }
  const meanOf = (results, figure) => mean(results.map((result) => result[figure]));

  it.each([
    ['a good model that guesses too high', (truth, row) => (truth || row % 11 === 0 ? 0.95 : 0.15), 0.65],
    ['a useless model', (_, row) => (row % 7) / 7, 0.95],
    ['a model that has it backwards', (truth) => 1 - truth, 0.95],
  ])('is unbiased and holds the truth with %s', (_, guessOf, widest) => {
    const results = trials(guessOf);
    expect(meanOf(results, 'share')).toBeCloseTo(0.2, 2);
    expect(meanOf(results, 'holds')).toBeGreaterThan(0.92);
    expect(meanOf(results, 'width')).toBeLessThan(widest);
  });
});

describe('shares', () => {
  const method = 'multinomial';
  /** "price" has a fifth of the first month's rows, and three fifths of the second's. */
  const ROWS = Array.from(shuffle(indices(600), 1), (row) => {
    const month = 1 + (row % 2);
    const label = (row >> 1) % 5 < 2 * month - 1 ? 'price' : 'staff';
    return { text: `${label === 'price' ? 'costly' : 'rude'} w${row} v${row}`, label, month };
  });
  const partly = (rows, count) => rows.map(({ label, ...row }, at) => (at < count ? { ...row, label } : row));
  const notesOf = async (rows) => {
    const notes = [];
    await shares(rows, { method, onNote: ({ message }) => notes.push(message) });
    return notes.join('\n');
  };

  it('estimates each label overall and by a column', async () => {
    const result = await shares(partly(ROWS, 150), { method, by: 'month', labels: 'price' });
    const around = (share) => [{ label: 'price', share: expect.closeTo(share, 1.5) }];
    expect(result).toMatchObject({
      ...{ documents: 600, labelled: 150, labels: around(0.4) },
      by: [
        { value: '1', documents: 300, labels: around(0.2) },
        { value: '2', documents: 300, labels: around(0.6) },
      ],
    });
    expect(result.labels[0].high - result.labels[0].low).toBeLessThan(0.06);
  });

  it('is exact where every row has a label, and knows nothing of a slice where none has', async () => {
    expect((await shares(ROWS)).labels[0]).toEqual({ label: 'price', share: 0.4, low: 0.4, high: 0.4 });
    const { by } = await shares([...partly(ROWS, 150), { text: 'costly', month: 3 }], { method, by: 'month' });
    expect(by[2].labels[0]).toMatchObject({ low: 0, high: 1 });
  });

  it('orders the values of a column by the numbers in them', async () => {
    const rows = ROWS.map((row, at) => ({ ...row, week: `week ${9 + (at % 2)}` }));
    expect((await shares(rows, { by: 'week' })).by.map(({ value }) => value)).toEqual(['week 9', 'week 10']);
  });

  it('takes no residuals from rows that were not chosen at random, and warns where they are not marked', async () => {
    const pickedFirst = [...ROWS.slice(0, 100), ...ROWS.slice(100).sort((a, b) => a.label.localeCompare(b.label))];
    const rows = partly(pickedFirst, 250);
    expect(await notesOf(rows)).toContain('do not look like a random sample');
    expect(await notesOf(partly(ROWS, 250))).not.toContain('random sample');
    const marked = rows.map((row, at) => ({ ...row, learnOnly: at >= 100 }));
    expect(await notesOf(marked)).not.toContain('random sample');
    expect((await shares(marked, { method })).labels[0].share).toBeCloseTo(0.4, 1.5);
  });

  it('refuses rows without any label, and a mistyped column', async () => {
    await expect(shares(partly(ROWS, 0))).rejects.toThrow('none of the 600 rows has a label');
    await expect(shares(ROWS, { by: 'mnth' })).rejects.toThrow('no row has a value in "mnth"');
  });
});
