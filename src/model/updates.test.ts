import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CHINA, rowsOf, textsOf } from '../../test/support/examples.js';
import { load, train } from '../index.js';
import { hasSeen } from './seen.js';

const BAYES = { method: 'multinomial' };
const texts = textsOf([
  'a',
  'B',
  'the',
  'running',
  '__proto__',
  'constructor',
  'é',
  '中文',
  '😀',
  'long'.repeat(40),
  'x!',
]);
const settings = fc.record(
  {
    method: fc.constantFrom('multinomial', 'bernoulli', 'binary', 'complement', 'majority'),
    multiLabel: fc.boolean(),
    oneVsRest: fc.boolean(),
    ngrams: fc.constant('1-3'),
    chars: fc.constant('2-4'),
    keepCase: fc.boolean(),
    stem: fc.constant('english'),
    tokenPattern: fc.constant('\\S+'),
    rules: fc.constant('long: length > 9'),
    select: fc.constantFrom('mi:2', 'frequency:3'),
  },
  { requiredKeys: ['method'] },
);

/** Checks a property of some options and two lists of rows. */
function forAnyData(check) {
  const data = settings.chain((options) => {
    const rows = rowsOf(texts, ['__proto__', 'constructor', 'z', 'é'], options.multiLabel);
    return fc.record({ options: fc.constant(options), first: rows, second: rows, text: texts });
  });
  return fc.assert(fc.asyncProperty(data, check), { numRuns: 30 });
}

const hex = (model) => Buffer.from(model.toBytes()).toString('hex');

it('gives no answer once unlearning has left one label', async () => {
  const model = await train(CHINA, { method: 'multinomial' });
  for (const example of CHINA) if (example.label === 'no') model.unlearn(example);
  expect(model.predict('Chinese')).toMatchObject({ predicted: null, abstained: 'no-evidence' });
});

describe('an open model', () => {
  it('has the same bytes for any order of rows', () =>
    forAnyData(async ({ options, first, second }) => {
      const reordered = [...second, ...first.toReversed()];
      expect(hex(await train(reordered, options))).toBe(hex(await train([...first, ...second], options)));
    }));

  it('is, after learn or merge, the model of all the rows', () =>
    forAnyData(async ({ options, first, second, text }) => {
      const [whole, learner, merger, other] = await Promise.all(
        [[...first, ...second], first, first, second].map((rows) => train(rows, options)),
      );
      const otherBefore = hex(other);
      learner.predict(text);
      for (const row of second) learner.learn(row);
      merger.merge(other);
      expect(learner.predict(text, { top: 9 })).toEqual(whole.predict(text, { top: 9 }));
      expect([learner, merger, other].map(hex)).toEqual([hex(whole), hex(whole), otherBefore]);
    }));

  it('is, after unlearn, the model of the other rows', () =>
    forAnyData(async ({ options, first, second }) => {
      const model = await train(first, options);
      const before = hex(model);
      for (const row of second) model.learn(row);
      for (const row of second) model.unlearn(row);
      expect(hex(model)).toBe(before);
    }));

  it('keeps its bytes and predictions through save and load', () =>
    forAnyData(async ({ options, first, text }) => {
      const model = await train(first, options);
      const copy = await load(model.toBytes());
      expect(copy.predict(text, { top: 9 })).toEqual(model.predict(text, { top: 9 }));
      expect(hex(copy)).toBe(hex(model));
    }));

  it('keeps counts exact past 2^32', async () => {
    const model = await train(CHINA, BAYES);
    for (let round = 0; round < 40; round++) model.merge(model);
    const copy = await load(model.toBytes());
    copy.unlearn(CHINA[0]);
    expect(copy.describe().documents).toBe(4 * 2 ** 40 - 1);
    copy.learn(CHINA[0]);
    expect(hex(copy)).toBe(hex(model));
  });

  it('takes __proto__ and constructor as ordinary terms and labels', async () => {
    const names = ['__proto__', 'constructor'];
    const rows = names.map((name) => ({ text: name, label: name }));
    const model = await load((await train(rows, { ...BAYES, tokenPattern: '\\S+' })).toBytes());
    expect([...names, 'toString'].map((name) => model.predict(name).predicted)).toEqual([...names, null]);
  });

  it('has the same bytes whether labels are left out or respelt, or never were there', async () => {
    const rows = [...CHINA, { text: 'Seoul', label: 'maybe' }, { text: 'Beijing', label: 'YES' }];
    const options = { ...BAYES, labels: ['yes', 'no'] };
    expect(hex(await train(rows, options))).toBe(
      hex(await train([...CHINA, { text: 'Beijing', label: 'yes' }], options)),
    );
  });

  it('knows the texts that it has learned, also by terms that it does not predict with', async () => {
    const model = await train(CHINA, { ...BAYES, select: 'frequency:1' });
    const texts = [CHINA[1].text, CHINA[3].text.toUpperCase(), `${CHINA[1].text} Seoul`, 'Chinese Tokyo'];
    expect(texts.map((text) => hasSeen(model, { text }))).toEqual([true, true, false, false]);
    model.unlearn(CHINA[1]);
    expect(hasSeen(model, CHINA[1])).toBe(false);
  });

  it('goes on leaving out the labels that it was trained without', async () => {
    const model = await train(CHINA, { ...BAYES, labels: ['yes', 'no'] });
    const before = hex(model);
    model.learn({ text: 'Seoul', label: 'maybe' });
    expect(hex(model)).toBe(before);
  });
});

