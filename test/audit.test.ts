import { existsSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { indices } from '../src/base/arrays.js';
import { audit } from '../src/index.js';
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
    documents: 125,
    multiLabel: false,
    suspects: [{ ...ROWS[120], suggested: 'delivery', confidence: expect.closeTo(1, 0.7), file: 'a.jsonl', line: 121 }],
    wrongLabels: expect.anything(),
    nearDuplicates: expect.any(Array),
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

const NUMBERS = 'one two three four five six seven eight nine ten'.split(' ');
const word = (at) => [...String(1000 + at)].map((digit) => NUMBERS[digit]).join('');

it('lists near copies whose labels differ, and judges the rows that are only learned from', async () => {
  const rows = CLEAN.map(({ id, label }, at) => ({ id, label, text: `${word(at)} ${WORDS[label]} ${word(at + 500)}` }));
  const text = 'could somebody please ring me back about my order before the weekend';
  const { nearDuplicates, suspects } = await audit([
    ...rows.with(3, { ...rows[3], label: 'delivery', learnOnly: true }),
    { id: 'first', text, label: 'billing' },
    { id: 'reply', text: `RE: ${text}, thanks`, label: 'delivery' },
  ]);
  expect(nearDuplicates).toEqual([{ text, ids: ['first', 'reply'], labels: ['billing', 'delivery'] }]);
  expect(suspects[0]).toMatchObject({ id: 'billing3', suggested: 'billing' });
});

it('keeps the rows of a group from vouching for each other', async () => {
  const rows = CLEAN.map(({ label }, at) => ({
    label,
    text: `${word(at)} ${WORDS[label]} ${word(at + 500)}`,
    thread: at,
  }));
  const thread = [200, 210, 220, 230, 240, 250].map((at) => ({
    text: `${word(at)} zoe ${word(at + 1)} quixby ${word(at + 2)} invoice ${word(at + 3)} refund`,
    label: 'delivery',
    thread: 'zoe',
  }));
  const count = async (options) => (await audit([...rows, ...thread], options)).suspects.length;
  expect([await count({}), await count({ groupColumn: 'thread' })]).toEqual([0, 6]);
});

const rowsOf = (name) =>
  readFileSync(corpus(`${name}.train.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);

describeWithCorpora('audit', () => {
  it('suspects at most 8% of a small, clean data set', { timeout: 300_000 }, async () => {
    const { suspects, documents, wrongLabels } = await audit(rowsOf('few/banking77'));
    process.stderr.write(
      `The audit suspects ${suspects.length} of ${documents} rows, and estimates ${wrongLabels.estimate}.\n`,
    );
    expect(suspects.length).toBeLessThanOrEqual(0.08 * documents);
    expect(wrongLabels.estimate).toBeLessThan(0.02 * documents);
  });

  it('suspects at most a tenth of a clean label that has 4% of the rows', { timeout: 300_000 }, async () => {
    const rows = rowsOf('suite/germeval');
    const [rare, common] = [true, false].map((is) => rows.filter(({ label }) => /offense/i.test(label) === is));
    const kept = rare.slice(0, Math.round(common.length / 24));
    const { suspects } = await audit([...common, ...kept]);
    const accused = suspects.filter(({ label }) => label === rare[0].label).length;
    process.stderr.write(`The audit suspects ${accused} of the ${kept.length} rows of the rare label.\n`);
    expect(accused).toBeLessThanOrEqual(kept.length / 10);
  });

  it('finds 80% of 188 labels that were changed at random in the Amazon reviews', { timeout: 900_000 }, async () => {
    const rows = rowsOf('suite/amazon');
    const labels = [...new Set(rows.map(({ label }) => label))];
    const shares = [];
    for (const seed of [1, 2, 3]) {
      const changed = new Set(shuffle([...indices(rows.length)], seed).slice(0, 188));
      const noisy = rows.map(({ text, label }, at) => {
        const others = labels.filter((other) => other !== label);
        return { text, label: changed.has(at) ? shuffle(others, seed * rows.length + at)[0] : label };
      });
      const { suspects, wrongLabels } = await audit(noisy);
      process.stderr.write(`The audit suspects ${suspects.length} rows, and estimates ${wrongLabels.estimate}.\n`);
      expect(suspects.length).toBeLessThan(1.3 * changed.size);
      expect(Math.abs(wrongLabels.estimate - changed.size)).toBeLessThan(changed.size / 4);
      shares.push(suspects.filter(({ id }) => changed.has(id - 1)).length / changed.size);
    }
    process.stderr.write(`The audit found ${shares.map((share) => share.toFixed(3)).join(', ')} of the changes.\n`);
    expect(mean(shares)).toBeGreaterThanOrEqual(0.8);
  });
});
