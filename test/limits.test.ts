import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LIMITS } from '../src/base/limits.js';
import { grouped } from '../src/base/phrases.js';
import { RECORD_LIMIT, RecordCutter } from '../src/formats/bytes/records.js';
import { COLUMN_LIMIT } from '../src/formats/detect/columns.js';
import { DOCUMENT_LIMITS } from '../src/formats/document-limits.js';
import { NESTING_LIMIT } from '../src/formats/json/members.js';
import { read } from '../src/node.js';
import { workspace } from './support/command.js';
import { collect } from './support/streams.js';
import { workbook } from './support/workbook.js';

const nested = (_, at) => `Content-Type: multipart/mixed; boundary=b${at}x\n\n--b${at}x\n`;

it.each([
  ['a.csv', LIMITS.label, (size) => `text,label\na,${'b'.repeat(size)}\n`],
  ['a.csv', COLUMN_LIMIT, (size) => `text,label\na,b${','.repeat(size - 2)}\n`],
  ['a.xml', DOCUMENT_LIMITS.xmlDepth, (size) => `<a>${'<b>c'.repeat(size - 1)}${'</b>'.repeat(size - 1)}</a>`],
  ['a.yml', NESTING_LIMIT, (size) => `intents: { a: [b] }\nother:\n${'- '.repeat(size - 1)}c`],
  ['a.xlsx', DOCUMENT_LIMITS.sheetRows, (size) => workbook({ S: `<row r="${size}"><c><v>1</v></c></row>` })],
  ['a.eml', DOCUMENT_LIMITS.mailDepth, (size) => `${Array.from({ length: size }, nested).join('')}\nhello\n`],
])('reads %s up to the limit, and no further: case %#', async (name, { most, what }, write) => {
  const recordsAt = (size) => collect(read(workspace({ [name]: write(size) }).path(name)));
  expect(await recordsAt(most)).toHaveLength(1);
  await expect(recordsAt(most + 1)).rejects.toMatchObject({
    code: 'limit',
    file: expect.stringContaining(name),
    message: expect.stringContaining(`the limit is ${grouped(most)} ${what}`),
  });
});

it('holds a record to its limit, also when it ends in the chunk that passes it', () => {
  const full = new Uint8Array(RECORD_LIMIT.most).fill(97);
  const cut = (last) => {
    const cutter = new RecordCutter('a.txt', {});
    cutter.push(full);
    return cutter.push(Buffer.from(last)).spans;
  };
  expect(cut('\r\n')).toHaveLength(3);
  expect(() => cut('a\n')).toThrow('a.txt:1: the limit is');
});

it('refuses YAML that is too deep for its parser', async () => {
  const { path } = workspace({ 'a.yml': `${'- '.repeat(20_000)}a` });
  await expect(collect(read(path('a.yml')))).rejects.toMatchObject({ code: 'limit' });
});

it('reads a row beside a field of many megabytes', async () => {
  const { path } = workspace({ 'a.json': JSON.stringify([{ text: 'a', image: 'a'.repeat(2 ** 24) }]) });
  expect(await collect(read(path('a.json')))).toHaveLength(1);
});

it('refuses an XML record of too many elements', async () => {
  const { path } = workspace({ 'a.xml': `<a><b>c${'<d/>'.repeat(DOCUMENT_LIMITS.xmlElements.most)}</b></a>` });
  await expect(collect(read(path('a.xml')))).rejects.toThrow('elements in one XML record');
});

it('names the line of a label that is too long for score', () => {
  const { run } = workspace({ gold: `a\n${'b'.repeat(LIMITS.label.most + 1)}\n`, answers: 'a\nb\n' });
  expect(run(['score', 'gold', 'answers']).stderr).toMatch(/^gold:2: the limit is/);
});

it('has the figure of each limit in the manual', () => {
  const page = readFileSync(new URL('../docs/limits.md', import.meta.url), 'utf8');
  const stated = [...page.matchAll(/\| ([\d,]+)( MiB| characters)? +\|$/gm)].map(
    ([, figure, unit]) => Number(figure.replaceAll(',', '')) * (unit === ' MiB' ? 2 ** 20 : 1),
  );
  for (const { most, what } of [...Object.values({ ...LIMITS, ...DOCUMENT_LIMITS }), RECORD_LIMIT, COLUMN_LIMIT]) {
    expect(stated, what).toContain(most);
    stated.splice(stated.indexOf(most), 1);
  }
});

// A pattern that tried a run again from each of its characters would need hours for these.
it.each(['0', '.', '#'])('reads a table whose first row has a long run of %s', async (character) => {
  const cell = `${character.repeat(2 ** 21)}x`;
  const { path } = workspace({
    'a.csv': `"${cell}",text,label\n1,good film,pos\n2,bad film,neg\n`,
    'b.csv': `"${cell}",pos\ngood film,pos\nbad film,neg\n`,
  });
  expect((await collect(read(path('a.csv')))).map(({ label }) => label)).toEqual(['pos', 'neg']);
  expect((await collect(read(path('b.csv'), { header: false }))).map(({ text }) => text.length)).toEqual([
    cell.length,
    9,
    8,
  ]);
  expect((await collect(read(path('b.csv'), { textColumn: '1', labelColumn: '2' }))).at(-1).label).toBe('neg');
});
