import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { jsonLines, workspace } from '../../../test/support/command.js';
import { compareReaders } from '../../../test/support/fast-path.js';
import { train } from '../../learn/train.js';
import { predictFiles } from '../files/predict-files.js';
import { openFiles } from '../files/read.js';

const TEXTS = ['One "plain" text', 'Ещё один, ЖИВОЙ', '手机！很好…', 'Ça va 😀\u200d', 'ที่นี่ हिन्दी', '한국어 ﬁn\tİ'];
const ROWS = [...TEXTS, ...TEXTS].map((text, at) => ({ id: at, text, label: `label${at % 2}` }));
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const ascii = (json) => json.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const lines = (line) => ROWS.map((row) => `${line(row)}\n`).join('');
const CLEAN = {
  'a.jsonl': jsonLines(ROWS),
  'escaped.jsonl': ascii(jsonLines(ROWS.map((row) => ({ ...row, more: [{ text: -1.5e-9 }, null] })))),
  'a.csv': `id,text,label\r\n${lines(({ id, text, label }) => `${id},${quoted(text)},${label}\r`)}`,
  'a.tsv': `id\ttext\tlabel\n${lines(({ id, text, label }) => `${id}\t${text.replace('\t', ' ')}\t${label}`)}`,
  'a.txt': lines(({ text, label }) => `__label__${label} ${text}`),
};
const FORMS = [undefined, 'labels', 'jsonl', 'csv', 'tsv'];

describe.each(Object.keys(CLEAN))('an ordinary %s', (name) => {
  it.each(FORMS)('takes the fast path, with the output %s', async (form) => {
    const { foldedRows, error } = await compareReaders(workspace(CLEAN).path(name), { form });
    expect(error).toBeUndefined();
    expect(foldedRows).toBe(ROWS.length);
  });

  it('is counted in the kernel as the readers count it', async () => {
    const { foldedRows, summary } = await compareReaders(workspace(CLEAN).path(name), { counts: true });
    expect([foldedRows, summary.counts.documents]).toEqual([ROWS.length, ROWS.length]);
  });

  it('gives the same rows wherever a block ends', async () => {
    const cuts = [...Buffer.from(CLEAN[name]).subarray(0, 450).keys()];
    for (const form of [undefined, name === 'a.csv' ? 'csv' : 'jsonl'])
      expect((await compareReaders(workspace(CLEAN).path(name), { cuts, form })).foldedRows).toBeGreaterThan(
        cuts.length,
      );
  });
});

describe('awkward records', () => {
  const CHARACTERS = [
    ...' \t\r\0\x7f\'"\\,;=-_aZ9éİΣ手，ﷺ½😀🏽𝐀\u0301\u0323\u0e48\u0e38\u094d\u093c\u1100\u1161\u11a8\u200d\u00ad\u00a0\u2028\ufeff',
    '__label__',
  ];
  const some = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''));
  const padding = fc.nat(70).map((length) => 'w'.repeat(length));
  const text = fc.tuple(padding, some(CHARACTERS, 3), some(TEXTS, 2), some(CHARACTERS, 3)).map((all) => all.join(''));
  const label = fc.oneof({ arbitrary: fc.constantFrom('label0', 'label1'), weight: 5 }, some(CHARACTERS, 2));

  const ESCAPES = String.raw`\ud83d \uDE00 \ud83d\ude00 \u00C9 \u0000 \u0022 \u005c \u0301 \n \b \f \/ \\ \" \x \u12 \u00g0 a`;
  const string = fc.oneof(
    text.map((each) => JSON.stringify(each)),
    text.map((each) => ascii(JSON.stringify(each))),
    some(ESCAPES.split(' '), 4).map((each) => `"${each}"`),
  );
  const VALUES =
    'null true false tru 0 -0 01 - 1. 1.5 1e 2E+3 [] [1,] [,] {} {"text":"b"} {"a"} {"a":[{}]} [} ["x","y"] "\t"';
  const key = fc.constantFrom('text', 'te\\u0078t', 'label', 'labels', 'unjudged', 'id', 'best', 'other', 'more', '');
  const member = fc.tuple(key, fc.oneof(string, fc.constantFrom(...VALUES.split(' '))));
  const json = fc
    .tuple(
      string,
      label,
      fc.array(member, { maxLength: 1 }),
      fc.constantFrom('', '', ' '),
      some(' },x', 1).filter(String),
    )
    .chain(([value, name, more, space, end]) => {
      const members = [['text', value], ['label', JSON.stringify(name)], ...more];
      const object = `{${members.map(([each, source]) => `${space}"${each}"${space}:${space}${source}${space}`)}}`;
      return fc.constantFrom(...Array(6).fill(object), object + end, `\ufeff${object}`);
    });

  const cell = (content) =>
    content.chain((each) =>
      fc.constantFrom(each, ...Array(4).fill(quoted(each)), ` ${quoted(each)}`, `${quoted(each)} `),
    );
  const table = (delimiter) =>
    fc
      .oneof(
        { arbitrary: fc.tuple(cell(some(CHARACTERS, 2)), cell(text), cell(label)), weight: 9 },
        fc.array(cell(text), { maxLength: 4 }),
        fc.constant(['id', 'text', 'label']),
      )
      .map((cells) => cells.join(delimiter));
  const fastText = fc
    .tuple(fc.array(label, { maxLength: 2 }), fc.constantFrom(' ', ' ', '\t', '  ', ''), text)
    .map(([names, space, rest]) => names.map((name) => `__label__${name}${space}`).join('') + rest);

  it.each([
    ['a.jsonl', json],
    ['a.csv', table(',')],
    ['a.tsv', table('\t')],
    ['a.txt', fastText],
  ])('of %s give the rows, warnings and errors of the readers', async (name, record) => {
    const path = workspace().path(name);
    const columns =
      name === 'a.txt'
        ? [{ format: 'fasttext' }, { format: 'lines' }]
        : [{ textColumn: 'text' }, { textColumn: 'text,id' }];
    const how = fc.record({
      options: fc
        .tuple(fc.constantFrom(...columns), fc.nat(4))
        .map(([given, skips]) => ({ ...given, skipBadRows: skips > 0 })),
      form: fc.constantFrom(undefined, ...FORMS),
      counts: fc.boolean(),
      cuts: fc.tuple(fc.nat(1500)),
    });
    const badByte = fc.tuple(fc.nat(), fc.constantFrom(0x80, 0xc0, 0xed, 0xff));
    let awkwardFoldedRows = 0;
    const property = fc.asyncProperty(
      fc.array(record, { maxLength: 12 }),
      how,
      fc.nat(9),
      badByte,
      async (records, given, chance, bad) => {
        const bytes = Buffer.from(`${CLEAN[name]}${records.join(chance % 2 ? '\n' : '\r\n')}\n`);
        if (chance === 0) bytes[bad[0] % bytes.length] = bad[1];
        writeFileSync(path, bytes);
        awkwardFoldedRows += Math.max(0, (await compareReaders(path, given)).foldedRows - ROWS.length);
      },
    );
    await fc.assert(property, { numRuns: 80 });
    expect(awkwardFoldedRows).toBeGreaterThan(10);
  });
});

