import { describe, expect, it } from 'vitest';
import { CHINA } from '../../test/support/examples.js';
import { train } from '../index.js';

const BAYES = { method: 'multinomial' };

async function trainWithNotes(rows, options) {
  const notes = [];
  const model = await train(rows, { ...BAYES, ...options, onNote: ({ message }) => notes.push(message) });
  return { model, notes: notes.join('\n') };
}

const knownTerms = (model, document) =>
  model
    .explain(document)
    .terms.map(({ term }) => term)
    .sort();

describe.each(['multinomial', 'svm'])('train with %s refuses', (method) => {
  it.each([
    ['no rows', [], {}, 'too-little-data', /no rows/],
    ['no labels', [{ text: 'a' }, { text: 'b', label: ' ' }], {}, 'too-little-data', /no labels in 2 rows/],
    ['no terms', CHINA.map((row) => ({ ...row, text: '' })), {}, 'too-little-data', /no terms/],
    ['a row without a text', [CHINA[0], { label: 'no' }], {}, 'bad-row', /^example 2: /],
    ['a path', 'train.csv', {}, 'bad-option', /use read\(\)/],
    ['labels that the data lacks', CHINA, { labels: ['maybe'] }, 'too-little-data', /"maybe".*"no"/],
    ['a selection that leaves nothing', CHINA, { minCount: 99 }, 'too-little-data', /`minCount: 99`/],
    ['a misspelt option', CHINA, { ngram: 2 }, 'bad-option', /no option "ngram".*ngrams/],
    ['an alpha of 0', CHINA, { alpha: 0 }, 'bad-option', /`alpha` must be a number above 0/],
    ['a falling range', CHINA, { ngrams: '3-1' }, 'bad-option', /`ngrams` .*"3-1"/],
    ['no kind of term', CHINA, { ngrams: 0, chars: 0 }, 'bad-option', /Turn one on/],
    ['an unknown measure', CHINA, { select: 'gini:5' }, 'bad-option', /mi:K, chi2:K or frequency:K.*"gini:5"/],
    ['a K of 0', CHINA, { select: 'mi:0' }, 'bad-option', /1 or more/],
    ['an unknown preset', CHINA, { preset: 'mood' }, 'bad-option', /language.*spam.*"mood"/],
    ['an unknown stemmer', CHINA, { stem: 'klingon' }, 'bad-option', /"klingon".*english/],
    ['unknown stop words', CHINA, { stopWords: 'klingon' }, 'bad-option', /"klingon".*english.*file/],
    ['a look-ahead', CHINA, { tokenPattern: 'a(?=b)' }, 'bad-option', /no look-ahead/],
    ['a line that is no rule', CHINA, { rules: '# one\nshouting' }, 'bad-option', /^rules:2: .*NAME: TEST/],
    ['an unknown test', CHINA, { rules: 'a: loud' }, 'bad-option', /^rules:1: "loud" is no test/],
    ["a rule's bad pattern", CHINA, { rules: '\na: /(/' }, 'bad-option', /^rules:2: the pattern/],
    ['two rules of one name', CHINA, { rules: 'a: capitals\na: "b"' }, 'bad-option', /^rules:2: two rules/],
    ['no rule', CHINA, { rules: '# none' }, 'bad-option', /no rule/],
    ['a variant that does not apply', CHINA, { vocabulary: 'per-label', oneVsRest: true }, 'bad-option', /variant/],
  ])('%s', async (_, rows, options, code, message) => {
    await expect(train(rows, { method, ...options })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });
});

describe('train', () => {
  it('takes one label for an open model only', async () => {
    expect((await trainWithNotes(CHINA.slice(0, 3))).notes).toContain('only one label');
    await expect(train(CHINA.slice(0, 3))).rejects.toThrow('only one label');
  });

  it.each([
    [[...CHINA, { text: 'Seoul' }], {}, /skipped 1 row with no label/],
    [CHINA, { select: 'mi:7' }, /more than the 6 terms/],
    [CHINA, { labels: ['yes', 'no', 'mabye'] }, /"mabye"/],
    [CHINA, { fields: ['subjcet'] }, /"subjcet"/],
    [CHINA, { preset: 'spam', fields: ['subjcet'] }, /"subjcet"/],
    [CHINA, { rules: 'city: "tokyo"\nloud in subjcet: capitals' }, /^no row meets the rule "loud"/],
    [CHINA, { method: 'svm', alpha: 0.1 }, /^`alpha` has no effect with `method: "svm"`/],
    [CHINA, { method: 'complement', prior: 'uniform' }, /^`prior` has no effect/],
    [CHINA, { symbols: true, tokenPattern: '\\S+' }, /^`symbols` has no effect with `tokenPattern`\.$/],
    [CHINA, { preset: 'language', stem: 'en' }, /^`stem` has no effect with `ngrams: 0`/],
    [CHINA, { preset: 'spam', method: 'majority' }, /^$/],
    [CHINA, { preset: 'spam' }, /^$/],
    [CHINA, {}, /^$/],
  ])('says what looks like a slip, and no more (%#)', async (rows, options, note) => {
    expect((await trainWithNotes(rows, options)).notes).toMatch(note);
  });

  it('gives a label one form', async () => {
    const rows = [1, '1', ' 1 ', 'e\u0301', 'é'].map((label) => ({ text: 'a', label }));
    expect((await train(rows, BAYES)).labels).toEqual(['1', 'é']);
  });

  it('reads an asynchronous stream, reports progress, and stops when it is aborted', async () => {
    const controller = new AbortController();
    async function* endless() {
      for (;;) yield* CHINA;
    }
    const options = { ...BAYES, signal: controller.signal, onProgress: () => controller.abort() };
    await expect(train(endless(), options)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('features', () => {
  const bothWays = (document) => [
    { ...document, label: 'a' },
    { text: 'other other', label: 'b' },
  ];

  it.each([
    ['/\\$\\d+/', 'pay $100', 'pay 100'],
    ['/FREE/', 'ＦＲＥＥ', 'free'],
    ['/^free$/im', 'a\nFREE\nb', 'a free b'],
    ['"Act now: today"', 'ACT \n now: today!', 'act later'],
    ['capitals', 'ΝΑΙ 100!', '100!'],
    ['length > 12', 'thirteen long', 'twelve, long'],
    ['length < 3', 'ab', 'abc'],
  ])('the rule %s holds for %j and not for %j', async (test, yes, no) => {
    const model = await train(bothWays({ text: yes }), { ...BAYES, ngrams: 0, rules: `r: ${test}\nb: "other"` });
    expect([yes, no].map((text) => knownTerms(model, text))).toEqual([['rule:r'], []]);
  });

  it('runs a pattern that would make a backtracking engine hang', async () => {
    const model = await train(bothWays({ text: 'aaa' }), { ...BAYES, rules: 'r: /^(a+)+$/' });
    expect(model.predict(`${'a'.repeat(10_000)}!`).abstained).toBe('no-evidence');
  });

  it("keeps a field's tokens and rules apart from the text's", async () => {
    const mail = { text: '', fields: { From: 'ann@example', Subject: 'HELLO', To: 'bob' } };
    const model = await train(bothWays(mail), { ...BAYES, fields: ['from'], rules: 'loud in subject: capitals' });
    expect(knownTerms(model, mail)).toEqual(['from:ann', 'from:example', 'rule:loud']);
    expect(knownTerms(model, 'ANN FROM:ANN')).toEqual([]);
  });

  it.each([
    [{ stopWords: 'en' }, 'the', false],
    [{ stopWords: ['Running'] }, 'running', false],
    [{ stopWords: '# mine\nthe, dogs\n' }, 'dogs', false],
    [{ stem: 'English' }, 'runs', true],
    [{}, 'runs', false],
    [{ keepCase: true }, 'The', false],
    [{ symbols: true }, '!', true],
    [{ chars: 4 }, 'hotdogs', true],
    [{ minCount: 2 }, 'dogs', false],
  ])('with %j, %j is known: %s', async (options, text, isKnown) => {
    const model = await train(bothWays({ text: 'the running dogs !' }), { ...BAYES, ...options });
    expect(model.predict(text).predicted !== null).toBe(isKnown);
  });

  it('lets an option override a preset, which under another method keeps only its fields and rules', async () => {
    const settingsOf = async (options) => (await train(CHINA, options)).describe().settings;
    expect(await settingsOf({ preset: 'language', chars: '1-3' })).toMatchObject({
      ngrams: '0',
      chars: '1-3',
      alpha: 0.01,
    });
    const { fields, rules } = await settingsOf({ preset: 'spam' });
    expect(await settingsOf({ preset: 'spam', method: 'bernoulli' })).toMatchObject({ fields, rules, alpha: 1 });
  });
});
