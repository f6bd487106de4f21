import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { train } from '../src/learn/train.js';
import { read } from '../src/node/files/read.js';
import { workspace } from './support/command.js';
import { awkward, followAdvice, rowsOf, saved, tally } from './support/reading.js';

const THREE = { ship: 12, bill: 12, login: 12 };
const URGENT = { ship: 9, bill: 9, login: 9, 'ship+urgent': 3, 'bill+urgent': 3, 'login+urgent': 3 };
const TICKETS = { billing: 30, delivery: 30, login: 30, bug: 30 };
const CODES = { price: 20, speed: 16, support: 20, 'price+speed': 14, 'price+support': 10, 'speed+support': 10 };
const CODED = { price: 4, speed: 6, support: 7, 'price+speed': 5, 'price+support': 3, 'speed+support': 5 };
const CHARGED = 'billing: I was charged twice for the same order this morning.';

/** Each file's options, first row and labels. */
const READ = {
  'labels/multihot.jsonl': [{}, '0: parcel late today', { 0: 12, 1: 12, 2: 12 }],
  'labels/onehot.csv': [{}, 'ship: parcel late today', THREE],
  'labels/cats.jsonl': [{}, 'ship: parcel late today', THREE],
  'labels/prodigy.jsonl': [{}, 'ship: courier lost box today', { ship: 6, bill: 6 }],
  'labels/choices.csv': [{}, 'ship: parcel late today', { ...THREE, 'ship+bill': 2 }],
  'labels/brackets.csv': [{}, 'ship+urgent: parcel late today', URGENT],
  'labels/pylist.csv': [{}, 'a+b: hi', { 'a+b': 2, 'a\u00a0b+c': 1, '1+2': 1 }],
  'labels/commas.txt': [{}, 'ship+urgent: parcel late today', URGENT],
  'labels/glued.txt': [{}, 'ship+urgent: parcel late today', URGENT],
  'labels/comma-glued.txt': [{ delimiter: ',' }, 'food: fresh bread', { food: 2, cars: 1 }],
  'labels/hash.csv': [{}, 'ship: parcel late today', { ...THREE, 'ship+bill': 1, 'bill+ship': 1 }],
  'labels/long.txt': [
    {},
    'ship+urgent: parcel late today',
    Object.fromEntries(Object.keys(URGENT).map((key) => [key, 6])),
  ],
  'labels/nan.csv': [
    { excludeLabels: 'NA' },
    CHARGED.replace('billing', '-'),
    { '-': 24, billing: 24, delivery: 24, login: 24, bug: 24 },
  ],
  'labels/footer.csv': [{}, CHARGED, TICKETS],
  'labels/spaces.txt': [{}, 'a+b: hi there', { 'a+b': 1, c: 1, d: 1, new: 1, 東京: 1 }],
  'layouts/intents.json': [{}, 'hi: hello', { hi: 2, bye: 2 }],
  'layouts/chat.jsonl': [{}, 'ship: parcel late today', THREE],
  'layouts/first.txt': [{}, '0: dull film', { 0: 2, 1: 2 }],
  'layouts/rwrite.tsv': [{}, CHARGED, TICKETS],
  'layouts/semicolon.txt': [{}, CHARGED, TICKETS],
  'layouts/single.csv': [{ quote: "'" }, 'sport: A late goal; the fans cheer', { sport: 3, money: 3 }],
  'layouts/feedback.csv': [{ labelColumn: 'feedback' }, '0: stopped working after a week 0', { 0: 15, 1: 15 }],
  'many/code-columns.csv': [{}, 'support: the help desk did not call back', CODES],
  'many/github-api.jsonl': [{}, 'support: the help desk did not call back', CODES],
  'many/uncoded.csv': [{ blank: 'unlabelled' }, 'support: the help desk did not call back', { ...CODED, '-': 60 }],
  'many/unjudged.csv': [
    {},
    '?support: the help desk did not call back',
    {
      ...CODED,
      '?support': 13,
      'price+?support': 19,
      'speed+?support': 20,
      'price+speed+?support': 8,
      price: 6,
      speed: 2,
      'price+speed': 6,
      'price+support': 5,
      'speed+support': 4,
    },
  ],
  'defaults/question-header.csv': [
    {},
    'price: the plan went up again this year',
    { price: 13, speed: 14, support: 18, moved: 1 },
  ],
  'defaults/spill.csv': [
    {},
    'price: the plan went up again this year, and worse, much worse',
    { price: 13, speed: 14, support: 18 },
  ],
};