it('folds every character, and every pair that normalising joins or sorts, as the specification does', async () => {
  const characters = Array.from({ length: 0x1fb00 }, (_, point) => String.fromCodePoint(point)).filter(
    // Plain Chinese and Korean letters are many and alike.
    (character, point) =>
      point % 97 === 0 || !/[\p{Cn}\p{Co}\u3400-\u9fff\uac00-\ud7a3\u{12000}-\u{18cff}]/u.test(character),
  );
  const composites = characters.map((each) => each.normalize('NFD')).filter((each) => [...each].length > 1);
  const marks = characters.filter((each) => /\p{M}/u.test(each));
  const texts = [
    ...characters.map((each) => `A${each}b`),
    // Among many characters past ASCII, the commonest ones skip the tables.
    ...characters
      .filter((each) => /[\u03f0-\u04ff\u4000-\ua0ff]/.test(each))
      .map((each) => `手机ЖЯ${each}я\u0483${each}`),
    ...composites.map((each) => [...each].slice(0, -1).join('').normalize('NFC') + [...each].at(-1)),
    ...marks.map((mark) => `a\u0e48\u200d${mark}\u094d`),
  ];
  const path = workspace({ 'a.jsonl': jsonLines(texts.map((text) => ({ text, label: 'x' }))) }).path('a.jsonl');
  expect((await compareReaders(path, {})).foldedRows).toBeGreaterThan(20_000);
});

it('counts more labels than the kernel has columns for, and more occurrences than its tallies hold', async () => {
  const rows = Array.from({ length: 900 }, (_, at) => ({ text: `w${at} b b`, label: `label${at % 300}` }));
  const long = { text: 'b '.repeat(50_000), label: 'label0' };
  const path = workspace({ 'a.jsonl': jsonLines([...rows, long, long, long]) }).path('a.jsonl');
  const { summary } = await compareReaders(path, { counts: true });
  expect(summary.counts.totals.occurrences[0]).toBe(2 * 900 + 3 * 50_000);
});

it.each([
  { method: 'multinomial' },
  { method: 'multinomial', vocabulary: 'per-label', ngrams: '1-2' },
  { method: 'multinomial', oneVsRest: true },
  { method: 'binary' },
  { method: 'bernoulli', prior: 'uniform' },
  { method: 'complement' },
])('finds the labels that the scorer does, ties included, with %j', async (options) => {
  const text = fc.array(fc.constantFrom(...'abcdef?'), { maxLength: 9 }).map((words) => words.join(' '));
  const examples = fc.array(fc.record({ text, label: fc.constantFrom(...'uvwxyz') }), { maxLength: 12 });
  const path = workspace().path('a.jsonl');
  const property = fc.asyncProperty(
    examples,
    fc.array(text, { minLength: 20, maxLength: 20 }),
    async (given, texts) => {
      const model = await train([{ text: 'a b', label: 'u' }, { text: 'b c', label: 'v' }, ...given], options);
      const asked = [...texts, 'unknown', 'unknown a unknown'];
      writeFileSync(path, jsonLines(asked.map((each) => ({ text: each }))));
      const output = [];
      await predictFiles(model, openFiles(path, {}), { form: 'labels' }, async (lines) => void output.push(lines));
      expect(output.join('')).toBe(asked.map((each) => `${model.predict(each).predicted ?? ''}\n`).join(''));
    },
  );
  await fc.assert(property, { numRuns: 15 });
});
