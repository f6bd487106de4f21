import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mask } from '../text/rewriting/mask.js';
import { normalise } from '../text/tokens/normalise.js';
import { excerptOf, writtenPieces } from './excerpt.js';

const plain = (text) => ({ text, strength: 0 });
const textOf = (pieces) => pieces.map(({ text }) => text).join('');

it('keeps a short text whole, and of a long one the weightiest words in their order', () => {
  const words = Array.from({ length: 20 }, (_, at) => ({ text: `w${at}`, strength: ((-1) ** at * (at + 1)) / 20 }));
  const short = words.flatMap((word) => [word, plain(' ')]);
  expect(excerptOf(short)).toEqual(short);
  const excerpt = excerptOf(words.flatMap((word) => [word, plain(' filler'.repeat(40))]));
  expect(excerpt.filter(({ strength }) => strength !== 0)).toEqual(words.slice(12));
  expect(textOf(excerpt)).toMatch(/^w0 filler.{0,900} \[…\] $/);
});

it('never cuts a character in two', () => {
  expect(textOf(excerptOf([plain(`a${'📦'.repeat(1000)}`)]))).toBe(`a${'📦'.repeat(224)} […] `);
});

it('gives the text as it was written, or masked, wherever its coloured words lie', () => {
  const parts = [
    'a',
    ' ',
    'ﬁ',
    'e\u0301',
    '，',
    'ｶﾞ',
    '㍿',
    '📦',
    'x\u200b',
    '1234',
    '５６７',
    'jo@example.org',
    'ㅋㅠ',
  ];
  const texts = fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((chosen) => chosen.join(''));
  const property = fc.property(texts, fc.integer({ min: 1, max: 5 }), (text, step) => {
    const normalised = normalise(text);
    const words = Array.from(normalised.matchAll(new RegExp(`.{${step}}`, 'gu')), ({ 0: word, index }) => ({
      text: word,
      start: index,
      end: index + word.length,
      contribution: index % 3,
    }));
    expect(textOf(writtenPieces(text, words, false))).toBe(text);
    expect(normalise(textOf(writtenPieces(text, words, true)))).toBe(normalise(mask(normalised)));
  });
  fc.assert(property);
});
