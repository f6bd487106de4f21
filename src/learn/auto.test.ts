import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { describe, expect, it } from 'vitest';
import { TICKETS_TEST, TICKETS_TRAIN } from '../../test/support/examples.js';
import { evaluate, load, train } from '../index.js';
import { read } from '../node.js';

async function rowsIn(path) {
  const rows = [];
  for await (const { text, label } of read(path)) rows.push({ text, label });
  return rows;
}

/** Eight words a row. Each is one of its label's own with the chance `signal`, and otherwise anyone's. */
function noisyRows(count, { signal, seed = 1, labelOf = (at) => 'abc'[at % 3] }) {
  const generator = mersenne(seed);
  const below = (end) => uniformInt(generator, 0, end - 1);
  return Array.from({ length: count }, (_, at) => {
    const word = () => (below(100) < 100 * signal ? labelOf(at) : 'abc'[below(3)]) + below(60);
    return { text: Array.from({ length: 8 }, word).join(' '), label: labelOf(at) };
  });
}

async function trainAndListen(rows, options) {
  const said = [];
  const model = await train(rows, { ...options, onNote: ({ message }) => said.push(message) });
  return { model, said: said.join('\n') };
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
    const maxSize = Math.floor(0.7 * (await train(TRAINING, options)).toBytes().length);
    const { model, said } = await trainAndListen(TRAINING, { ...options, maxSize });
    expect(model.toBytes().length).toBeLessThanOrEqual(maxSize);
    expect(said).toMatch(/`maxSize` took the model from .* and its estimated accuracy from/);
    await expect(train(TRAINING, { ...options, maxSize: 100 })).rejects.toThrow('`maxSize` is too small');
  });
});

describe('auto', () => {
  it('says what is in reach when a precision is not, and does not answer', async () => {
    const { model, said } = await trainAndListen(TRAINING.slice(0, 300), { precision: 0.999 });
    expect(said).toMatch(/out of reach.*`precision: 0\.\d+` is in reach/);
    expect(model.predict(FRESH[0].text)).toMatchObject({ predicted: null, abstained: 'low-confidence' });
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
