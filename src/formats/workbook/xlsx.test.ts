import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { corpus, describeWithCorpora } from '../../../test/support/needs.js';
import { collect, damaged, unlessRefused, utf8 } from '../../../test/support/streams.js';
import { workbook } from '../../../test/support/workbook.js';
import { membersOf } from '../../node/files/packed/zip.js';
import { randomAccessTo } from '../bytes/random-access.js';
import { checkWorkbookStart, OfficePackage } from '../office/package.js';
import { workbookBatches } from './batches.js';
import { numericText, styleOf } from './cells.js';

/** The cells of the rows that are not blank, and their numbers. */
async function read(bytes, sheet) {
  checkWorkbookStart(bytes, 'a.xlsx');
  const opening = membersOf(randomAccessTo(bytes)).then((members) => new OfficePackage(members));
  const settings = { sheet: sheet && [sheet], header: false };
  const request = { given: { textColumn: ['1'] }, labels: 'unused' };
  const batches = await collect(workbookBatches(opening, { file: 'a.xlsx', settings, request }));
  return { rows: batches.flatMap(({ records }) => records), lines: batches.flatMap(({ lines }) => lines) };
}

const BOOK = workbook({ Empty: [], Tickets: [[], [null, 'text'], [], ['a', 'b']], '1 ': [['last']] });

it.each([
  [' two\r\nlines & <b> _x0041_ ', ' two\r\nlines & <b> _x0041_ '],
  [12345678901234567891n, '12345678901234567891'],
  [0.1 + 0.2, '0.3'],
  [true, 'TRUE'],
  [new Date('2024-02-29'), '2024-02-29'],
  [new Date('2024-02-29T13:45:10Z'), '2024-02-29 13:45:10'],
  [new Date('1899-12-30T08:30:00Z'), '08:30:00'],
])('shows the cell %o as %j', async (cell, text) => {
  expect((await read(workbook({ Sheet: [[cell]] }))).rows).toEqual([[text]]);
});

it('writes out a long number that Excel stored with an exponent', async () => {
  const { rows } = await read(workbook({ Sheet: '<row r="1"><c r="A1"><v>1.23456789012345E+18</v></c></row>' }));
  expect(rows).toEqual([['1234567890123450000']]);
});

it('places cells that have no address after the one before', async () => {
  const cell = (attributes, text) => `<x:c${attributes} t="inlineStr"><x:is><x:t>${text}</x:t></x:is></x:c>`;
  const sheet = `<x:row><x:c/>${cell('', 'é')}</x:row><x:row r="3">${cell(' r="Z3"', 'z')}${cell('', 'aa')}</x:row>`;
  const { rows } = await read(workbook({ sheet }));
  expect([rows[0][1], rows[1].slice(25)]).toEqual(['é', ['z', 'aa']]);
});

it.each([
  ['0.00E+00', '1.5', '1.5'],
  ['General" days"', '1.5', '1.5'],
  ['[Red]#,##0\\ \\h', '1.5', '1.5'],
  ['[$-F400]h:mm:ss\\ AM/PM', '0.75', '18:00:00'],
  ['[mm]:ss', '-0.5', '-12:00:00'],
  ['mmm', '59', '1900-02-28'],
  ['d/m/yy', '61', '1900-03-01'],
])('shows a number in the format %s', (code, stored, text) => {
  expect(numericText(stored, styleOf(164, code), false)).toBe(text);
});

it('closes up the empty columns before a far cell', async () => {
  const { rows } = await read(
    workbook({ S: '<row><c><v>1</v></c><c r="ZZ1"><v>2</v></c><c r="XFD1"><v>3</v></c></row>' }),
  );
  expect([rows[0][0], rows[0].slice(254)]).toEqual(['1', ['', '2', '3']]);
});

it('leaves out the pronunciation of Japanese text', async () => {
  const cell = '<c t="inlineStr"><is><t>東京</t><rPh><t>トウキョウ</t></rPh></is></c>';
  expect((await read(workbook({ S: `<row>${cell}</row>` }))).rows).toEqual([['東京']]);
});

it('takes the first sheet that has cells, and numbers its rows as Excel does', async () => {
  expect(await read(BOOK)).toEqual({
    rows: [
      ['', 'text'],
      ['a', 'b'],
    ],
    lines: [2, 4],
  });
});

it('finds a sheet by name, then by number', async () => {
  expect((await read(BOOK, 'tickets')).lines).toEqual([2, 4]);
  expect((await read(BOOK, '2')).lines).toEqual([2, 4]);
  expect((await read(BOOK, '1')).rows).toEqual([['last']]);
  await expect(read(BOOK, '0')).rejects.toThrow('a.xlsx: there is no sheet "0". Pass `sheet` with one of "Empty", ');
});

function claimingGigabytes() {
  const zip = Buffer.from(zipSync({ 'xl/workbook.xml': strToU8('<workbook/>') }));
  zip.writeUInt32LE(2 ** 30, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

it.each([
  [
    'an .xls or encrypted file',
    Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1),
    /old .xls workbook, or one with a password/,
  ],
  ['a renamed CSV', utf8('text,label'), /not an .xlsx workbook/],
  ['another kind of zip', zipSync({ 'content.xml': strToU8('<a/>') }), /a path that ends in .zip/],
  ['a zip bomb', claimingGigabytes(), /the limit is 200 times its own size/],
  ['far cells', workbook({ S: '<row><c r="XFD1"><v>1</v></c></row>'.repeat(2 ** 18 + 1) }), /limit is [\d,]+ cells/],
  ['a vast tag', workbook({ S: `<row r="1"></${'w'.repeat(5e6)}>` }), /characters in one cell or tag/],
  ['a far row', workbook({ S: '<row r="99999999999"></row>' }), /limit is [\d,]+ rows/],
])('refuses %s', async (_, bytes, message) => {
  await expect(read(bytes)).rejects.toThrow(message);
});

it('repeats little of a damaged file in its message', async () => {
  const [parts, name] = [unzipSync(BOOK), 'xl/_rels/workbook.xml.rels'];
  parts[name] = strToU8(strFromU8(parts[name]).replace('sheet1', 's'.repeat(9000)));
  await expect(read(zipSync(parts))).rejects.toThrow(/^.{1,500}$/);
});

it('refuses a damaged file or reads it right', async () => {
  const whole = await read(BOOK, 'Tickets');
  await fc.assert(
    fc.asyncProperty(damaged(BOOK), async (bytes) => {
      expect((await unlessRefused(read(bytes, 'Tickets'))) ?? whole).toEqual(whole);
    }),
    { numRuns: 200 },
  );
});

describeWithCorpora('AJGT.xlsx', () => {
  it('has a header and 1,800 rows', async () => {
    const { rows } = await read(readFileSync(corpus('raw/ajgt/AJGT.xlsx')));
    expect([rows[0], rows.length]).toEqual([['ID', 'Feed', 'Sentiment'], 1801]);
  });
});
