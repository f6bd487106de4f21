import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createSketcher, plainSketcher, SKETCH } from './sketches.js';

const piece = fc.oneof(
  fc.constantFrom(' ', 'the ', 'The ', ', ', '\0', 'é', 'Я', '—', '中', '😀', '\ud83d', '\ude00'),
  fc.stringMatching(/^[a-z]{1,3} $/),
  fc.string({ unit: 'binary', maxLength: 2 }),
);
const texts = fc.array(fc.string({ unit: piece, maxLength: 300, size: 'max' }), { minLength: 1, maxLength: 4 });

it('sketches in the kernel as the specification does', () => {
  fc.assert(
    fc.property(texts, (all) => {
      const longest = Math.max(...all.map((text) => text.length));
      const [inKernel, plain] = [createSketcher(longest), plainSketcher(longest)];
      for (const text of ['', ...all]) expect(inKernel(text)).toEqual(plain(text));
    }),
  );
});

it('knows a text by its distinct words and pairs, whatever their case, and a long one by a few of them', () => {
  const sketcher = createSketcher(10_000);
  const sketchOf = (text) => [...sketcher(text).sketch];
  expect(sketchOf('To be, or not to be')).toHaveLength(4 + 4);
  expect(sketchOf('To be, or not to be')).toEqual(sketchOf('to BE or not to be!'));
  expect(sketchOf(Array.from({ length: 1000 }, (_, at) => `w${at}`).join(' '))).toHaveLength(SKETCH);
});
