import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { train } from '../src/index.js';
import { read } from '../src/node.js';
import { jsonLines, workspace } from './support/command.js';
import { corpus, describeWithCorpora } from './support/needs.js';
import { parquet } from './support/parquet.js';
import { workbook } from './support/workbook.js';

const ROWS = [
  { text: 'See you at the café, as "usual"', label: '0' },
  { text: 'Win a prize; it’s free', label: '1' },
  { text: 'Call me when you land', label: '0' },
  { text: 'Claim your cash & more', label: '1' },
  { text: 'The meeting moved to three', label: '0' },
  { text: 'Free entry in a cash draw', label: '1' },
];

const quote = (text) => `"${text.replaceAll('"', '""')}"`;
const escaped = (text) => text.replaceAll('&', '&amp;');
const each = (write) => ROWS.map(write).join('');
const body = (mark = ',') => each(({ text, label }) => `${quote(text)}${mark}${label}\n`);
const csv = (mark = ',') => `text${mark}label\n${body(mark)}`;
const tabs = each(({ text, label }) => `${label}\t${text}\n`);
const mail = ({ text }) => `From: a@example.com\nContent-Type: text/plain; charset=utf-8\n\n${text}\n`;
const mailbox = (row) => `From a@example.com Mon Jan  1 12:00:00 2001\n${mail(row)}\n`;
const folder = (name, write) =>
  Object.fromEntries(ROWS.map((row, at) => [`data/${row.label}/${name(at)}`, write(row)]));
const perLabel = (write) =>
  Object.fromEntries(
    ['0', '1'].map((name) => [
      `data/${name}/all`,
      ROWS.filter(({ label }) => label === name)
        .map(write)
        .join(''),
    ]),
  );

