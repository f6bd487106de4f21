import { describe, expect, it } from 'vitest';
import { train } from '../../learn/train.js';
import { evaluate } from '../test/evaluate.js';
import { curve } from './curve.js';
import { sampleRows } from './steps.js';

const rowAt = (at) => ({
  label: 'aaab'[at % 4],
  text: `${at % 5 ? 'xxxy'[at % 4] : 'y'} p${at % 7} q${at % 8} w${at}`,
});
const ROWS = Array.from({ length: 80 }, (_, at) => rowAt(at));
const test = Array.from({ length: 40 }, (_, at) => rowAt(100 + at));
const method = 'multinomial';

describe('a curve', () => {
  it('over features gives what train and evaluate give, for each method and measure', async () => {
    const notes = [];
    const words = { ngrams: '1', chars: '0' };
    const options = {
      over: 'features',
      at: '500,3,1',
      by: 'mi,frequency',
      method: 'binary,bernoulli,auto,svm',
      test,
      ...words,
    };
    const { points } = await curve(ROWS, { ...options, onNote: ({ message }) => notes.push(message) });
    expect(points.map(({ x }) => x)).toEqual(Array(8).fill([1, 3, 97]).flat());
    expect(notes).toEqual([expect.stringContaining('`at: "500"` is more than the 97 terms')]);
    for (const { method, by, x, all, ...evaluation } of points) {
      const model = await train(ROWS, { method, ...words, select: all ? undefined : `${by}:${x}` });
      const { unseen: _, ...expected } = await evaluate(model, test);
      expect(evaluation).toEqual(expected);
    }
  });

  it('over size tests every point on the same rows: a holdout, or all folds', async () => {
    const shape = async (options) =>
      (await curve(ROWS, { method, ...options })).points.map(({ x, by, documents }) => [x, by, documents]);
    expect(await shape({})).toEqual([10, 30, 60].map((x) => [x, null, 20]));
    expect(await shape({ folds: 2, at: '1,all' })).toEqual([1, 40].map((x) => [x, null, 80]));
  });

  it('never trains on a row that it scores', async () => {
    const options = { method, test, at: 'all' };
    expect(await curve([...ROWS, ...test.slice(0, 10)], options)).toEqual(await curve(ROWS, options));
    await expect(curve(test, options)).rejects.toThrow('nothing to train on');
  });

  it('draws samples that keep the shares of the labels and hold the smaller ones', () => {
    const dataset = { rows: ROWS.map(({ label }) => ({ labels: [label] })), multiLabel: false };
    const [small, large] = [2, 20].map((size) => [...sampleRows(dataset, Uint32Array.from(ROWS.keys()), size, 0)]);
    expect(large).toEqual(expect.arrayContaining(small));
    expect([small, large].map((rows) => rows.filter((row) => ROWS[row].label === 'b').length)).toEqual([1, 5]);
  });

  it.each([
    [{ by: 'mi' }, '`by` goes with `over: "features"`'],
    [{ over: 'features', select: 'mi:5' }, 'in place of `select`'],
    [{ method: 'auto', at: '1' }, 'a single text to train on'],
    [{ at: '0' }, '`at` must be'],
    [{ test, holdout: 0.5 }, 'leave out `holdout`'],
    [{ test: [{ label: 'c', text: 'x' }] }, "none of the data's labels"],
  ])('refuses bad options (%#)', async (options, message) => {
    await expect(curve(ROWS, { method, ...options })).rejects.toThrow(message);
  });
});
