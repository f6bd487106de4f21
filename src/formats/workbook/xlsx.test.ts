import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { corpus, describeWithCorpora } from '../../../test/support/needs.js';
import { damaged, unlessRefused, utf8 } from '../../../test/support/streams.js';
import { workbook } from '../../../test/support/workbook.js';
import { readWorkbook } from './xlsx.js';

const read = (bytes, sheet) => readWorkbook(bytes, 'a.xlsx', sheet);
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
  expect([rows[0][1], rows[2].slice(25)]).toEqual(['é', ['z', 'aa']]);
});

it('takes the first sheet that has cells, and keeps empty rows in place', async () => {
  const { sheet, sheets, rows } = await read(BOOK);
  expect([sheet, sheets]).toEqual(['Tickets', ['Empty', 'Tickets', '1 ']]);
  expect(rows.map((row) => row.join())).toEqual([',', ',text', ',', 'a,b']);
});

it('finds a sheet by name, then by number', async () => {
  expect((await read(BOOK, 'tickets')).sheet).toBe('Tickets');
  expect((await read(BOOK, '2')).sheet).toBe('Tickets');
  expect((await read(BOOK, '1')).rows).toEqual([['last']]);
  await expect(read(BOOK, '0')).rejects.toThrow('a.xlsx: there is no sheet "0". Pass `sheet` with one of "Empty", ');
});

function claimingGigabytes() {
  const zip = Buffer.from(zipSync({ 'xl/workbook.xml': strToU8('<workbook/>') }, { level: 0 }));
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
  ['another kind of zip', zipSync({ 'content.xml': strToU8('<a/>') }), /damaged, or is not .xlsx/],
  ['a zip bomb', claimingGigabytes(), /the limit is [\d,]+ bytes in a workbook/],
  ['a far cell', workbook({ S: '<row r="999999"><c r="XFD999999"><v>1</v></c></row>' }), /limit is [\d,]+ cells/],
  ['a vast tag', workbook({ S: `<row r="1"></${'w'.repeat(300_000)}>` }), /a tag is impossibly long/],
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
  const whole = await read(BOOK);
  await fc.assert(
    fc.asyncProperty(damaged(BOOK), async (bytes) => {
      expect((await unlessRefused(read(bytes))) ?? whole).toEqual(whole);
    }),
    { numRuns: 500 },
  );
});

describeWithCorpora('AJGT.xlsx', () => {
  it('has a header and 1,800 rows', async () => {
    const { rows } = await read(readFileSync(corpus('raw/ajgt/AJGT.xlsx')));
    expect([rows[0], rows.length]).toEqual([['ID', 'Feed', 'Sentiment'], 1801]);
  });
});