const FILES = [
  ['JSON Lines', 'a.jsonl', jsonLines(ROWS)],
  ['JSON Lines that end in .json', 'a.json', jsonLines(ROWS)],
  [
    'JSON Lines with numbers as labels',
    'a',
    jsonLines(ROWS.map(({ text, label }) => ({ Text: text, Class: Number(label) }))),
  ],
  ['a JSON array', 'a.json', JSON.stringify(ROWS, null, 2)],
  ['fastText', 'a.txt', each(({ text, label }) => `__label__${label} ${text}\n`)],
  ['CSV', 'a.csv', csv()],
  ['gzipped CSV', 'a.CSV.gz', gzipSync(csv())],
  ['semicolons', 'a.csv', csv(';')],
  ['tabs in a .csv file', 'a.csv', csv('\t')],
  ['a sep= line', 'a.csv', `sep=^\n${csv('^')}`],
  ['a byte-order mark and CRLF', 'a.csv', `\ufeff${csv().replaceAll('\n', '\r\n')}`],
  ['returns alone', 'a.csv', csv().replaceAll('\n', '\r')],
  ['no last line end', 'a.csv', csv().trimEnd()],
  ['UTF-16 from Excel', 'a.txt', Buffer.from(`\ufeff${csv('\t').replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['Windows-1252', 'a.csv', Buffer.from(csv().replace('’', '\x92'), 'latin1'), { encoding: 'windows-1252' }],
  ['quoted line breaks', 'a.csv', csv().replaceAll(' ', '\r\n')],
  ['a title and empty rows', 'a.csv', `\nMessages of May,\n,\n${csv().replaceAll('\n', '\n\n,\n')}`],
  ['empty columns', 'a.csv', csv().replace(/^(.+)$/gm, ',$1,,')],
  ['spaces and capitals in the header', 'a.csv', ` TEXT , Label\n${body(', ')}`],
  ['no header', 'a.csv', body()],
  ['tabs without quotes or a header', 'a', tabs],
  [
    'a workbook',
    'a.xlsx',
    workbook({
      Sheet: [['Messages'], [], [null, 'Text', 'Label'], ...ROWS.map(({ text, label }) => [null, text, Number(label)])],
    }),
  ],
  ['a workbook that was renamed', 'a.csv', workbook({ Sheet: [['text', 'label'], ...ROWS.map(Object.values)] })],
  ['JSON Lines joined with their byte-order marks', 'a.jsonl', each((row) => `\ufeff${jsonLines([row])}`)],
  ['Parquet', 'a.parquet', parquet(ROWS)],
  ['gzipped Parquet without an ending', 'a', gzipSync(parquet(ROWS))],
  ['XML', 'a.xml', `<RDF>${each(({ text, label }) => `<Text category="${label}">${escaped(text)}</Text>`)}</RDF>`],
];

const FOLDERS = [
  [
    'plain files',
    {
      ...folder(
        (at) => `${at}.txt`,
        ({ text }) => text,
      ),
      'data/0/.DS_Store': '\0\0',
    },
  ],
  [
    'HTML files',
    folder(
      (at) => `${at}.html`,
      ({ text }) => `<html><body><p>${escaped(text)}</p></body></html>`,
    ),
  ],
  ['mails', folder((at) => `${at}.eml`, mail)],
  ['Maildirs', folder((at) => `${at < 2 ? 'new' : 'cur'}/${at}`, mail)],
  ['mailboxes', perLabel(mailbox)],
  [
    'mails with returns alone',
    folder(
      (at) => `${at}.eml`,
      (row) => mail(row).replaceAll('\n', '\r'),
    ),
  ],
  ['mailboxes with returns alone', perLabel((row) => mailbox(row).replaceAll('\n', '\r'))],
];

const modelOf = async (examples) => (await train(examples, { method: 'multinomial' })).toBytes();

it.each(FILES)('trains the same model from %s', async (_, name, content, options = {}) => {
  expect(await modelOf(read(workspace({ [name]: content }).path(name), options))).toEqual(await modelOf(ROWS));
});

it.each(FOLDERS)('trains the same model from folders of %s', async (_, files) => {
  expect(await modelOf(read(workspace(files).path('data')))).toEqual(await modelOf(ROWS));
});

it.each([
  ['lines', ({ text }) => `${text}\n`],
  ['mailboxes', mailbox],
])('trains the same model from %s under --as', async (_, write) => {
  const { path } = workspace(perLabel(write));
  const as = ['0', '1'].map((label) => `${label}=${path(`data/${label}/all`)}`);
  expect(await modelOf(read([], { as }))).toEqual(await modelOf(ROWS));
});

it.each([
  ['CSV', csv(), ['--format', 'csv']],
  ['gzipped tabs', gzipSync(tabs), []],
  ['a workbook', workbook({ Sheet: [['text', 'label'], ...ROWS.map(Object.values)] }), []],
  ['Parquet', parquet(ROWS), []],
])('converts %s from standard input', (_, input, flags) => {
  expect(workspace().output(['convert', '-', ...flags], input)).toBe(
    jsonLines(ROWS.map((row, at) => ({ id: String(at + 1), ...row }))),
  );
});

it('reads a table on standard input by its header', () => {
  const { output } = workspace({ 'a.csv': csv() });
  expect(output(['convert', '-'], csv())).toBe(output(['convert', 'a.csv']));
});

it('takes the spellings of a label as one, unless labels are to be exact', () => {
  const { run, json } = workspace({ 'a.csv': 'text,label,predicted\na,1,1\nb,1.0,01\nc,1,1\n' });
  expect(run(['convert', 'a.csv']).stderr).toMatch(/"1.0" as "1".*\n3 records, 1 label\n$/);
  expect(json(['score', 'a.csv']).accuracy).toBe(1);
  expect(json(['score', 'a.csv', '--exact-labels']).accuracy).toBeCloseTo(2 / 3);
});

it('reads XML by the columns that a model remembers', () => {
  const record = ({ text, label }) => `<r team="${label}" tag="x"><note>${escaped(text)}</note><body>none</body></r>`;
  const { output, json } = workspace({ 'a.xml': `<all>${each(record)}</all>` });
  output(['train', 'a.xml', '--method', 'binary', '--text-column', 'note', '--label-column', 'team', '-o', 'm']);
  expect(json(['test', 'm', 'a.xml'])).toMatchObject({ documents: 6, accuracy: 1 });
});

it("scores confidences with a decimal comma, in any header's case, and says when it leaves them out", () => {
  const table = (confidence) => `LABEL;PREDICTED;CONFIDENCE\na;a;0,75\nb;b;${confidence}\n`;
  const { run, json } = workspace({ 'a.csv': table('0,75'), 'b.csv': table('75%') });
  expect(json(['score', 'a.csv']).calibrationError).toBe(0.25);
  expect(run(['score', 'b.csv']).stderr).toContain('"CONFIDENCE" is left out, because "75%" is not a number from 0');
});

describeWithCorpora('convert on published files', () => {
  const raw = (path) => corpus(`raw/${path}`);
  const polarity = ['pos', 'neg'].flatMap((label) => ['--as', `${label}=${raw(`rt-polarity/rt-polarity.${label}`)}`]);
  it.each([
    [[raw('banking77/train.csv')], 10_003, /77 labels/],
    [[raw('sms/SMSSpamCollection')], 5574, /2 labels/, 747],
    [[raw('sms/spam.csv'), '--encoding', 'windows-1252'], 5572, /runs on into columns without a name/, 747],
    [[raw('20news/20news-bydate-train'), '--encoding', 'latin1'], 11_314, /20 labels/],
    [[...polarity, '--encoding', 'windows-1252'], 10_662, /2 labels/],
    [[raw('thucnews/test.txt')], 10_000, /10 labels/],
    [[raw('germeval/germeval2018.training.txt'), '--label-column', '2'], 5009, /2 labels/],
    [[raw('ajgt/AJGT.xlsx')], 1800, /2 labels/],
    [[raw('angry-tweets/train-*.parquet')], 2411, /3 labels/],
    [[raw('reuters/*.sgm'), '--split', 'train'], 9603, /9,603 records/],
    [[raw('reuters/*.sgm'), '--split', 'test'], 3299, /3,299 records/],
    [[corpus('mail/train')], 4535, /2 labels/],
  ])('%j', (args, records, said, spam) => {
    const { stdout, stderr } = workspace().run(['convert', ...args]);
    const rows = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rows).toHaveLength(records);
    expect(stderr).toMatch(said);
    if (spam !== undefined) expect(rows.filter(({ label }) => label === 'spam')).toHaveLength(spam);
  });

  it('refuses Windows-1252 without the flag', () => {
    const { status, stderr } = workspace().run(['convert', raw('sms/spam.csv')]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/spam.csv:7: .*--encoding windows-1252/)]);
  });
});
