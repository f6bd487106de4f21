import { createReadStream, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { corpus, describeWithCorpora } from '../../../test/support/needs.js';
import { chunked, chunkSizes, collect, damaged, unlessRefused } from '../../../test/support/streams.js';
import { readReuters } from './reuters.js';

const story = (id, hasTopics, part, topics) => `<REUTERS TOPICS="${hasTopics}" LEWISSPLIT="${part}" NEWID="${id}">
<TOPICS>${topics}</TOPICS><PLACES><D>usa</D></PLACES>
<TEXT TYPE="NORM">&#2;<TITLE>Café</TITLE><BODY>&lt;ACME> rose&#3;</BODY></TEXT>
</REUTERS>
`;
const FILE = Buffer.from(
  `<!DOCTYPE lewis SYSTEM "lewis.dtd">\n${story(1, 'YES', 'TRAIN', '<D>grain</D><D>corn</D>')}${story(2, 'YES', 'TEST', '')}${story(3, 'NO', 'TRAIN', '')}`,
  'latin1',
);

const read = (bytes, split, sizes) => collect(readReuters(chunked(bytes, sizes), 'a.sgm', split));

it('reads Latin-1, takes tags as spaces, and keeps a story without topics as a negative', async () => {
  const text = 'Café  <ACME> rose';
  expect(await read(FILE, 'train')).toEqual([{ id: '1', text, labels: ['grain', 'corn'], file: 'a.sgm', line: 2 }]);
  expect(await read(FILE, 'test')).toEqual([{ id: '2', text, labels: [], file: 'a.sgm', line: 6 }]);
  expect(await read(FILE)).toHaveLength(3);
});

it('refuses a cut file, also where the cut is outside the wanted part', async () => {
  await expect(read(FILE.subarray(0, -20), 'test')).rejects.toThrow(/^a.sgm:10: the file ends before <\/REUTERS>/);
});

it('refuses a large file of another kind', async () => {
  await expect(read(new Uint8Array(2 ** 21))).rejects.toMatchObject({ code: 'limit', file: 'a.sgm' });
});

it('gives the same rows in any chunks', async () => {
  const rows = await read(FILE);
  await fc.assert(
    fc.asyncProperty(chunkSizes, async (sizes) => void expect(await read(FILE, undefined, sizes)).toEqual(rows)),
  );
});

it('refuses a damaged file or finds every story that starts in it', async () => {
  await fc.assert(
    fc.asyncProperty(damaged(new Uint8Array(FILE)), async (bytes) => {
      const stories = Buffer.from(bytes).toString('latin1').split('<REUTERS').length - 1;
      expect([undefined, stories]).toContain((await unlessRefused(read(bytes)))?.length);
    }),
    { numRuns: 500 },
  );
});

describeWithCorpora('Reuters-21578', () => {
  it.each([
    ['train', 9603, 2877],
    ['test', 3299, 1087],
  ])('has the ModApte %s part', async (split, stories, earn) => {
    const rows = [];
    for (const name of readdirSync(corpus('raw/reuters')).filter((name) => name.endsWith('.sgm'))) {
      rows.push(...(await collect(readReuters(createReadStream(corpus(`raw/reuters/${name}`)), name, split))));
    }
    expect(rows).toHaveLength(stories);
    expect(rows.filter(({ labels }) => labels.includes('earn'))).toHaveLength(earn);
  });
});
