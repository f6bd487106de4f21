import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spellingKey } from '../src/base/relabelling/spellings.js';
import { audit, crossValidate, evaluate, load, score, train } from '../src/index.js';
import { read } from '../src/node/files/read.js';
import { workspace } from './support/command.js';
import { awkward, saved } from './support/reading.js';

const COUNTING = { method: 'multinomial' };
const examples = (...labels) =>
  labels.map((label, at) => ({ text: `word${at % 2} text`, [Array.isArray(label) ? 'labels' : 'label']: label }));

it.each([
  ['Price', 'PRICE'],
  ['1', '01'],
  ['1', '1.00'],
  ['-2', '-2.0'],
  ['spam', 'ｓｐａｍ'],
  ['not spam', 'not\u00a0 spam\u200b'],
  ['other', 'Other.'],
])('takes %j and %j as one label', (one, other) => {
  expect(spellingKey(one)).toBe(spellingKey(other));
});

it.each([
  ['1.1', '1.10'],
  ['1', '10'],
  ['1', '-1'],
  ['1 2', '12'],
  ['C', 'C#'],
  ['si', 'sí'],
])('takes %j and %j as two labels', (one, other) => {
  expect(spellingKey(one)).not.toBe(spellingKey(other));
});

describe.each(['multinomial', 'svm'])('training %s', (method) => {
  it('gives each label its commonest spelling, unless labels are exact', async () => {
    const labelsOf = async (name, options) =>
      (await train(read(awkward(`defaults/${name}.csv`)), { method, ...options })).labels;
    expect(await labelsOf('twin-case')).toEqual(['PRICE', 'SUPPORT', 'Speed']);
    expect(await labelsOf('twin-numbers')).toEqual(['01', '2.0', '3']);
    expect(await labelsOf('twin-case', { labels: 'price,speed' })).toEqual(['PRICE', 'Speed']);
    expect(await labelsOf('twin-case', { exactLabels: true })).toHaveLength(9);
  });
});

it('counts twins exactly as it counts clean labels', async () => {
  const row = fc.record({
    text: fc.stringMatching(/^[a-c]{2}( [a-c]{2}){0,3}$/),
    labels: fc.subarray(['a', 'A', 'b', 'B', 'c']),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 8 }), async (rows) => {
      const commonest = Array(9).fill({ text: 'aa', labels: ['a', 'b'] });
      const clean = rows.map(({ text, labels }) => ({ text, labels: labels.map((label) => label.toLowerCase()) }));
      const [fromTwins, fromClean] = await Promise.all(
        [rows, clean].map((some) => train([...commonest, ...some], COUNTING)),
      );
      expect(fromTwins.toBytes()).toEqual(fromClean.toBytes());
    }),
    { numRuns: 30 },
  );
});

it("keeps a model's spelling when it learns, unlearns, merges and is tested", async () => {
  const model = await train(examples('a', 'b'), COUNTING);
  const before = model.toBytes();
  expect((await evaluate(model, examples('A', 'B'), { labels: 'A,b' })).accuracy).toBe(1);
  model.learn({ text: 'more', label: 'A' });
  expect(model.labels).toEqual(['a', 'b']);
  model.unlearn({ text: 'more', label: 'a' });
  expect(model.toBytes()).toEqual(before);
  model.merge(await train(examples('A', 'A', 'A', 'C'), COUNTING));
  expect(model.labels).toEqual(['C', 'a', 'b']);
});

it('unlearns the very rows that it learned under other spellings', () => {
  const { output, json } = workspace({
    'a.csv': 'text,label\none,a\ntwo,a\nthree,b\n',
    'b.csv': 'text,label\nfour,A\n',
  });
  output(['train', 'a.csv', 'b.csv', '--method', 'multinomial', '-o', 'm']);
  output(['unlearn', 'm', 'b.csv']);
  expect(json(['explain', 'm'])).toMatchObject({ documents: 3, labels: ['a', 'b'] });
});

it('keeps exact labels apart in later data too', async () => {
  const model = await load((await train(examples('a', 'A'), { ...COUNTING, exactLabels: true })).toBytes());
  model.learn({ text: 'more', label: 'ａ' });
  expect(model.labels).toEqual(['A', 'a', 'ａ']);
});

it('cross-validates, audits and scores with one spelling', async () => {
  const twins = read(awkward('defaults/twin-case.csv'));
  expect(JSON.stringify(await crossValidate(twins, { ...COUNTING, folds: 2 }))).not.toContain('"price"');
  expect(JSON.stringify(await audit(twins, COUNTING))).not.toContain('"price"');
  const { accuracy, labels } = await score(['A', 'a', 'a', 1], ['a', 'A', 'A', '1.0']);
  expect([accuracy, labels.map(({ label }) => label)]).toEqual([1, ['1', 'a']]);
});

describe('renamed, named and excluded labels', () => {
  const RULES = { rename: ['Bug=defect', 'crash=defect'], excludeLabels: 'needs triage' };
  const DATA = examples('bug', 'idea', 'crash', 'Needs Triage');

  it('are the same from a file and from a program', async () => {
    const file = saved('a.csv', `text,label\n${DATA.map(({ text, label }) => `${text},${label}\n`).join('')}`);
    const model = await train(DATA, { ...COUNTING, ...RULES });
    expect(model.describe()).toMatchObject({ labels: ['defect', 'idea'], documents: 3, multiLabel: false });
    expect((await train(read(file, RULES), COUNTING)).toBytes()).toEqual(model.toBytes());
  });

  it('are stored in the model, and applied to later data', async () => {
    const model = await load((await train(DATA, { ...COUNTING, ...RULES })).toBytes());
    expect(await evaluate(model, DATA)).toMatchObject({ documents: 3, accuracy: 1 });
    model.learn({ text: 'more', label: 'crash' });
    expect(model.labels).toEqual(['defect', 'idea']);
    const named = await train(examples(0, 1, -1), { ...COUNTING, labelNames: ['no', 'yes'] });
    expect(await evaluate(named, examples(0, 'yes'))).toMatchObject({ documents: 2, accuracy: 1 });
  });

  it('leave a row with a list of labels as a negative', async () => {
    const model = await train(examples(['bug', 'needs triage'], ['idea'], ['needs triage']), { ...COUNTING, ...RULES });
    expect(model.describe()).toMatchObject({ labels: ['defect', 'idea'], documents: 3, multiLabel: true });
  });

  it('may have commas of their own', async () => {
    const model = await train(read(awkward('defaults/comma-label.csv')), { ...COUNTING, excludeLabels: 'Price, fees' });
    expect(model.labels).toHaveLength(2);
  });
});

it("splits a cell that joins a model's labels", async () => {
  const model = await train(examples(['a'], ['b'], ['a', 'b']), COUNTING);
  const { labels } = await evaluate(model, read(saved('a.csv', 'text,label\nword0,a;B\n')));
  expect(labels.map(({ label, support }) => `${label} ${support}`)).toEqual(['a 1', 'b 1']);
});
