import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RecordCutter } from '../bytes/records.js';
import { parseBlock } from './parse-block.js';
import { splitBlock } from './split-block.js';

const options = { needs: { labels: 'unused', fields: false }, skipBadRows: false };

it('gives the rows of the whole block, with their ids and lines, wherever the block starts', async () => {
  const lines = fc.array(fc.stringMatching(/^[a-cé ]{0,9}\r?$/), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(lines, fc.nat(12), fc.integer({ min: 1, max: 30 }), async (texts, cut, size) => {
      const bytes = new TextEncoder().encode(`${texts.join('\n')}\n`);
      const cutter = new RecordCutter('a.txt', {});
      cutter.push(bytes.subarray(0, cut));
      const records = cutter.push(bytes.subarray(cut));
      const block = { kind: 'bytes', schema: { format: 'lines' }, records, file: 'a.txt', firstRow: 7 };
      const parts = await Promise.all(splitBlock(block, size).map((part) => parseBlock(part, options)));
      expect(parts.flatMap(({ entries }) => entries)).toEqual((await parseBlock(block, options)).entries);
    }),
  );
});