it('knows the right rows of every sample of labels', () => {
  const names = ['labels', 'many'].flatMap((folder) => readdirSync(awkward(folder)).map((name) => `${folder}/${name}`));
  expect(Object.keys(READ)).toEqual(expect.arrayContaining(names));
});

it.each(Object.entries(READ))('reads %s, also as Windows saves it', async (name, [options, first, labels]) => {
  const rows = await rowsOf(awkward(name), options);
  expect([rows[0], tally(rows)]).toEqual([first, labels]);
  const windows = `\ufeff${readFileSync(awkward(name), 'utf8').replace(/\r?\n/g, '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le']) {
    expect(await rowsOf(saved(basename(name), Buffer.from(windows, encoding)), options)).toEqual(rows);
  }
});

describe('a file that can be read in two ways is refused, with advice that works', () => {
  const firstRows = (results) => Object.fromEntries(Object.entries(results).map(([advice, rows]) => [advice, rows[0]]));

  it('comma-glued.txt', async () => {
    expect(firstRows(await followAdvice(awkward('labels/comma-glued.txt')))).toEqual({
      'delimiter=,': 'food: fresh bread',
      'labelSeparator=,': 'food+fresh: bread',
      'exactLabels=true': 'food,fresh: bread',
    });
  });

  it('nan.csv', async () => {
    const results = await followAdvice(awkward('labels/nan.csv'));
    expect(tally(results['excludeLabels=NA'])).toMatchObject({ '-': 24 });
    expect(tally(results['exactLabels=true'])).toMatchObject({ NA: 24 });
  });

  it('single.csv, which skipping bad rows must not get past', async () => {
    expect(firstRows(await followAdvice(awkward('layouts/single.csv'), { skipBadRows: true }))).toEqual({
      "quote='": 'sport: A late goal; the fans cheer',
    });
  });

  it('uncoded.csv', async () => {
    const results = await followAdvice(awkward('many/uncoded.csv'));
    expect(tally(results['blank=unlabelled'])).toEqual({ ...CODED, '-': 60 });
    expect(tally(results['blank=none'])).toEqual({ ...CODED, '': 60 });
  });

  it.each([
    ['layouts/feedback.csv', 'the label could be in "stars" or "feedback"'],
    ['defaults/respondent-id.csv', 'no column clearly holds the labels'],
  ])('%s', async (name, problem) => {
    const training = train(read(awkward(name)), { method: 'multinomial' });
    await expect(training).rejects.toMatchObject({
      message: expect.stringContaining(problem),
      remedies: [{ option: 'labelColumn' }],
    });
  });
});

it('names the positions of a vector', async () => {
  expect(tally(await rowsOf(awkward('labels/multihot.jsonl'), { labelNames: 'ship,bill,login' }))).toEqual(THREE);
  await expect(rowsOf(awkward('labels/multihot.jsonl'), { labelNames: 'a,b' })).rejects.toThrow('gives 2 names');
});

it('learns from the coded rows of uncoded.csv as if they were alone', async () => {
  const coded = saved('coded.csv', readFileSync(awkward('many/uncoded.csv'), 'utf8').replace(/^.*,\r?\n/gm, ''));
  const [partly, alone] = [
    await train(read(awkward('many/uncoded.csv'), { blank: 'unlabelled' })),
    await train(read(coded)),
  ];
  expect(partly.toBytes()).toEqual(alone.toBytes());
});

it('takes the first row of human-machine.csv as its header', () => {
  expect(workspace().json(['score', awkward('defaults/human-machine.csv')]).documents).toBe(45);
});

it('names a file that is empty, or that is a model', async () => {
  const counting = { method: 'multinomial' };
  for (const content of ['', 'text,label\n']) {
    await expect(train(read(saved('a.csv', content)), counting)).rejects.toThrow(/a\.csv: this has no rows/);
  }
  const model = await train(read(awkward('labels/onehot.csv')), counting);
  await expect(rowsOf(saved('m.bagwise', model.toBytes()))).rejects.toThrow(/m\.bagwise: this is a model/);
});

it('takes a piped first line that names columns as a header, and any other as a text', () => {
  const { output } = workspace({ 'a.csv': 'note,team\nparcel late,ship\ncharged twice,bill\n' });
  output(['train', 'a.csv', '--text-column', 'note', '--label-column', 'team', '--method', 'multinomial', '-o', 'm']);
  const labels = (input) => output(['predict', 'm', '--to', 'labels'], input);
  expect(labels('n;note\n1;charged twice\n')).toBe('bill\n');
  expect(labels('caseID,verbatim\n7,charged twice\n')).toBe('bill\n');
  expect(labels('Question, parcel late\nHello, charged twice\n')).toBe('ship\nbill\n');
});
