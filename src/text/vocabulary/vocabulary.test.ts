import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { byCodePoint } from '../../base/labels.js';
import { textSettingsOf, toRecipe } from '../../learn/recipe.js';
import { train } from '../../learn/train.js';
import { scoreBag } from '../../weights/scorer.js';
import { createAnalyser } from '../analyser.js';
import { displayTerm, visitTerms } from '../terms.js';
import { digestOf, halfSipHash } from './digests.js';
import { KernelVocabulary, textKernel } from './kernel-vocabulary.js';
import { PlainVocabulary } from './plain-vocabulary.js';
import { termAt, termCount, toTermList } from './term-list.js';
import { sortTerms } from './term-order.js';

const analyserFor = async (options) => createAnalyser(await textSettingsOf(toRecipe(options)));

async function termsOf(text, options = {}, fields = undefined) {
  const terms = [];
  visitTerms(await analyserFor(options), { text, fields }, (term) => terms.push(displayTerm(term)));
  return terms;
}

function contentOf(vocabulary, document) {
  const { size, ids, counts, unknown, unknownCharacters } = vocabulary.bagOf(document);
  const terms = vocabulary.terms();
  return {
    unknown,
    unknownCharacters,
    terms: new Map(Array.from({ length: size }, (_, at) => [termAt(terms, ids[at]), counts[at]])),
  };
}

describe('the specification', () => {
  it.each([
    ["Don't STOP, a 2nd time!", ['don', 't', 'stop', 'a', '2nd', 'time']],
    ['Ｆｕｌｌ ﬁt cafe\u0301', ['full', 'fit', 'café']],
    ['İSTANBUL ΟΔΟΣ οδος', ['istanbul', 'οδοσ', 'οδοσ']],
    ['soft\u00adhyphen zero\u200bwidth \ufeffbom', ['softhyphen', 'zero', 'width', 'bom']],
    ['iPhone手机很好 ラーメン', ['iphone', '手', '机', '很', '好', 'ラ', 'ー', 'メ', 'ン']],
    ['ที่นี่ हिन्दी 한국어', ['ที่', 'นี่', 'हिन्दी', '한국어']],
    ['ok👍🏽❤️!', ['ok', '👍', '❤']],
    ['lone\ud800surrogate snake_case', ['lone', 'surrogate', 'snake', 'case']],
    ['__proto__ constructor', ['proto', 'constructor']],
  ])('tokenises %j', async (text, tokens) => {
    expect(await termsOf(text)).toEqual(tokens);
  });

  it.each([
    [{ symbols: true, keepCase: true }, 'Hi, $5!!', ['Hi', ',', '$', '5', '!', '!']],
    [{ ngrams: '1-2' }, 'a b, c', ['a', 'b', 'a b', 'c', 'b c']],
    [{ ngrams: 0, chars: '1-3' }, 'A!', ['[ a]', '[ a!]', '[a]', '[a!]', '[a! ]', '[!]', '[! ]']],
    [{ mask: true }, 'to a@b.org or ５５５-0100', ['to', 'email', 'or', 'number']],
    [{ remove: ['(?i)^hi', '<br>'], rules: 'hi: /Hi/' }, 'Hi you<br>two', ['you', 'two']],
    [{ stripAccents: true }, 'Adiós ŁÓDŹ ẹ́ ὁδός й कि が', ['adios', 'lodz', 'e', 'οδοσ', 'й', 'कि', 'が']],
    [{ stripAccents: 'both' }, '¡Adiós, tú y yo!', ['adiós', 'tú', 'y', 'yo', 'adios', 'tu']],
    [{ tokenPattern: '\\S+' }, 'C++ __proto__', ['c++', '__proto__']],
    [{ stopWords: 'en', stem: 'English', ngrams: '1-2' }, "The cats aren't running", ['cat', 'run', 'cat run']],
    [{ stopWords: '# mine\nThe\r\nÜBER\n' }, 'the über mine', ['mine']],
    [
      { rules: 'loud: capitals\nhi: "HELLO  you"\nshort: length < 3\ncash: /\\$\\d/' },
      'HELLO\nYOU $1',
      ['hello', 'you', '1', 'rule:loud', 'rule:hi', 'rule:cash'],
    ],
  ])('follows %j', async (options, text, terms) => {
    expect(await termsOf(text, options)).toEqual(terms);
  });

  it('finds fields in any letter case', async () => {
    const options = { fields: 'From,constructor', rules: 'digits in from: /^\\d/' };
    expect(await termsOf('', options, { FROM: '1@example' })).toEqual(['from:1', 'from:example', 'rule:digits']);
  });

  it.each([
    [{ tokenPattern: '(?=a)' }, /look-ahead/],
    [{ stem: 'klingon' }, /"klingon".*english/],
    [{ stopWords: 'klingon' }, /"klingon".*file/],
    [{ rules: '# none\nfine: capitals\nbroken' }, /^rules:3: "broken" is no rule/],
    [{ rules: 'a: capitals\na: capitals' }, /^rules:2: two rules/],
  ])('refuses %j', async (options, message) => {
    await expect(analyserFor(options)).rejects.toThrow(message);
  });
});

