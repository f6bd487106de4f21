import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toSource } from '../../base/source.js';
import { readDataset } from '../../learn/data/dataset.js';
import { shuffle } from '../../learn/folds/random.js';
import { toRecipe } from '../../learn/recipe.js';
import { train } from '../../learn/train.js';
import { wilsonInterval } from '../../metrics/statistics.js';
import { score } from '../score/score.js';
import { crossValidate } from './cross-validate.js';
import { splitRows } from './splits.js';

const method = 'multinomial';
const numbered = (count, rowAt) => Array.from({ length: count }, (_, at) => rowAt(at));
const separable = (count) => numbered(count, (at) => ({ label: 'ab'[at % 2], text: `${'xy'[at % 2]} w${at}` }));

async function notesOf(rows, options) {
  const notes = [];
  await crossValidate(rows, { method, ...options, onNote: ({ message }) => notes.push(message) });
  return notes.join('\n');
}

describe('crossValidate', () => {
  const text = fc.array(fc.constantFrom(...'abcdefgh'), { maxLength: 6 }).map((words) => words.join(' '));
  const labels = fc.constantFrom('x', 'y', 'z');
  const start = numbered(9, (at) => ({ labels: ['xyz'[at % 3]], text: `a b w${at}` }));
  const rows = fc
    .oneof(
      ...[labels.map((one) => [one]), fc.uniqueArray(labels)].map((each) =>
        fc.array(fc.record({ text, labels: each })),
      ),
    )
    .map((more) => [...start, ...more]);
  const recipe = fc.record({
    method: fc.constantFrom('multinomial', 'multinomial', 'bernoulli', 'binary', 'complement'),
    select: fc.constantFrom(undefined, undefined, 'mi:2', 'chi2:3', 'frequency:4'),
    minCount: fc.constantFrom(1, 2),
    seed: fc.nat(99),
  });

  it('equals retraining from scratch on each fold, with and without selection', async () => {
    const property = fc.asyncProperty(
      rows,
      recipe,
      fc.integer({ min: 2, max: 4 }),
      async (examples, options, folds) => {
        const dataset = await readDataset(toSource(examples), toRecipe(options), {});
        const { foldOf, tested } = splitRows(dataset, { folds }, options.seed, {});
        const predictions = [];
        for (const fold of tested) {
          const model = await train(
            examples.filter((_, row) => foldOf[row] !== fold),
            { ...options, multiLabel: dataset.multiLabel },
          );
          for (const [row, example] of examples.entries())
            if (foldOf[row] === fold) predictions[row] = model.predict(example, { top: 1 });
        }
        const [{ method: _, folds: each, ...pooled }] = (await crossValidate(examples, { ...options, folds })).results;
        const expected = await score(examples, predictions);
        const groups = new Set(dataset.groupOf).size;
        const interval = wilsonInterval(expected.accuracy * groups, groups).map((end) => expect.closeTo(end, 6));
        const answered = { ...expected.answered, interval: expect.any(Array) };
        expect(pooled).toMatchObject({ ...expected, interval, answered });
        expect(each).toHaveLength(folds);
      },
    );
    await fc.assert(property, { numRuns: 40 });
  });

  it.each([method, 'auto', 'svm'])(
    '%s is at chance on random labels, where selecting on all rows would not be',
    async (method) => {
      const words = numbered(2000, (at) => `w${at}`);
      const noise = numbered(300, (at) => ({
        label: 'ab'[at % 2],
        text: shuffle([...words], at)
          .slice(0, 100)
          .join(' '),
      }));
      const [{ interval }] = (
        await crossValidate(noise, { method, select: 'mi:50', ngrams: '1', chars: '0', folds: 5 })
      ).results;
      expect(interval[0]).toBeLessThan(0.5);
      expect(interval[1]).toBeGreaterThan(0.5);
    },
  );

  it('compares methods on the same folds', async () => {
    const { results, comparisons } = await crossValidate(separable(40), { method: [method, 'majority'], folds: 4 });
    expect(results.map(({ accuracy, folds }) => [accuracy, folds.map(({ documents }) => documents)])).toEqual([
      [1, [10, 10, 10, 10]],
      [0.5, [10, 10, 10, 10]],
    ]);
    expect(comparisons).toMatchObject([
      { methods: [method, 'majority'], difference: 0.5, onlyRight: [20, 0], significant: true },
    ]);
  });

  it('keeps copies and groups in one fold, so that what only they share is not learned', async () => {
    const coverageOf = async (examples, options) =>
      (await crossValidate(examples, { method, folds: 3, ...options })).results[0].answered.coverage;
    const copies = numbered(36, (at) => ({ label: 'ab'[at % 2], text: `w${at % 12}` }));
    expect(await coverageOf(copies)).toBe(0);
    expect(await coverageOf(copies, { ordered: true })).toBe(1);
    expect(await notesOf(copies, { ordered: true, folds: 3 })).toContain('copies of 12 texts');
    const groups = copies.map((row, at) => ({ ...row, text: `${row.text} v${at}`, fields: { Author: row.text } }));
    expect(await coverageOf(groups)).toBeGreaterThan(0.5);
    expect(await coverageOf(groups, { groupColumn: 'author' })).toBe(0);
  });

  it('holds out a share of each label or, in order, the end', async () => {
    const examples = [...separable(12), ...numbered(4, (at) => ({ label: 'c', text: `z${at}` }))];
    const supports = async (options) =>
      (
        await crossValidate(examples.concat(examples.map((row) => ({ ...row, text: `${row.text} again` }))), {
          method,
          ...options,
        })
      ).results[0].labels.map(({ support }) => support);
    // A text and its near copy are held out together.
    expect(await supports({ holdout: 0.25 })).toEqual([4, 4, 2]);
    expect(await supports({ holdout: 0.25, ordered: true })).toEqual([2, 2, 4]);
    expect(await notesOf(examples, { holdout: 0.25, ordered: true })).toMatch(/all rows of "c".*leave out `ordered`/);
  });

  it('works with a note on a label with fewer rows than folds, and on a K above the vocabulary', async () => {
    const notes = await notesOf([...separable(20), { label: 'rare', text: 'z' }], { select: 'mi:999' });
    expect(notes).toMatch(/fewer rows than the 10 folds: "rare"/);
    expect(notes.match(/all are kept/g)).toHaveLength(1);
  });

  it('stops when it is aborted', async () => {
    const stop = new AbortController();
    const onProgress = ({ stage }) => stage === 'cross-validating' && stop.abort();
    await expect(crossValidate(separable(20), { method, signal: stop.signal, onProgress })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });

  it.each([
    [{ folds: 7 }, "7 folds are more than the data's 6 rows. Pass `folds: 6` or fewer."],
    [{ folds: 1 }, '`folds` must be'],
    [{ holdout: 25 }, '`holdout` must be'],
    [{ holdout: 0.01 }, 'leaves nothing to test on'],
    [{ holdout: 0.5, folds: 2 }, 'not both'],
    [{ ordered: true, groupColumn: 'a' }, 'one of the two'],
    [{ groupColumn: 'author' }, 'no row has a value in "author"'],
    [{ folds: 2, minCount: 99 }, 'is left after `minCount: 99`'],
    [{ method: 'auto', holdout: 0.8, ordered: true }, 'a single text to train on'],
    [{ method: 'multinomial,bayes' }, 'one of auto, svm'],
  ])('refuses %j', async (options, message) => {
    await expect(crossValidate(separable(6), { method, ...options })).rejects.toThrow(message);
  });
});
