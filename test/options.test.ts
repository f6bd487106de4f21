import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { joinLists } from '../src/base/kinds.js';
import { parseOptions } from '../src/base/options.js';
import { toSource } from '../src/base/source.js';
import { READ_OPTIONS } from '../src/formats/options.js';
import { crossValidate, evaluate, score, train } from '../src/index.js';
import { TRAIN_OPTIONS } from '../src/learn/options.js';
import { read } from '../src/node.js';
import { workspace } from './support/command.js';
import { CHINA, TICKETS_TRAIN } from './support/examples.js';

const OPTIONS = { ...READ_OPTIONS, ...TRAIN_OPTIONS };

it.each([
  ['an object that cannot become text', { toString: 1 }],
  ['a list of such objects', [{ toString: 1 }]],
  ['an object without a prototype', Object.create(null)],
])('every option refuses %s', (_, value) => {
  for (const name of Object.keys(OPTIONS)) {
    expect(() => parseOptions(OPTIONS, { [name]: value }), name).toThrow(/^`\w+` must be /);
  }
});

describe('a label with commas', () => {
  const rows = ['Price, fees', 'Price', 'fees', 'Support', 'Speed'].flatMap((label, at) =>
    ['a', 'b', 'c'].map((word) => ({ text: `w${at} ${word}`, label })),
  );
  const labels = joinLists('Price, fees', 'Support');
  const namesIn = (evaluation) => evaluation.labels.map(({ label }) => label);

  it.each(['auto', 'multinomial'])('is named whole in training %s, and stored whole', async (method) => {
    const model = await train(rows, { method, labels });
    expect(model.labels).toEqual(['Price, fees', 'Support']);
    expect(model.describe().settings.labels).toEqual(['Price, fees', 'Support']);
  });

  it('is named whole in evaluate and score', async () => {
    const model = await train(rows, { method: 'multinomial' });
    expect(namesIn(await evaluate(model, rows, { labels }))).toEqual(['Price, fees', 'Support']);
    expect(namesIn(await score(rows, rows, { labels }))).toEqual(['Price, fees', 'Support']);
  });

  it('is named whole by --labels', () => {
    const file = fileURLToPath(new URL('awkward/defaults/comma-label.csv', import.meta.url));
    const args = ['train', file, '--method', 'multinomial', '--labels', 'Price, fees', '--labels', 'Speed'];
    expect(workspace().json(args).labels).toEqual(['Price, fees', 'Speed']);
  });
});

it('takes threads in every long call, with examples or with files, and checks it', async () => {
  const options = { method: 'multinomial', threads: 1 };
  const model = await train(CHINA, options);
  expect((await train(read(TICKETS_TRAIN), options)).labels.length).toBeGreaterThan(1);
  expect((await evaluate(model, CHINA, { threads: 1 })).documents).toBe(4);
  expect(toSource(read(TICKETS_TRAIN, { threads: 2 }), options).executor.threads).toBe(1);
  await expect(train(CHINA, { threads: 0 })).rejects.toThrow('`threads` must be a whole number');
  await expect(crossValidate(CHINA, { threads: 0 })).rejects.toThrow('`threads` must be a whole number');
});
