import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunked, chunkSizes, damaged, unlessRefused, utf8 } from '../../../test/support/streams.js';
import { parseOptions } from '../../base/options.js';
import { Lookahead } from '../bytes/lookahead.js';
import { bytesAt, RecordCutter } from '../bytes/records.js';
import { cellOf, membersOf } from '../json/members.js';
import { READ_OPTIONS } from '../options.js';
import { delimitedLine } from '../table/delimited.js';
import { rowsIn } from './blocks.js';
import { parseBlock } from './parse-block.js';
import { textBatches } from './text-batches.js';

async function entriesOf(bytes, format, sizes = [65_536], options = {}) {
  const settings = parseOptions(READ_OPTIONS, options);
  const needs = { labels: 'optional', fields: true, own: true };
  const reading = { file: 'f', settings, needs, request: { given: settings, labels: 'optional' }, isLabelled: false };
  const all = [];
  let firstRow = 1;
  for await (const batch of textBatches(new Lookahead(chunked(bytes, sizes)), format, reading)) {
    all.push(...(await parseBlock({ ...batch, file: 'f', firstRow }, { needs, skipBadRows: false })).entries);
    firstRow += rowsIn(batch);
  }
  return all;
}

const awkward = fc.constantFrom(
  '"',
  '""',
  "'",
  ',',
  ';',
  '\t',
  '|',
  '\n',
  '\r\n',
  '\r',
  ' ',
  '=',
  '-',
  '1',
  '@',
  '\\',
  'é',
  '😀',
  'ab',
);
const cell = fc.oneof(fc.string({ unit: awkward }), fc.string({ unit: 'grapheme' }));

it.each([
  ['csv', ','],
  ['csv', ';'],
  ['csv', '|'],
  ['tsv', '\t'],
])('reads back what is written as %s with %j', async (format, delimiter) => {
  const rows = fc.array(fc.tuple(cell, fc.constantFrom('a', '=b', '-1'), cell));
  await fc.assert(
    fc.asyncProperty(rows, chunkSizes, async (written, sizes) => {
      const file = [['text', 'label', 'note'], ...written].map((row) => delimitedLine(row, delimiter)).join('');
      const entries = await entriesOf(utf8(file), format, sizes);
      expect(entries.map(({ text, labels, fields }) => [text, labels[0], fields.note])).toEqual(written);
    }),
  );
});

it('reads back a table of one column, empty texts included', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(cell), async (texts) => {
      const file = ['text', ...texts].map((text) => delimitedLine([text], ',')).join('');
      expect((await entriesOf(utf8(file), 'csv')).map(({ text }) => text)).toEqual(texts);
    }),
  );
});

it('cuts any bytes into the same records, wherever the chunks end', () => {
  function cut(bytes, sizes) {
    const cutter = new RecordCutter('f', { delimiter: ',', quote: '"' });
    const found = [];
    for (let at = 0, turn = 0; at < bytes.length; at += sizes[turn++ % sizes.length]) {
      const records = cutter.push(bytes.slice(at, at + sizes[turn % sizes.length]));
      for (let span = 0; span < records.spans.length; span += 3) {
        found.push([records.firstLine + records.spans[span + 2], ...bytesAt(records, span)]);
      }
    }
    return found;
  }
  const sizes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1 });
  const text = fc.string({ unit: fc.constantFrom(...'",\n\r a'), size: 'medium' });
  fc.assert(
    fc.property(text, sizes, (file, small) => {
      expect(cut(utf8(file), small)).toEqual(cut(utf8(file), [file.length]));
    }),
    { numRuns: 1000 },
  );
});

const CSV = 'sep=;\r\nTickets\r\n\r\ntext;label\r\n"é ""a""\r\nb";x\r\n;\r\n😀;y';
const SAMPLES = [
  ['CSV', 'csv', utf8(`\ufeff${CSV}`), 2],
  ['UTF-16', 'csv', new Uint8Array(Buffer.from(`\ufeff${CSV}`, 'utf16le')), 2],
  ['old Mac line ends', 'csv', utf8(CSV.replaceAll('\r\n', '\r')), 2],
  ['TSV', undefined, utf8('a\t"one é\nb\ttwo words here\na\tthree "of" them\nb\tfour or five\n'), 4],
  [
    'JSON Lines',
    undefined,
    utf8('{"text":"é\\"","label":1,"n":[{}]}\r\n\n{"text":"😀","labels":["a","b"],"id":12345678901234567890}'),
    2,
  ],
  ['fastText', undefined, utf8('__label__a é\n\ntwo __label__b __label__c\n'), 2],
  ['plain lines', undefined, utf8('é\r\n\r\n😀'), 3],
];

it.each(SAMPLES)('gives the same records for any chunking of %s', async (_, format, bytes, count) => {
  const whole = await entriesOf(bytes, format);
  expect(whole).toHaveLength(count);
  await fc.assert(
    fc.asyncProperty(chunkSizes, async (sizes) => {
      expect(await entriesOf(bytes, format, sizes)).toEqual(whole);
    }),
    { numRuns: 30 },
  );
});

it.each(SAMPLES)('gives records or a refusal for damaged %s', async (_, format, bytes) => {
  await fc.assert(
    fc.asyncProperty(damaged(bytes), async (altered) => {
      for (const { text } of (await unlessRefused(entriesOf(altered, format))) ?? []) expect(text).toBeTypeOf('string');
    }),
    { numRuns: 300 },
  );
});

it('finds the same members in a JSON object as JSON.parse does', () => {
  fc.assert(
    fc.property(fc.dictionary(cell, fc.oneof(cell, fc.jsonValue())), fc.nat(2), (object, indent) => {
      const json = JSON.stringify(object, null, indent);
      const members = [...membersOf(json)].map(([key, source]) => [key, JSON.parse(source)]);
      expect(members).toEqual(Object.entries(JSON.parse(json)));
    }),
  );
  expect([...membersOf('{"b":1.50,"2":null,"a":"\\u00e9"}').values()].map(cellOf)).toEqual(['1.50', '', 'é']);
});
