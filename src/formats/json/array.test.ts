import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunked, chunkSizes, collect, damaged, utf8 } from '../../../test/support/streams.js';
import { splitJsonArray } from './array.js';

const split = (text, sizes) => collect(splitJsonArray(chunked(text, sizes), 'a.json'));

it('keeps the source text of each element, on one line, with its line number', async () => {
  expect(await split('\r\n[\r\n{"id":12345678901234567890,\r\n"text":"],\\""},\r\n\r\n[1]\r\n]\r\n')).toEqual([
    { json: '{"id":12345678901234567890, "text":"],\\""}', line: 3 },
    { json: '[1]', line: 6 },
  ]);
});

it('splits any array, in any chunks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.jsonValue()), fc.nat(2), chunkSizes, async (values, indent, sizes) => {
      const text = JSON.stringify(values, null, indent);
      const elements = await split(text, sizes);
      expect(elements.map(({ json }) => JSON.parse(json))).toEqual(JSON.parse(text));
      expect(elements).toEqual(await split(text));
    }),
  );
});

it.each([
  ['{"rows":[]}', /^a.json:1: expected a JSON array/],
  ['[{},\n{"a":\n1', /^a.json:2: the array never closes/],
  ['[{},\n]', /^a.json:2: a comma has no record/],
  ['[]\n[]', /^a.json:2: there is more after/],
  ['[\n"a\nb"]', /^a.json:2: a string does not close/],
  ['[{}}]', /^a.json:1: this } closes nothing/],
])('refuses %j', async (text, message) => {
  await expect(split(text)).rejects.toThrow(message);
});

it('refuses a record that never ends, once it is past the limit', async () => {
  async function* endless() {
    yield '[\n"';
    for (;;) yield 'x'.repeat(2 ** 20);
  }
  await expect(collect(splitJsonArray(endless(), 'a.json'))).rejects.toMatchObject({ code: 'limit', line: 2 });
});

it('makes no valid records of a damaged file that JSON.parse would read otherwise', async () => {
  const bytes = utf8(JSON.stringify([{ text: 'a "b" \\', labels: ['x', 'y'] }, { text: '{[' }], null, 1));
  await fc.assert(
    fc.asyncProperty(damaged(bytes), async (altered) => {
      const text = new TextDecoder().decode(altered);
      const values = await split(text)
        .then((elements) => elements.map(({ json }) => JSON.parse(json)))
        .catch((error) => void expect(error.name).toMatch(/BagwiseError|SyntaxError/));
      if (values !== undefined) expect(values).toEqual(JSON.parse(text || '[]'));
    }),
    { numRuns: 500 },
  );
});
