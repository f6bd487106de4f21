import { describe, expect, it } from 'vitest';
import { TICKETS_TEST, TICKETS_TRAIN } from '../../test/support/examples.js';
import { noisyRows, trainAndListen } from '../../test/support/noisy-rows.js';
import { awkward } from '../../test/support/reading.js';
import { evaluate, load, train } from '../index.js';
import { read } from '../node.js';

async function rowsIn(path) {
  const rows = [];
  for await (const { text, label } of read(path)) rows.push({ text, label });
  return rows;
}

const [TRAINING, FRESH] = [noisyRows(1500, { signal: 0.35 }), noisyRows(3000, { signal: 0.35, seed: 2 })];
const FINAL = [{ method: 'auto' }, { method: 'svm' }, { method: 'complement', calibrate: true }];

describe.each([...FINAL, { method: 'multinomial', oneVsRest: true, calibrate: true }])('%o', (options) => {
  it('estimates its accuracy on new rows, and its probabilities hold there', async () => {
    const model = await train(TRAINING, options);
    const { accuracy, calibrationError } = await evaluate(model, FRESH);
    expect(accuracy).toBeGreaterThan(0.65);
    expect(Math.abs(model.estimate.accuracy - accuracy)).toBeLessThan(0.04);
    expect(calibrationError).toBeLessThan(0.04);
  });

  it('keeps a promise of precision on new rows', async () => {
    const { answered } = await evaluate(await train(TRAINING, { ...options, precision: 0.9 }), FRESH);
    expect(answered.accuracy).toBeGreaterThan(0.89);
    expect(answered.coverage).toBeGreaterThan(0.2);
  });
});

describe.each(FINAL)('%o', (options) => {
  it('estimates chance for labels that mean nothing, however often each row is copied', async () => {
    const rows = noisyRows(300, { signal: 0 });
    const { estimate } = await train([...rows, ...rows, ...rows], options);
    expect(estimate.accuracy).toBeLessThan(0.42);
  });

  it('fits `maxSize`, and says what that cost', async () => {
    // The digests of the rows take four bytes each, and go first.
    const maxSize = Math.floor(0.7 * ((await train(TRAINING, options)).toBytes().length - 4 * TRAINING.length));
    const { model, said } = await trainAndListen(TRAINING, { ...options, maxSize });
    expect(model.toBytes().length).toBeLessThanOrEqual(maxSize);
    expect(said).toMatch(/`maxSize` took the model from .* and its estimated accuracy from/);
    await expect(train(TRAINING, { ...options, maxSize: 100 })).rejects.toThrow('`maxSize` is too small');
  });
});

describe('auto', () => {
  it.each([10, 17, 24, 40])('knows its %i training texts, even where their labels mean nothing', async (count) => {
    for (let seed = 0; seed < 5; seed++) {
      const rows = noisyRows(count, { signal: 0, seed });
      const { accuracy, answered } = await evaluate(await train(rows), rows);
      expect(answered.coverage).toBe(1);
      expect(accuracy).toBeGreaterThan(0.85);
    }
  });

  it('knows the texts of no-terms.csv, which are copies of a few that share hardly a word', async () => {
    const rows = await rowsIn(awkward('defaults/no-terms.csv'));
    expect(await evaluate(await train(rows), rows)).toMatchObject({ accuracy: 1, answered: { coverage: 1 } });
  });

  it('finds no evidence in keyboard noise, and answers a misspelt word', async () => {
    const model = await train(await rowsIn(TICKETS_TRAIN));
    expect(model.predict('qwzx vbnk')).toMatchObject({ predicted: null, abstained: 'no-evidence' });
    expect(model.predict('pasword')).toMatchObject({ predicted: model.predict('password').predicted });
  });

  it('learns from five rows a label, and warns of a label with one', async () => {
    const byLabel = {};
    for (const row of await rowsIn(TICKETS_TRAIN)) byLabel[row.label] = [...(byLabel[row.label] ?? []), row];
    const few = Object.values(byLabel).flatMap((rows) => rows.slice(0, 5));
    const single = { text: 'Please send the press kit and your logo', label: 'press' };
    const { model, said } = await trainAndListen([...few, single], {});
    expect(said).toContain('"press" has only one row');
    expect(model.predict(single.text).best).toBe('press');
    const { accuracy, majorityBaseline } = await evaluate(model, await rowsIn(TICKETS_TEST));
    expect(accuracy).toBeGreaterThan(1.5 * majorityBaseline);
  });

  it('finds more of a rare label under a uniform prior', async () => {
    const labelOf = (at) => (at % 12 === 0 ? 'a' : 'bc'[at % 2]);
    const [training, fresh] = [1, 2].map((seed) => noisyRows(1200, { signal: 0.35, seed, labelOf }));
    const recallUnder = async (options) => (await evaluate(await train(training, options), fresh)).macro.recall;
    expect(await recallUnder({ prior: 'uniform' })).toBeGreaterThan((await recallUnder({})) + 0.03);
  });

  it.each([{}, { method: 'multinomial', calibrate: true }])(
    'stays calibrated under a uniform prior, with %j',
    async (options) => {
      const labelOf = (at) => (at % 12 === 0 ? 'a' : 'b');
      const [training, fresh] = [1, 2].map((seed) => noisyRows(1500, { signal: 0.3, seed, labelOf }));
      const model = await train(training, { ...options, prior: 'uniform' });
      const rare = fresh
        .map((row) => ({ ...row, ...model.predict(row.text) }))
        .filter(({ predicted }) => predicted === 'a');
      const meanOf = (measure) => rare.reduce((sum, row) => sum + measure(row), 0) / rare.length;
      expect(Math.abs(meanOf(({ confidence }) => confidence) - meanOf(({ label }) => label === 'a'))).toBeLessThan(
        0.08,
      );
    },
  );

  it("learns from its labels' names where rows are few, and neither counts nor scores them", async () => {
    const names = { a: 'card_arrival', b: 'lostPassword', c: '3' };
    const rows = TRAINING.slice(0, 30).map(({ text, label }) => ({ text, label: names[label] }));
    const model = await train(rows);
    expect(['arrival', 'password', '3'].map((text) => model.predict(text).predicted)).toEqual([
      'card_arrival',
      'lostPassword',
      null,
    ]);
    expect([model.describe().documents, model.estimate.documents]).toEqual([30, 30]);
  });

  it('takes the features that it is given in place of its own', async () => {
    const { settings } = (await train(TRAINING, { ngrams: 1, chars: 0 })).describe();
    expect(settings).toMatchObject({ ngrams: '1', chars: '0' });
  });

  it('gives each document its own set of labels, also after saving', async () => {
    const pairsOf = (rows) =>
      rows
        .slice(1)
        .map((row, at) =>
          at % 2 === 0 ? row : { text: `${row.text} ${rows[at].text}`, labels: [row.label, rows[at].label] },
        );
    const [training, fresh] = [1, 2].map((seed) => pairsOf(noisyRows(600, { signal: 0.8, seed })));
    const model = await load((await train(training)).toBytes());
    expect((await evaluate(model, fresh)).micro.f).toBeGreaterThan(0.9);
    const { micro } = await evaluate(await train(training, { precision: 0.99 }), fresh);
    expect(micro.precision).toBeGreaterThan(0.98);
  });
});
