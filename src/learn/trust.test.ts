import { describe, expect, it } from 'vitest';
import { noisyRows, trainAndListen } from '../../test/support/noisy-rows.js';
import { calibrate, crossValidate, evaluate, load, train } from '../index.js';

const [TRAINING, FRESH, SAMPLE] = [900, 1500, 600].map((count, seed) => noisyRows(count, { signal: 0.45, seed }));
/** Two known words, among six that no training row has. */
const strangers = (count, seed) =>
  noisyRows(count, { signal: 1, seed }).map(({ text }) => ({
    text: text.replace(/^((?:\S+ ){2})(.*)/, (_, known, rest) => known + rest.replace(/[abc]/g, 'zq')),
    label: 'other',
  }));
const figuresOf = ({ labels }, name) => labels.find(({ label }) => label === name);
const model = await train(TRAINING);

describe('groups', () => {
  it('keep edited copies from raising the estimate', async () => {
    const rows = noisyRows(200, { signal: 0 });
    const edited = rows.map((row) => ({ ...row, text: `RE: ${row.text.toUpperCase()} thanks` }));
    const { model, said } = await trainAndListen([...rows, ...edited], {});
    expect(model.estimate.accuracy).toBeLessThan(0.45);
    expect(said).toMatch(/rows are copies or near copies/);
    const [low, high] = model.estimate.interval;
    // 400 independent rows would give a width of 0.09.
    expect(high - low).toBeGreaterThan(0.12);
  });

  it('do not hide the signal where a few templates fill all the data', async () => {
    const templates = noisyRows(7, { signal: 0 });
    const rows = Array.from({ length: 1200 }, (_, at) => ({
      text: `${templates[at % 7].text} hint${at % 3} order${at}`,
      label: 'abc'[at % 3],
    }));
    expect(
      (await train(rows, { method: 'multinomial', ngrams: '1-2', calibrate: true })).estimate.accuracy,
    ).toBeGreaterThan(2 / 3);
  });

  it('reach the inner folds, so that a promise does not rest on a name that a thread shares', async () => {
    const threads = noisyRows(400, { signal: 0 }).map(({ text }, at) => ({
      text: `${text} name${at >> 2} name${at >> 2} name${at >> 2}`,
      label: 'ab'[((at >> 2) ** 2 % 7) % 2],
      thread: at >> 2,
    }));
    const options = { precision: 0.95, folds: 3, chars: 0 };
    const coverageUnder = async (more) =>
      (await crossValidate(threads, { ...options, ...more })).results[0].answered.coverage;
    expect(await coverageUnder({})).toBeGreaterThan(0.5);
    expect(await coverageUnder({ groupColumn: 'thread' })).toBeLessThan(0.1);
  });
});

describe('rows', () => {
  it('count by their weight', async () => {
    const weighted = TRAINING.map((row) => ({ ...row, w: row.label === 'a' ? 8 : 1 }));
    const recallOf = async (each) => figuresOf(await evaluate(each, FRESH), 'a').recall;
    expect(await recallOf(await train(weighted, { weightColumn: 'w' }))).toBeGreaterThan(
      (await recallOf(model)) + 0.05,
    );
    await expect(train(weighted, { weightColumn: 'w', method: 'binary' })).rejects.toThrow('counts each row once');
    await expect(train(weighted.with(4, { ...weighted[4], w: 0 }), { weightColumn: 'w' })).rejects.toThrow(
      'example 5: "w" must hold a number above 0',
    );
    await expect(train(weighted, { weightColumn: 'v' })).rejects.toThrow('no row has a value in "v"');
  });

  it('that are grouped by their label get a warning', async () => {
    const rows = TRAINING.slice(0, 60).map((row) => ({ ...row, team: row.label }));
    expect((await trainAndListen(rows, { groupColumn: 'team' })).said).toMatch(
      /all rows of "a", "b", "c" fall in one fold/,
    );
  });

  it('that are for learning only stay out of the estimate, with no option', async () => {
    const hard = noisyRows(300, { signal: 0, seed: 9 }).map((row) => ({ ...row, learnOnly: true }));
    const { estimate } = await train([...TRAINING.slice(0, 300), ...hard]);
    expect(estimate.documents).toBe(300);
  });
});