describe('an update is refused, and changes nothing', () => {
  it.each([
    ['an unknown word', 'unlearn', { text: 'Chinese Seoul', label: 'yes' }, 'mismatch', /"seoul"/],
    ["another label's word", 'unlearn', { text: 'Tokyo', label: 'yes' }, 'mismatch', /"tokyo" under "yes"/],
    ['a word too often', 'unlearn', { text: 'Chinese Macao Macao', label: 'yes' }, 'mismatch', /"macao"/],
    ['part of a row', 'unlearn', { text: 'Tokyo', label: 'no' }, 'mismatch', /under "no"/],
    ['an unknown label', 'unlearn', { text: '', label: 'maybe' }, 'mismatch', /"maybe"/],
    ['two labels', 'learn', { text: 'Seoul', labels: ['yes', 'no'] }, 'mismatch', /`multiLabel`/],
    ['no label', 'learn', { text: 'Seoul' }, 'bad-row', /no label/],
    ['no text', 'learn', { label: 'yes' }, 'bad-row', /`text`/],
    ['a token past the limit', 'learn', { text: `new ${'x'.repeat(2 ** 21)}`, label: 'new' }, 'limit', /one token/],
    ['something that is no model', 'merge', {}, 'bad-option', /takes a model/],
  ])('for %s', async (_, action, argument, code, message) => {
    const model = await train(CHINA.slice(1), BAYES);
    model.learn(CHINA[0]);
    expect(() => model[action](argument)).toThrow(
      expect.objectContaining({ code, message: expect.stringMatching(message) }),
    );
    expect(hex(model)).toBe(hex(await train(CHINA, BAYES)));
  });

  // The other rows supply every word, so the counts alone would allow each of these.
  const ROWS = ['a b', 'a b', 'a c', 'b c', 'a', 'b', 'c', 'a b c', 'a b c'].map((text) => ({ text, label: 'x' }));
  const OTHER = { text: 'z', label: 'y' };

  it('for a row that was never learned, or is unlearned once too often, also after a save and a merge', async () => {
    const model = await load((await train([...ROWS.slice(0, 5), OTHER], BAYES)).toBytes());
    model.merge(await train(ROWS.slice(5), BAYES));
    model.unlearn({ text: 'C, A!', label: 'X' });
    const before = hex(model);
    expect(() => model.unlearn({ text: 'a c', label: 'x' })).toThrow('it lacks 1 row labelled "x"');
    expect(before).toBe(hex(await train([...ROWS.toSpliced(2, 1), OTHER], BAYES)));
    model.unlearn(ROWS[4]);
    expect(() => model.unlearn(ROWS[4])).toThrow(expect.objectContaining({ code: 'mismatch' }));
  });

  it('for a row with only some of its labels', async () => {
    const rows = [['x', 'y'], [], []].map((labels) => ({ text: 'a', labels }));
    const model = await train([...rows, { text: 'a b', labels: ['x'] }], BAYES);
    expect(() => model.unlearn({ text: 'a', labels: ['x'] })).toThrow(/it lacks 1 row/);
    model.unlearn({ text: 'a', labels: ['y', 'x'] });
  });

  it('for the last row', async () => {
    const model = await train([CHINA[0]], BAYES);
    expect(() => model.unlearn(CHINA[0])).toThrow(/no label/);
    expect(model.labels).toEqual(['yes']);
  });

  it.each([
    [{ method: 'binary' }, '`method` ("multinomial" against "binary")'],
    [{ alpha: 0.5 }, '`alpha` (1 against 0.5)'],
    [{ ngrams: '1-2' }, '`ngrams`'],
    [{ stopWords: 'english' }, '`stopWords`'],
    [{ select: 'mi:2' }, '`select`'],
    [{ multiLabel: true }, '`multiLabel`'],
    [{ labels: ['yes'] }, '`labels`'],
  ])('for a merge with a model of %j', async (options, difference) => {
    const [model, other] = [await train(CHINA, BAYES), await train(CHINA, { ...BAYES, ...options })];
    const before = hex(model);
    expect(() => model.merge(other)).toThrow(difference);
    expect(hex(model)).toBe(before);
  });

  it.each([{}, { method: 'svm' }, { ...BAYES, calibrate: true }])('for the final model of %j', async (options) => {
    const [model, open] = [await train(CHINA, options), await train(CHINA, BAYES)];
    const updates = [
      () => model.learn(CHINA[0]),
      () => model.unlearn(CHINA[0]),
      () => model.merge(open),
      () => open.merge(model),
    ];
    for (const update of updates) expect(update).toThrow(expect.objectContaining({ code: 'final-model' }));
  });
});
