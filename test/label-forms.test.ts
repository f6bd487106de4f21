import { describe, expect, it } from 'vitest';
import { evaluate } from '../src/evaluate/test/evaluate.js';
import { train } from '../src/learn/train.js';
import { read } from '../src/node/files/read.js';
import { jsonLines, workspace } from './support/command.js';
import { followAdvice, rowsOf, saved, tally } from './support/reading.js';

const rowsIn = (name, content, options) => rowsOf(saved(name, content), options);
const times = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('');
/** A table with one row for each label cell. */
const table = (cells) =>
  `text,label\n${cells.map((cell, at) => `text number ${at},"${cell.replaceAll('"', '""')}"\n`).join('')}`;
const labelsOf = (rows) => rows.map((row) => row.split(': ')[0]);
const COUNTING = { method: 'multinomial' };

describe('a cell', () => {
  it.each([
    ["['a' 'b']", 'a+b'],
    ["('a', 'b')", 'a+b'],
    ["{'a', 'b'}", 'a+b'],
    ['c("a", "b")', 'a+b'],
    ["array(['a', 'b'], dtype=object)", 'a+b'],
    ["[{'id': 1, 'name': 'a', 'default': True}]", 'a'],
    ["[\"it's\", '\\u00e9']", "it's+é"],
    ['[1. 0. 1.]', '0+2'],
    ["{'a': 1.0, 'b': 0.0}", 'a'],
    ['[Bug]', '[Bug]'],
    ['(none)', '(none)'],
    ['Other (please say)', 'Other (please say)'],
  ])('%s holds %s', async (cell, labels) => {
    expect(labelsOf(await rowsIn('a.csv', table([cell])))).toEqual([labels]);
  });
});

describe('joined labels', () => {
  it.each([';', '|', ', ', '#', '\n'])('are split at %j where their parts are labels', async (mark) => {
    expect(labelsOf(await rowsIn('a.csv', table(['a', 'b', `b${mark}a`])))).toEqual(['a', 'b', 'b+a']);
  });

  it.each([
    [['Price, fees', 'Support']],
    [['Payday loan', 'Payday loan, title loan, or personal loan']],
    [['FOOD#PRICE', 'FOOD#QUALITY', 'DRINKS#PRICE']],
    [['C', 'C#', 'C++']],
    [['Sci/Tech', 'Tech', 'very good', 'good']],
  ])('stay whole in %j', async (cells) => {
    expect(labelsOf(await rowsIn('a.csv', table(cells)))).toEqual(cells);
  });

  it.each([
    [['a', 'a;x', 'c'], ';', ['a', 'a+x', 'c']],
    [['1', '5', '1,5'], ',', ['1', '5', '1+5']],
    [['a', 'b', 'c', 'a/b', 'a/c', 'b/c'], '/', ['a', 'b', 'c', 'a+b', 'a+c', 'b+c']],
  ])('are asked about in %j', async (cells, mark, split) => {
    const results = await followAdvice(saved('a.csv', table(cells)));
    expect(labelsOf(results[`labelSeparator=${mark}`])).toEqual(split);
    expect(labelsOf(results['exactLabels=true'])).toEqual(cells);
  });

  it.each(['a;b', 'NA'])('such as %s are noticed after the first rows too', async (late) => {
    const path = saved('a.csv', table([...Array(2500).keys()].map((at) => 'ab'[at % 2]).concat(late)));
    await expect(train(read(path), COUNTING)).rejects.toThrow(`"${late}"`);
  });
});