describe('familiarity', () => {
  it('is the share of valid texts that look stranger', async () => {
    const saved = await load(model.toBytes());
    const refused = (rows) =>
      rows.filter(({ text }) => saved.predict(text, { minFamiliarity: 0.1 }).abstained === 'unfamiliar').length /
      rows.length;
    expect(refused(FRESH)).toBeGreaterThan(0.05);
    expect(refused(FRESH)).toBeLessThan(0.15);
    expect(refused(strangers(200, 5))).toBeGreaterThan(0.5);
  });

  it('guards a promise of precision, unless that is turned off', async () => {
    const { model: guarded, said } = await trainAndListen(TRAINING, { precision: 0.9 });
    expect(guarded.describe().minFamiliarity).toBe(0.05);
    expect(said).toMatch(/Only `calibrate`.* can promise anything about live traffic/);
    expect((await train(TRAINING, { precision: 0.9, minFamiliarity: 0 })).describe().minFamiliarity).toBe(0);
  });

  it('refuses texts like the outside rows of training, and never gives their label', async () => {
    const wary = await train([...TRAINING, ...strangers(300, 5)], { outside: 'other' });
    expect(wary.labels).toEqual(['a', 'b', 'c']);
    const { outside, answered } = await evaluate(wary, [...FRESH, ...strangers(500, 6)], { outside: 'other' });
    expect(outside.refused).toBeGreaterThan(0.3);
    expect(answered.documents).toBeGreaterThan(0.85 * FRESH.length);
  });
});

describe('calibrate', () => {
  const live = [...SAMPLE, ...strangers(300, 7)];

  it('keeps a promise on traffic that training did not foresee, with the same weights', async () => {
    const calibrated = await load((await calibrate(model, live, { precision: 0.85, outside: 'other' })).toBytes());
    const traffic = [...FRESH, ...strangers(750, 8)];
    expect((await evaluate(model, traffic, { outside: 'other' })).answered.accuracy).toBeLessThan(0.65);
    const { answered } = await evaluate(calibrated, traffic, { outside: 'other' });
    expect(answered.accuracy).toBeGreaterThan(0.83);
    expect(answered.coverage).toBeGreaterThan(0.2);
    const scoresOf = (each) => each.predict(FRESH[0].text, { top: 3 }).top.map(({ score }) => score);
    expect(scoresOf(calibrated)).toEqual(scoresOf(model));
  });

  it('leaves out training rows, counts unknown labels as wrong, and keeps the targets that the model has', async () => {
    const promised = await calibrate(model, SAMPLE, { precision: 0.85 });
    const again = await calibrate(promised, [...TRAINING, ...live]);
    expect(again.estimate.documents).toBe(SAMPLE.length);
    expect(again.describe().settings).toMatchObject({ precision: 0.85, outside: 'other' });
    expect((await trainAndListen(TRAINING.slice(0, 300), { like: again })).said).toMatch(
      /calibrated on live traffic.*Run `calibrate`/,
    );
    expect(again.estimate.answered.accuracy).toBeGreaterThan(0.85);
    expect(again.estimate.answered.coverage).toBeLessThan((2 / 3) * promised.estimate.answered.coverage + 0.05);
    await expect(calibrate(model, TRAINING)).rejects.toThrow('at least 10 new rows');
  });

  it('says how many rows a target needs', async () => {
    await expect(calibrate(model, SAMPLE.slice(0, 40), { precision: 0.98 })).rejects.toThrow(
      /needs about [\d,]+ scored rows/,
    );
  });

  it('makes an open model final', async () => {
    const calibrated = await calibrate(await train(TRAINING, { method: 'multinomial' }), SAMPLE);
    expect(calibrated.open).toBe(false);
    expect((await evaluate(await load(calibrated.toBytes()), FRESH)).calibrationError).toBeLessThan(0.05);
  });
});

