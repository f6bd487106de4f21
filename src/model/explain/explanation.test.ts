import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sum } from '../../base/arrays.js';
import { train } from '../../learn/train.js';
import { findTerm } from '../../text/vocabulary/term-list.js';
import { weightOf } from '../../weights/scorer.js';
import { METHODS } from '../model-data.js';
import { explain } from './explanation.js';
import { piecesOf } from './marked-text.js';
import { strongestTerms } from './strongest-terms.js';
import { workingOf } from './working.js';

const WORDS = [
  'refund',
  'Refunds',
  'the',
  'parcel,',
  'ｐａｒ\u00adｃｅｌ',
  'İş',
  'ΟΔΟΣ',
  '无法登录',
  '📦',
  '$5',
  '!?',
  '𐐀𐐨',
  '__proto__',
];
const sentence = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 8 }).map((words) => words.join(' '));
const textSettings = fc.record(
  {
    ngrams: fc.constantFrom('1', '1-2', '1-3'),
    chars: fc.constantFrom('0', '1-3', '2-5'),
    symbols: fc.boolean(),
    keepCase: fc.boolean(),
    stem: fc.constant('english'),
    stopWords: fc.constant(['the']),
    tokenPattern: fc.constant('[a-z0-9]+'),
    fields: fc.constant('from'),
    select: fc.constant('mi:5'),
    prior: fc.constant('uniform'),
    calibrate: fc.boolean(),
  },
  { requiredKeys: [] },
);
const examplesOf = (texts, hasSets) =>
  texts.map((text, at) => ({
    text: `w${at % 3} n${at} ${text}`,
    fields: { from: text },
    labels: hasSets ? ['a', 'b', 'c'].slice(at % 3) : ['abc'[at % 3]],
  }));

const RECIPES = [
  ...METHODS.flatMap((method) => [{ method }, { method, multiLabel: true }]),
  ...['multinomial', 'bernoulli'].map((method) => ({ method, oneVsRest: true })),
  { method: 'multinomial', vocabulary: 'per-label' },
  { preset: 'spam' },
];

it.each(RECIPES)('the bias and the contributions add up to the margin, for %j', async (recipe) => {
  const texts = fc.array(sentence, { minLength: 9, maxLength: 12 });
  const probes = fc.array(fc.tuple(sentence, fc.string({ unit: 'binary' })), { minLength: 5 });
  const property = fc.asyncProperty(texts, textSettings, probes, async (texts, settings, probes) => {
    const model = await train(examplesOf(texts, recipe.multiLabel), { ...settings, ...recipe });
    for (const [known, other] of probes) {
      const document = { text: `${known}${other} w1`, fields: { from: known, subject: 'FREE MONEY NOW' } };
      const { best, against, bias, terms, margin, labels } = model.explain(document);
      const { top, predictedLabels } = model.predict(document, { top: 3 });
      const [first, second] = top;
      expect([best, against, margin]).toEqual([first.label, second.label, first.score - second.score]);
      expect(bias + sum(terms.map(({ contribution }) => contribution))).toBeCloseTo(margin, 8);
      expect(labels?.map(({ label }) => label)).toEqual(predictedLabels);
      for (const { label, bias, terms, score } of labels ?? []) {
        expect(score).toBe(top.find((ranked) => ranked.label === label).score);
        expect(bias + sum(terms.map(({ contribution }) => contribution))).toBeCloseTo(score, 8);
      }
      const marked = explain(model.classifier, document);
      expect(piecesOf(marked).reduce((whole, { text }) => whole + text, '')).toBe(marked.text);
    }
  });
  await fc.assert(property, { numRuns: 5 });
});

it.each(RECIPES.filter(({ method }) => method !== 'majority'))(
  'the strongest terms are those of the weights, for %j',
  async (recipe) => {
    const model = await train(examplesOf(Array(12).fill('the'), recipe.multiLabel), recipe);
    const { weights } = model.classifier.terms;
    const [{ terms }] = strongestTerms(model, 2);
    const [own, ...others] = [0, 1, 2].map((label) => weightOf(weights, findTerm(weights.terms, terms[0].term), label));
    expect(terms[0].term).toMatch(/\bw0\b/);
    expect(terms[0].weight).toBeCloseTo(recipe.multiLabel || recipe.oneVsRest ? own : own - sum(others) / 2, 8);
  },
);

it.each([
  ['multinomial', 3 / 7, 0.00030121378],
  ['bernoulli', 4 / 5, 0.005184],
  ['binary', 1 / 3, 0.00173611111],
])("the working of %s is the textbook's", async (method, chinese, joint) => {
  const yes = ['Chinese Beijing Chinese', 'Chinese Chinese Shanghai', 'Chinese Macao'];
  const examples = [...yes.map((text) => ({ text, label: 'yes' })), { text: 'Tokyo Japan Chinese', label: 'no' }];
  const model = await train(examples, { method });
  const { priors, terms, logAbsent, logJoints } = workingOf(model, { text: 'Chinese Chinese Chinese Tokyo Japan' });
  const product = terms.reduce((so, { times, likelihoods }) => so * likelihoods[1] ** times, priors[1]);
  expect([priors[1], terms[0].likelihoods[1], product * Math.exp(logAbsent?.[1] ?? 0), Math.exp(logJoints[1])]).toEqual(
    [3 / 4, chinese, joint, joint].map((value) => expect.closeTo(value, 10)),
  );
});
