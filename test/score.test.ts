import { describe, expect, it } from 'vitest';
import { score } from '../src/index.js';
import { jsonLines, workspace } from './support/command.js';

const GOLD = ['cat', 'cat', 'dog', 'dog', 'dog'];
const ANSWERS = ['cat', 'dog', 'dog', 'dog', 'dog'];
const lines = (lineAt) => GOLD.map((gold, at) => `${lineAt(gold, ANSWERS[at], at)}\n`).join('');
const text = (at) => `a text about the animal number ${at}`;

const FILES = {
  'gold.txt': `${lines((gold) => gold).replaceAll('\n', '\r\n')}\r\n`,
  'answers.txt': `predicted\n${lines((_, answer) => answer)}`,
  'gold.csv': `text,category\n${lines((gold, _, at) => `${text(at)},${gold}`)}`,
  'gold.tsv': lines((gold, _, at) => `${gold}\t${text(at)}`),
  'answers.jsonl': jsonLines(ANSWERS.map((label, at) => ({ text: text(at), label }))),
  'answers.ft': lines((_, answer) => `__label__${answer} 0.9`),
  'both.csv': `\ufeffText;Label;Prediction\n${lines((gold, answer, at) => `${text(at)};${gold};${answer}`)}`,
  'named.csv': `llm,human,note\n${lines((gold, answer) => `${answer},${gold},`)}`,
  'bare.csv': lines((gold, answer) => `${gold},${answer}`),
  'pairs.txt': lines((gold, answer) => `${gold}  ${answer}`),
  'counted.txt': `5\n${lines((gold, answer) => `${gold}\t${answer}`)}`,
  'coders.csv': `machine,human\n${lines((gold, answer) => `${answer},${gold}`)}`,
  'coders.txt': `Ann Bob\n${lines((gold, answer) => `${gold} ${answer}`)}`,
  'ann.txt': `Ann\n${lines((gold) => gold)}`,
  'bob.txt': `Bob\n${lines((_, answer) => answer)}`,
  'sorted.jsonl': jsonLines(ANSWERS.map((predicted, at) => ({ text: text(at), predicted })).reverse()),
  'headed.txt': `predicted gold\n${lines((gold, answer) => `${answer} ${gold}`)}`,
};

describe('bagwise score', () => {
  it.each([
    'gold.txt answers.txt',
    'gold.csv answers.jsonl',
    'gold.tsv answers.ft',
    'gold.csv both.csv',
    'both.csv',
    'named.csv --label-column human --predicted-column 1',
    'bare.csv',
    'pairs.txt',
    'counted.txt',
    'headed.txt',
    'coders.csv',
    'coders.txt',
    'ann.txt bob.txt',
    'gold.csv sorted.jsonl --threads 1',
    '-',
  ])('reads %s', async (args) => {
    const { stdout, stderr } = workspace(FILES).run(
      ['score', ...args.split(' '), '--json'],
      `5\n${FILES['pairs.txt']}`,
    );
    expect(stderr).not.toMatch(/warning|error/);
    expect(JSON.parse(stdout)).toEqual(await score(GOLD, ANSWERS));
  });

  it('compares two coders who each have a column for every label, on what both judged', () => {
    const { json } = workspace({
      'ann.csv': 'text,a,b\nit is late,1,0\nit is dear,0,1\nboth of these,1,1\n',
      'bob.csv': 'text,a,b\nboth of these,1,\nit is late,1,1\nit is dear,0,1\n',
    });
    expect(
      json(['score', 'ann.csv', 'bob.csv', '--label-column', 'a,b', '--blank', 'unlabelled']).labels,
    ).toMatchObject([
      { label: 'a', tp: 2, fp: 0, fn: 0, tn: 1, kappa: 1 },
      { label: 'b', tp: 1, fp: 1, fn: 0, tn: 0 },
    ]);
  });

  it('reads sets of labels', async () => {
    const { json } = workspace({
      'gold.txt': 'a|b\n\nb\n',
      'answers.jsonl': jsonLines([{ labels: ['a'] }, { labels: [] }, { label: 'b' }]),
    });
    expect(json(['score', 'gold.txt', 'answers.jsonl', '--label-separator', '|'])).toEqual(
      await score([['a', 'b'], [], 'b'], ['a', [], 'b']),
    );
  });

  it.each([
    ['gold.txt bad.txt', 'cat\ndog\n', 'gold.txt has 5 rows, but bad.txt has 2'],
    ['bad.txt', '3\ncat dog\n', 'bad.txt:1: this line announces 3 pairs, but the file has 1'],
    ['bad.txt', 'cat dog\nbig cat dog\n', 'bad.txt:2: expected a true label and a predicted one'],
    ['bad.txt', '', 'nothing to score'],
    ['gold.csv', '', 'gold.csv: no column clearly holds the answers'],
    ['both.csv --predicted-column guess', '', 'there is no column "guess"'],
  ])('refuses %s holding %j', (args, content, message) => {
    const { status, stderr } = workspace({ ...FILES, 'bad.txt': content }).run(['score', ...args.split(' ')]);
    expect(stderr).toContain(message);
    expect(status).toBe(1);
  });

  it('prints the matrix, or with many labels the commonest confusions, with labels as plain text', () => {
    const many = Array.from({ length: 30 }, (_, at) => `l${at} l${at}\n`).join('');
    const { output } = workspace({ ...FILES, 'many.txt': `${many}\x1b[2J l1\n` });
    expect(output(['score', 'pairs.txt', '--beta', '2'])).toMatch(/cat +1 +1\ndog +· +3\n.*F2.*accuracy +80\.0%/s);
    expect(output(['score', 'many.txt'])).toMatch(/^most confused.*\n\\u001b\[2J +l1 +1 +100\.0%\n/);
  });
});
