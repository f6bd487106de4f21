import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { indices } from '../src/base/arrays.js';
import { shuffle } from '../src/learn/folds/random.js';
import { mean } from '../src/metrics/statistics.js';
import { jsonLines, workspace } from './support/command.js';
import { corpus, describeWithCorpora } from './support/needs.js';

const WORDS = { billing: 'invoice refund charged', delivery: 'parcel courier late' };
const CLEAN = Object.entries(WORDS).flatMap(([label, words]) =>
  Array.from({ length: 60 }, (_, at) => ({ id: `${label}${at}`, text: `${words} case ${at}`, label })),
);
const ROWS = [
  ...CLEAN,
  { id: 'wrong', text: `=${WORDS.delivery} \x1b[2J`, label: 'billing' },
  { ...CLEAN[0], id: 'copy' },
  { id: 'one', text: 'hello', label: 'billing' },
  { id: 'other', text: ' hello ', label: 'delivery' },
  { id: 'typo', text: WORDS.billing, label: 'biling' },
];

it.each(['auto', 'multinomial'])('finds a wrong label, copies, conflicts and rare labels with %s', (method) => {
  const { json } = workspace({ 'a.jsonl': jsonLines(ROWS) });
  expect(json(['audit', 'a.jsonl', '--method', method])).toEqual({
    suspects: [{ id: 'wrong', label: 'billing', suggested: 'delivery', confidence: expect.closeTo(1, 0.7) }],
    duplicates: [{ text: CLEAN[0].text, ids: ['billing0', 'copy'], labels: ['billing'] }],
    conflicts: [{ text: 'hello', ids: ['one', 'other'], labels: ['billing', 'delivery'] }],
    rareLabels: [{ label: 'biling', ids: ['typo'] }],
  });
});

it('gives exactly --top suspects, surest first, and suggests one change to a set of labels', () => {
  const rows = CLEAN.map(({ label, ...row }) => ({ ...row, labels: [label, 'any'] }));
  const { json } = workspace({ 'a.jsonl': jsonLines(rows.with(3, { ...rows[3], labels: ['any'] })) });
  const { suspects } = json(['audit', 'a.jsonl', '--top', '7', '--method', 'multinomial']);
  expect(suspects[0]).toMatchObject({ id: 'billing3', labels: ['any'], suggestedLabels: ['any', 'billing'] });
  expect(suspects).toHaveLength(7);
  expect(suspects).toEqual(suspects.toSorted((a, b) => b.confidence - a.confidence));
});

it("writes a sheet in the input's dialect, in which text stays text", () => {
  const csv = `\ufeffid;text;label\n${ROWS.map(({ id, text, label }) => `${id};${text};${label}\n`).join('')}`;
  const { output, path, run } = workspace({ 'a.csv': csv });
  const shown = output(['audit', 'a.csv', '--method', 'multinomial', '-o', 'suspects.csv']);
  expect(shown).toMatch(/wrong +billing +delivery.*125 rows: 1 suspect, 1 conflict, 1 duplicated text, 1 rare label/s);
  expect(shown).not.toContain('\x1b');
  expect(readFileSync(path('suspects.csv'), 'utf8')).toMatch(
    /^\ufeffid;label;suggested;confidence;text;file;line\nwrong;billing;delivery;0\.\d+;'=parcel.*;a\.csv;122\n$/,
  );
  expect(run(['audit', 'a.csv', '-o', 'a.csv']).stderr).toContain('also an input');
  expect(run(['audit', 'a.csv', '-o', 'b.xlsx']).status).toBe(2);
  expect([readFileSync(path('a.csv'), 'utf8'), existsSync(path('b.xlsx'))]).toEqual([csv, false]);
});

describeWithCorpora('audit', () => {
  it('finds 80% of 188 labels that were changed at random in the Amazon reviews', { timeout: 900_000 }, () => {
    const lines = readFileSync(corpus('suite/amazon.train.jsonl'), 'utf8').trim().split('\n');
    const rows = lines.map((line) => JSON.parse(line));
    const labels = [...new Set(rows.map(({ label }) => label))];
    const shares = [1, 2, 3, 4, 5].map((seed) => {
      const changed = new Set(shuffle([...indices(rows.length)], seed).slice(0, 188));
      const noisy = rows.map(({ text, label }, at) => {
        const others = labels.filter((other) => other !== label);
        return { text, label: changed.has(at) ? shuffle(others, seed * rows.length + at)[0] : label };
      });
      const { suspects } = workspace().json(['audit', '-', '--top', '188'], jsonLines(noisy));
      return suspects.filter(({ id }) => changed.has(id - 1)).length / changed.size;
    });
    process.stderr.write(`The audit found ${shares.map((share) => share.toFixed(3)).join(', ')} of the changes.\n`);
    expect(mean(shares)).toBeGreaterThanOrEqual(0.8);
  });
});