describe('columns of labels', () => {
  it('may say yes and no in words, and a row without any answer is unlabelled', async () => {
    const rows = await rowsIn('a.csv', 'text,a,b\none,Yes,no\ntwo,FALSE,1.0\nthree,,\nfour,NA,0\n');
    expect(rows).toEqual(['a: one', 'b: two', '-: three', '?a: four']);
  });

  it('report a slip with its line', async () => {
    const content = `text,a,b\n${times(12, (at) => `text ${at},${at % 2},1\n`)}late,7,0\n`;
    await expect(rowsIn('a.csv', content)).rejects.toThrow('a.csv:14: the label "a" has "7" in this row');
  });

  it('may be ticked, and then an empty cell is a no', async () => {
    const results = await followAdvice(saved('a.csv', 'text,a,b\none,x,\ntwo,x,x\nthree,,\n'));
    expect(results).toEqual({
      'blank=unlabelled': ['a: one', 'a+b: two', '-: three'],
      'blank=none': ['a: one', 'a+b: two', ': three'],
    });
  });

  it('are asked about where only one is ticked', async () => {
    const results = await followAdvice(saved('a.csv', 'text,a,b\none,0,1\ntwo,1,\n'));
    expect(results).toEqual({ 'blank=none': ['b: one', 'a: two'], 'blank=unlabelled': ['b: one', 'a+?b: two'] });
  });

  it('are offered as a list where another column could be the label', async () => {
    const path = saved(
      'a.csv',
      `text,site,a,b\n${times(8, (at) => `text ${at},${at < 4 ? 'web' : 'app'},${at % 2},1\n`)}`,
    );
    expect(tally((await followAdvice(path))['labelColumn=a,b'])).toEqual({ b: 4, 'a+b': 4 });
  });

  it('are named with commas between, unless one column has that very name', async () => {
    expect(await rowsIn('a.csv', 'text,a,b,"a,b"\none,x1,y1,z1\n', { labelColumn: 'a,b' })).toEqual(['z1: one']);
    expect(await rowsIn('a.csv', 'text,a,b\none,x1,y1\n', { labelColumn: ['a', 'b'] })).toEqual(['x1+y1: one']);
    expect(await rowsIn('a.jsonl', '{"text":"one","a":true,"b":0}\n', { labelColumn: 'a,b' })).toEqual(['a: one']);
  });

  it.each(['label,label2', 'Theme,Theme', 'Primary reason,Secondary reason'])(
    'go on from one to the next in %s',
    async (names) => {
      const rows = await rowsIn('a.csv', `text,${names}\none,aa,\ntwo,bb,aa\nthree,aa,NA\nfour,bb,\n`);
      expect(labelsOf(rows)).toEqual(['aa', 'bb+aa', 'aa', 'bb']);
    },
  );

  it('are not joined where they are two coders', async () => {
    const path = saved(
      'a.csv',
      `text,Coder 1,Coder 2\n${times(8, (at) => `text ${at},${at % 2 ? 'aa,aa' : 'bb,bb'}\n`)}`,
    );
    await expect(rowsOf(path)).rejects.toThrow('the label could be in "Coder 1" or "Coder 2"');
  });

  it.each(['user_id', 'Respondent', 'Ticket No.', 'createdAt'])('are never a repeated %s', async (name) => {
    const cell = (at) => (name === 'createdAt' ? `2024-05-0${1 + (at >> 2)}` : at >> 2);
    const rows = await rowsIn(
      'a.csv',
      `text,${name},team\n${times(8, (at) => `text ${at},${cell(at)},${at % 2 ? 'aa' : 'bb'}\n`)}`,
    );
    expect(tally(rows)).toEqual({ aa: 4, bb: 4 });
  });

  it('are never numbers that count up, a few rows at a time', async () => {
    const path = saved('a.csv', `person,verbatim\n${times(36, (at) => `${Math.floor(at / 3)},text ${at}\n`)}`);
    await expect(train(read(path), COUNTING)).rejects.toThrow('no column clearly holds the labels');
  });

  it('include one whose name is a usual one for labels, but for `target`', async () => {
    expect(await rowsIn('a.csv', 'text,a,queue,b\none,1,1,0\ntwo,0,0,1\n')).toEqual(['a+queue: one', 'b: two']);
    expect(await rowsIn('a.csv', 'text,a,target,b\none,1,1,0\ntwo,0,0,1\n')).toEqual(['1: one', '0: two']);
  });

  it('may be numbered, as in category_id', async () => {
    expect(tally(await rowsIn('a.csv', `text,category_id\n${times(8, (at) => `text ${at},${at % 2}\n`)}`))).toEqual({
      0: 4,
      1: 4,
    });
  });
});

