import { describe, expect, it } from 'vitest';
import { train } from './train.js';

const WORDS = ['invoices refunded charge', 'parcels courier late', 'password locked login'].map((words) =>
  words.split(' '),
);
const ROWS = Array.from({ length: 90 }, (_, at) => ({
  label: 'abc'[at % 3],
  text: `The ${WORDS[at % 3][(at >> 2) % 3]} n${at} m${at % 13} for $${at % 7}`,
  fields: { from: `user${at % 11}` },
}));

describe('training like a model', () => {
  it.each([
    {},
    {
      method: 'svm',
      ngrams: '1',
      chars: 0,
      stem: 'english',
      stopWords: 'english',
      mask: false,
      select: 'chi2:20',
      seed: 3,
    },
    { precision: ['0.8', 'a=0.8'], recall: 'b=0.7', minFamiliarity: 0.02, groupColumn: 'from', maxSize: '1mb' },
    { method: 'bernoulli', alpha: 0.5, minCount: 2, tokenPattern: '\\w+', labels: 'a,b', rename: 'c=b' },
    { method: 'complement', calibrate: true, multiLabel: true, remove: 'n\\d+', markdown: true },
    { preset: 'spam' },
    { outside: 'c', alpha: 0.3, minCount: 2, tokenPattern: '\\w+' },
  ])('gives that very model from the same rows: %j', async (options) => {
    const notes = [];
    const model = await train(ROWS, options);
    const again = await train(ROWS, { like: model, onNote: ({ message }) => notes.push(message) });
    expect(again.describe()).toEqual(model.describe());
    expect(notes.join()).not.toContain('has no effect');
  });

  it('lets other options win', async () => {
    const like = await train(ROWS, { method: 'multinomial', ngrams: '1-2', alpha: 0.5 });
    expect((await train(ROWS, { like, alpha: 2 })).describe().settings).toMatchObject({ ngrams: '1-2', alpha: 2 });
    await expect(train(ROWS, { like: 'model.bagwise' })).rejects.toThrow('`like` must be a model');
  });
});