it("gives the hashes that Linux's own test lists for HalfSipHash-1-3", () => {
  const message = Uint8Array.from({ length: 9 }, (_, at) => at);
  const hashes = [0, 1, 3, 4, 7].map((length) => halfSipHash(message, 0, length));
  expect(hashes).toEqual([0x5814c896, 0xe7e864ca, 0x01539939, 0x7e059ea6, 0x9d38d9d6]);
});

describe('the kernel', () => {
  const awkward = fc.constantFrom(
    ...' \n\0\x01\x7f.!aZ9éİςΣß手ーที่\u0301\u200b\u200d\u00ad\u00a0\u1680\u2028😀🏽𠀀ﷺﾞ\ud800\u{10ffff}',
  );
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.string({ unit: 'binary-ascii', maxLength: 70 }),
    fc.string({ unit: awkward, maxLength: 30 }),
    fc.constantFrom('A@b.Cd', '123 45\u00a0６7', 'Adiós', 'ŁÓDŹ'),
    fc.tuple(awkward, fc.nat(70)).map(([character, times]) => character.repeat(times)),
  );
  // Pieces of any length put every kind of character on the edges of the kernel's 64-byte blocks.
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));
  const options = fc.record({
    ngrams: fc.constantFrom('1', '1-2', '2-3'),
    chars: fc.constantFrom(0, 0, '1-4', '2-5', 8),
    symbols: fc.boolean(),
    keepCase: fc.boolean(),
    tokenPattern: fc.constantFrom(undefined, undefined, undefined, '\\S+'),
    fields: fc.constantFrom(undefined, 'f'),
    mask: fc.boolean(),
    stripAccents: fc.constantFrom(false, true, 'both'),
    remove: fc.constantFrom(undefined, undefined, undefined, 'a+'),
  });

  it('gives the terms of the specification, with a growing or a fixed vocabulary', async () => {
    const property = fc.asyncProperty(options, fc.array(text, { minLength: 2, maxLength: 5 }), async (given, texts) => {
      const analyser = await analyserFor(given);
      const documents = texts.map((each) => ({ text: each, fields: { f: texts[0] } }));
      const [kernel, plain] = [new KernelVocabulary(textKernel(), analyser), new PlainVocabulary(analyser)];
      for (const document of documents.slice(1))
        expect(contentOf(kernel, document)).toEqual(contentOf(plain, document));
      const known = Array.from({ length: termCount(plain.terms()) }, (_, id) => id).map(
        termAt.bind(null, plain.terms()),
      );
      const stored = toTermList(
        known.map((term, id) => (given.mask && id % 2 ? digestOf(term) : term)).sort(byCodePoint),
      );
      const fixed = [new KernelVocabulary(textKernel(), analyser, stored), new PlainVocabulary(analyser, stored)];
      for (const document of documents) expect(contentOf(fixed[0], document)).toEqual(contentOf(fixed[1], document));
      for (const kind of given.chars === 0 ? ['words'] : ['words', 'characters']) {
        const [listed, specified] = fixed.map((vocabulary) => vocabulary.idsOf(kind, analyser.fold(texts[0])));
        expect(listed.subarray(0, specified.length).join()).toBe(specified.join());
      }
    });
    await fc.assert(property, { numRuns: 400 });
  });

  it('scores a bag as the scorer does, to the last bit', async () => {
    const words = fc.array(fc.constantFrom(...'abcdefg'), { maxLength: 30 }).map((list) => list.join(' '));
    const examples = fc.array(fc.record({ text: words, label: fc.constantFrom(...'vwxyz') }), { maxLength: 12 });
    const settings = fc.constantFrom(...['multinomial', 'binary', 'bernoulli'].map((method) => ({ method })), {
      method: 'multinomial',
      vocabulary: 'per-label',
    });
    const property = fc.asyncProperty(examples, settings, words, async (more, given, asked) => {
      const model = await train([{ text: 'a b', label: 'x' }, { text: 'b', label: 'y' }, ...more], given);
      const { terms } = model.classifier;
      const bag = terms.bagOf({ text: asked });
      const [fast, plain] = [bag, { ...bag }].map((each) => {
        const scores = new Float64Array(model.labels.length);
        scoreBag(terms.weights, each, scores);
        return scores;
      });
      expect(fast).toEqual(plain);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  it('classifies every code point as the specification does', async () => {
    const analyser = await analyserFor({ symbols: true });
    const points = Array.from({ length: 0x34000 }, (_, point) => point).concat(0xe0001, 0xe0100, 0xf0000, 0x10ffff);
    const document = { text: points.map((point) => `a${String.fromCodePoint(point)}b `).join('') };
    const found = contentOf(new KernelVocabulary(textKernel(), analyser), document).terms;
    expect([...found].join()).toBe([...contentOf(new PlainVocabulary(analyser), document).terms].join());
  });

  it('folds a text whose only character past ASCII needs it, whichever that is', async () => {
    const analyser = await analyserFor({ symbols: true });
    const [kernel, plain] = [new KernelVocabulary(textKernel(), analyser), new PlainVocabulary(analyser)];
    for (let point = 0x80; point < 0xa000; point++) {
      const document = { text: `A${String.fromCodePoint(point)}b` };
      for (const vocabulary of [kernel, plain]) vocabulary.bagOf(document);
    }
    expect(kernel.terms()).toEqual(plain.terms());
  });

  it('refuses a token past the limit, and goes on with the next document', async () => {
    const kernel = new KernelVocabulary(textKernel(), await analyserFor({}));
    expect(kernel.bagOf({ text: 'x'.repeat(2 ** 20) }).size).toBe(1);
    expect(() => kernel.bagOf({ text: `a b ${'x'.repeat(2 ** 20 + 1)}` })).toThrow(/1,048,576 bytes in one token/);
    expect(contentOf(kernel, { text: 'b a b' }).terms).toEqual(
      new Map([
        ['b', 2],
        ['a', 1],
      ]),
    );
  });
});

it('sorts terms by code point', () => {
  const tail = fc.string({ unit: fc.constantFrom(...'ab\uffff😀é'), minLength: 1, maxLength: 5 });
  const term = fc.tuple(fc.constantFrom('', '', 'seven b', 'a long shared start'), tail).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(term, { maxLength: 1000, size: 'max' }), (terms) => {
      const { terms: sorted, order } = sortTerms(toTermList(terms));
      expect([...order]).toEqual([...terms.keys()].sort((a, b) => byCodePoint(terms[a], terms[b])));
      expect(sorted).toEqual(toTermList(terms.toSorted(byCodePoint)));
    }),
    { numRuns: 20 },
  );
});