describe("spaCy's cats", () => {
  const rows = [
    { text: 'one', cats: { a: 1, b: 0 } },
    { text: 'two', cats: { a: 0 } },
  ];

  it('leave a missing key unjudged', async () => {
    expect(await rowsIn('a.jsonl', jsonLines(rows))).toEqual(['a: one', '?b: two']);
  });

  it('must name a label that the first rows lack', async () => {
    const late = [...Array(2000).fill(rows[0]), { text: 'three', cats: { c: 1 } }];
    const results = await followAdvice(saved('a.jsonl', jsonLines(late)));
    expect(tally(results['labelNames=a,b,c'])).toEqual({ 'a+?c': 2000, 'c+?a+?b': 1 });
  });
});

describe('a text that is repeated', () => {
  const long = (texts, repeated) =>
    `text,label\n${times(texts, (at) => `text ${at},a\n`)}${times(repeated, (at) => `text ${at},b\n`)}`;

  it('is asked about where many are, but not most', async () => {
    const results = await followAdvice(saved('a.csv', long(40, 10)));
    expect(tally(results['repeats=merge'])).toEqual({ a: 30, 'a+b': 10 });
    expect(tally(results['repeats=keep'])).toEqual({ a: 40, b: 10 });
  });

  it('stays apart where few are, or where the rows are votes', async () => {
    expect(await rowsIn('a.csv', long(40, 5))).toHaveLength(45);
    expect(
      await rowsIn('a.csv', `text,label\n${times(30, (at) => `text ${at % 10},${at < 20 ? 'a' : 'b'}\n`)}`),
    ).toHaveLength(30);
  });

  it('stays apart under two ids', async () => {
    const content = `id,text,label\n${times(8, (at) => `${at >> 1},text ${at >> 1},${'ab'[at % 2]}\n`)}9,text 0,a\n`;
    expect(tally(await rowsIn('a.csv', content))).toEqual({ 'a+b': 4, a: 1 });
  });

  const counting = { method: 'multinomial' };
  /** Puts lines in an order in which neighbours are far apart. */
  const scattered = (content) => {
    const [header, ...lines] = content.trimEnd().split('\n');
    return [header, ...lines.map((_, at) => lines[(at * 7919) % lines.length]), ''].join('\n');
  };

  it.each([
    ['sorted by label', long(2100, 2100)],
    ['sorted by label, with a third of many texts repeated', long(30_000, 10_000)],
    ['scattered', scattered(long(30_000, 10_000))],
  ])('is noticed by commands that stream, in a long file that is %s', async (_, content) => {
    const path = saved('a.csv', content);
    await expect(train(read(path), counting)).rejects.toThrow(/a\.csv:\d+: many texts come again.*`repeats: "merge"`/);
    const model = await train(read(saved('b.csv', long(40, 5))), counting);
    await expect(evaluate(model, read(path))).rejects.toThrow('`repeats: "merge"`');
  });

  it.each([
    ['a twentieth are repeated', scattered(long(30_000, 1500))],
    [
      'the rows are votes',
      `text,label\n${times(30_000, (at) => `text ${at % 10_000},${at < 20_000 || at % 2 ? 'a' : 'b'}\n`)}`,
    ],
    [
      'a few short texts are common under every label',
      `text,label\n${times(30_000, (at) => `text ${at % 7 ? at : `of many ${Math.floor(3e4 / (1 + ((at * 7919) % 3e4)))}`},${at % 19}\n`)}`,
    ],
  ])('stays apart in a long file where %s', async (_, content) => {
    expect((await train(read(saved('a.csv', content)), counting)).multiLabel).toBe(false);
  });

  it('is noticed and merged across files', async () => {
    const part = (texts) => times(texts, (at) => `{"text":"text ${at}"}\n`);
    const { path } = workspace({ 'd/label=a/0.jsonl': part(40), 'd/label=b/0.jsonl': part(30) });
    const results = await followAdvice(path('d'));
    expect(tally(results['repeats=merge'])).toEqual({ a: 10, 'a+b': 30 });
    expect(tally(results['repeats=keep'])).toEqual({ a: 40, b: 30 });
  });
});

