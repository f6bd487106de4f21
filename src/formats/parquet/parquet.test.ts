import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ZSTD_CSV, zstd } from '../../../test/support/documents.js';
import { corpus, describeWithCorpora } from '../../../test/support/needs.js';
import { parquet } from '../../../test/support/parquet.js';
import { collect, damaged, unlessRefused, utf8 } from '../../../test/support/streams.js';
import { randomAccessTo } from '../bytes/random-access.js';
import { ParquetFile } from './parquet.js';

const read = async (bytes) => collect((await ParquetFile.open(randomAccessTo(bytes), 'a.parquet')).rows());

it('writes each row as JSON, with all the digits of 64-bit integers', async () => {
  const bytes = parquet([
    { id: 9007199254740993n, ['__proto__']: 'a\n"b"', labels: ['x', 'y'], at: new Date(0) },
    { id: -1n, ['__proto__']: null, labels: [], at: null },
  ]);
  expect(await read(bytes)).toEqual([
    '{"id":9007199254740993,"__proto__":"a\\n\\"b\\"","labels":["x","y"],"at":"1970-01-01T00:00:00.000Z"}',
    '{"id":-1,"__proto__":null,"labels":[],"at":null}',
  ]);
});

it('keeps the digits of a whole decimal', async () => {
  const decimal = { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, converted_type: 'DECIMAL', precision: 38, scale: 0 };
  const schema = [
    { name: 'root', num_children: 1 },
    { name: 'id', repetition_type: 'OPTIONAL', ...decimal },
  ];
  const bytes = parquet([{ id: -12345678901234567890123n }, { id: null }], { schema });
  expect(await read(bytes)).toEqual(['{"id":-12345678901234567890123}', '{"id":null}']);
});

it('keeps the digits of decimals inside a list', async () => {
  const decimal = { type: 'INT64', converted_type: 'DECIMAL', precision: 18, scale: 3 };
  const schema = [
    { name: 'root', num_children: 1 },
    { name: 'sums', repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    { name: 'element', repetition_type: 'OPTIONAL', ...decimal },
  ];
  const bytes = parquet([{ sums: [123456789012345678n, -5n, null] }], { schema });
  expect(await read(bytes)).toEqual(['{"sums":[123456789012345.678,-0.005,null]}']);
});

it('reads back any rows, in row groups of any size', async () => {
  const rows = fc.array(fc.record({ text: fc.string({ unit: 'grapheme' }), label: fc.nat(3) }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(rows, fc.integer({ min: 1, max: 8 }), async (written, rowGroupSize) => {
      expect((await read(parquet(written, { rowGroupSize }))).map((json) => JSON.parse(json))).toEqual(written);
    }),
  );
});

it('refuses another kind of file', async () => {
  await expect(read(utf8('text,label\nhello,a\n'))).rejects.toThrow(/^a.parquet: this is not a Parquet file/);
});

it('refuses a run of dictionary indices that would fill the memory', async () => {
  const rows = Array.from({ length: 80 }, (_, at) => ({ label: at % 2 ? 'a' : 'b' }));
  const bytes = Buffer.from(parquet(rows, { codec: 'UNCOMPRESSED' }));
  // The indices 0, 1, 0, 1… are packed into bytes of 0xaa, after the one byte that heads their run.
  bytes.set([0xfe, 0xff, 0xff, 0xff, 0x07], bytes.indexOf(Buffer.alloc(8, 0xaa)) - 1);
  await expect(read(bytes)).rejects.toThrow(/a page has more values than it declares/);
});

it.each(['SNAPPY', 'UNCOMPRESSED'])('refuses a damaged %s file or finds every row', async (codec) => {
  const rows = Array.from({ length: 20 }, (_, at) => ({ text: `text ${at}`, label: at % 3 ? 'a' : null, n: at }));
  await fc.assert(
    fc.asyncProperty(damaged(parquet(rows, { rowGroupSize: 10, codec })), async (bytes) => {
      expect([undefined, 20]).toContain((await unlessRefused(read(bytes)))?.length);
    }),
    { numRuns: 500 },
  );
});

it('reads Zstandard pages, and refuses a damaged one', async () => {
  const packedBy = (pack) => parquet([{ text: 'a' }, { text: null }], { codec: 'ZSTD', compressors: { ZSTD: pack } });
  expect(await read(packedBy((page) => zstd([page])))).toEqual(['{"text":"a"}', '{"text":null}']);
  // With this bit wrong, the Huffman table's description never ends.
  const endless = ZSTD_CSV.map((byte, at) => (at === 13 ? byte ^ 0x40 : byte));
  await expect(read(packedBy(() => endless))).rejects.toThrow('cut, damaged or encrypted');
});

it('refuses a page that fails its checksum', async () => {
  // Written by pyarrow with `write_page_checksum`, and not compressed.
  const bytes = Buffer.from(
    'UEFSMRUEFTIVMhXil66gBTwVBBUAEgAACQAAAGdvb2QgZmlsbQgAAABiYWQgZmlsbRUGFQoVChXAufv/CUwVBBUAFQQVEBUEFQASHAAAAAQBAQMCFQQZLDUAGAZzY2hlbWEVAgAVDCUCGAR0ZXh0JQBMHAAAABYEGRwZHCYAHBUMGTUABhAZGAR0ZXh0FQAWBBagARagASZiJggpLBUEFQAVAgAVABUQFQIAPBYiGQYZJgAEAAAAFqABFgQmCBagAQAoIHBhcnF1ZXQtY3BwLWFycm93IHZlcnNpb24gMjcuMC4wGRwcAAAAlgAAAFBBUjE=',
    'base64',
  );
  expect(await read(new Uint8Array(bytes))).toEqual(['{"text":"good film"}', '{"text":"bad film"}']);
  bytes.write('s', bytes.indexOf('bad film'));
  await expect(read(new Uint8Array(bytes))).rejects.toThrow('a page fails its checksum');
});

describeWithCorpora('the Danish tweets', () => {
  it('are 2,411 rows', async () => {
    const rows = await read(readFileSync(corpus('raw/angry-tweets/train-00000-of-00001.parquet')));
    expect(rows).toHaveLength(2411);
    expect(new Set(rows.map((json) => JSON.parse(json).label)).size).toBe(3);
  });
});