describe('targets', () => {
  const labelOf = (at) => (at % 20 === 0 ? 'a' : 'b');
  const [skewed, freshSkewed] = [1, 2].map((seed) => noisyRows(2000, { signal: 0.25, seed, labelOf }));

  it('that are out of reach fail, and name one that is met', async () => {
    const error = await train(TRAINING, { precision: 0.9999 }).catch((thrown) => thrown);
    expect(error.code).toBe('unmet');
    const { value } = error.remedies.at(-1);
    expect((await train(TRAINING, { precision: value })).estimate.answered.accuracy).toBeGreaterThan(value);
  });

  it('find a rare label, as the warning advises', async () => {
    const { said } = await trainAndListen(skewed, { chars: 0, precision: 0.9 });
    expect(said).toMatch(/"a" is rare.*`recall: "a=0.8"`/);
    expect(said).toMatch(/commonest label is right 95.0%/);
    const eager = await load((await train(skewed, { chars: 0, recall: { a: 0.8 } })).toBytes());
    expect(figuresOf(await evaluate(eager, freshSkewed), 'a').answered.recall).toBeGreaterThan(0.74);
  });

  it('hold for one label, or for each', async () => {
    const answeredUnder = async (precision) =>
      (await evaluate(await train(TRAINING, { precision, minFamiliarity: 0 }), FRESH)).labels.map(
        ({ answered }) => answered,
      );
    const [a, b] = await answeredUnder('a=0.95');
    expect(a.precision).toBeGreaterThan(0.93);
    expect(b.recall).toBeGreaterThan(a.recall);
    for (const { precision } of await answeredUnder('*=0.95')) expect(precision).toBeGreaterThan(0.93);
    await expect(train(TRAINING, { recall: 'z=0.9' })).rejects.toThrow('names "z", but the labels are');
  });

  it('can be set by hand', () => {
    const { text } = FRESH.find((row) => model.predict(row.text).best === 'b');
    const { probability } = model.predict(text, { label: 'a' });
    expect(model.predict(text, { threshold: `a=${probability}` })).toMatchObject({
      predicted: 'a',
      best: 'b',
      confidence: probability,
    });
    expect(model.predict(text, { threshold: 'b=1' })).toMatchObject({ predicted: null, abstained: 'low-confidence' });
  });
});

describe('many labels a text', async () => {
  const withParent = (rows) =>
    rows.map(({ text, label }, at) => ({
      text,
      labels: label === 'a' && at % 2 === 0 ? ['a', 'a/child'] : label === 'c' ? [] : [label],
    }));
  const [training, fresh] = [TRAINING, FRESH.slice(0, 300)].map(withParent);
  const many = await load((await train(training)).toBytes());

  it('never gives a child without its parent', () => {
    const given = fresh.map(({ text }) => many.predict(text, { threshold: ['a=0.9', 'a/child=0.1'] }).predictedLabels);
    expect(given.filter((labels) => labels.includes('a/child')).length).toBeGreaterThan(0);
    expect(given.filter((labels) => labels.includes('a/child') && !labels.includes('a'))).toEqual([]);
  });

  it('decides each label by itself, and agrees with itself', () => {
    for (const { text } of [...fresh, { text: '' }]) {
      const { predicted, predictedLabels, best, confidence, abstained, top } = many.predict(text, {
        top: 3,
        minConfidence: 0.7,
      });
      const probabilityOf = (name) => top.find(({ label }) => label === name).probability;
      expect(predictedLabels).toEqual(
        many.predict(text).predictedLabels.filter((label) => probabilityOf(label) >= 0.7),
      );
      expect(predicted).toBe(predictedLabels[0] ?? null);
      expect(confidence).toBe(probabilityOf(predicted ?? best));
      if (abstained) expect(predictedLabels).toEqual([]);
    }
  });

  it('does not learn that a label is absent where nobody judged it', async () => {
    const hide = (unjudged) =>
      training.map((row, at) =>
        at % 4 === 0 ? row : { text: row.text, labels: row.labels.filter((label) => label !== 'b'), unjudged },
      );
    const f1Of = async (rows) => figuresOf(await evaluate(await train(rows), fresh), 'b').f;
    const judged = await f1Of(training.filter((_, at) => at % 4 === 0));
    expect(await f1Of(hide(['b']))).toBeGreaterThan(judged - 0.05);
    const meanProbability = async (rows) => {
      const each = await train(rows);
      return fresh.reduce((sum, { text }) => sum + each.predict(text, { label: 'b' }).probability, 0) / fresh.length;
    };
    expect(await meanProbability(hide(['b']))).toBeGreaterThan(2 * (await meanProbability(hide(undefined))));
  });
});