it('looks for joined labels beside an empty list', async () => {
  expect(tally(await rowsIn('a.csv', table(['a', 'b', 'a;b', '[]'])))).toEqual({ a: 1, b: 1, 'a+b': 1, '': 1 });
  await expect(rowsIn('a.csv', table(['a', 'a;c', '[]']))).rejects.toThrow('look like several joined');
});

it('leaves out a total, but not a text "total" under one of the labels', async () => {
  const body = 'text,a,b\none,1,0\ntwo,0,1\nthree,1,1\n';
  expect(await rowsIn('a.csv', `${body}Grand total:,2,2\n(3 rows)\n`)).toEqual(['a: one', 'b: two', 'a+b: three']);
  expect(await rowsIn('a.csv', 'label,text\na,one\nb,two\nTOTAL,2 tickets\n')).toEqual(['a: one', 'b: two']);
  expect(await rowsIn('a.csv', 'text,label\ngood,1\nbad,0\ntotal,1\n')).toContain('1: total');
});

describe('labels from another file', () => {
  const TEXTS = 'caseID,verbatim\n1,the first answer\n2,the second answer\n2,the third answer\n';
  function joined(files, texts = 'x.csv', labels = 'y.csv') {
    const { path } = workspace({ 'x.csv': TEXTS, ...files });
    return rowsOf(path(texts), { labelsFrom: path(labels) }).then(labelsOf);
  }

  it('are matched by order, also under a header of numbers', async () => {
    expect(await joined({ 'y.csv': '1,2,94\n1,0,0\n0,1,1\n0,0,0\n' })).toEqual(['1', '2+94', '']);
    expect(await joined({ 'x.txt': 'one\ntwo\nthree\n', y: 'a\n\nb\n\n' }, 'x.txt', 'y')).toEqual(['a', '-', 'b']);
  });

  it('are matched by an id that both have, or by the name of a file', async () => {
    expect(await joined({ 'y.csv': 'caseID,code\n2,a\n2.0,b\n' })).toEqual(['-', 'a+b', 'a+b']);
    const files = { 'docs/1.txt': 'one', 'docs/2.txt': 'two', 'y.csv': 'filename,label\n2.txt,b\n1.txt,a\n' };
    expect(await joined(files, 'docs')).toEqual(['a', 'b']);
  });

  it.each(['', '   '])('may have a blank line among them: %j', async (blank) => {
    expect(await joined({ 'y.csv': `caseID,code\n1,a\n${blank}\n2,b\n` })).toEqual(['a', 'b', 'b']);
  });

  it('are refused where the rows do not line up', async () => {
    await expect(joined({ 'y.csv': 'label\na\nb\n' })).rejects.toThrow('2 rows of labels, but there are 3 texts');
    await expect(joined({ 'y.csv': 'caseID,label\n7,a\n8,b\n' })).rejects.toThrow('no text has 2 ids');
  });
});

it('scores a truth in any form that training reads', () => {
  const { json, run } = workspace({
    'gold.csv': 'text,a,b\nthe first text,1,0\nthe second text,1,1\n',
    'answers.jsonl': '{"predictedLabels":["a"],"predicted":"a"}\n{"predictedLabels":["a"],"predicted":"a"}\n',
    'joined.csv': 'label,predicted\na,a\nb,b\na;b,b;a\n',
  });
  expect(json(['score', 'gold.csv', 'answers.jsonl']).micro).toMatchObject({ tp: 2, fp: 0, fn: 1 });
  expect(run(['score', 'joined.csv']).stderr).toContain("--label-separator ';'");
  expect(json(['score', 'joined.csv', '--label-separator', ';']).accuracy).toBe(1);
});
