import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { shuffle } from '../src/learn/folds/random.js';
import { jsonLines, workspace } from './support/command.js';
import { corpus, describeWithCorpora } from './support/needs.js';

const [TRAIN, TEST] = ['train', 'test'].map((part) =>
  fileURLToPath(new URL(`../examples/tickets/${part}.csv`, import.meta.url)),
);
const BAYES = ['--method', 'multinomial'];

describe('bagwise test', () => {
  it("prints accuracy against coverage, and equals the score of predict's output", () => {
    const { output, json } = workspace();
    output(['train', TRAIN, ...BAYES]);
    expect(output(['test', 'model.bagwise', TEST])).toMatch(
      /truth \\ answer.*--min-confidence +coverage.*majority baseline/s,
    );
    const { unseen: _, ...evaluation } = json(['test', 'model.bagwise', TEST]);
    output(['predict', 'model.bagwise', TEST, '-o', 'out.csv', '--prefix', 'our_']);
    expect(json(['score', 'out.csv'])).toEqual({
      ...evaluation,
      // The answers hold no probabilities of the other labels.
      labels: evaluation.labels.map((label) => ({ ...label, averagePrecision: undefined, rocAuc: undefined })),
      calibrationError: expect.closeTo(evaluation.calibrationError, 3),
    });
    const unsure = json(['score', '-'], output(['predict', 'model.bagwise', TEST, '--min-confidence', '0.9']));
    expect(unsure.confusion).toEqual(evaluation.confusion);
    expect(unsure.answered.coverage).toBeLessThan(evaluation.answered.coverage);
    expect(json(['test', 'model.bagwise', TEST, '--min-confidence', '0.9']).answered).toEqual(unsure.answered);
  });

  it('gives the same figures on any number of threads', () => {
    const rows = Array.from({ length: 6000 }, (_, at) => ({
      labels: ['a', 'b'].slice(at % 3),
      text: `w${at % 9} v${at % 50} `.repeat(150),
    }));
    const { output, json } = workspace({ 'few.jsonl': jsonLines(rows.slice(0, 7)), 'many.jsonl': jsonLines(rows) });
    output(['train', 'few.jsonl', ...BAYES]);
    const [one, three] = ['1', '3'].map((threads) =>
      json(['test', 'model.bagwise', 'many.jsonl', '--threads', threads]),
    );
    expect(one.documents).toBe(6000);
    expect(three).toEqual(one);
  });
});

describe('bagwise cv, curve and terms', () => {
  it('print folds and comparisons', () => {
    const { output, json } = workspace();
    const args = ['cv', TRAIN, '--folds', '3', '--method', 'majority,multinomial'];
    expect(output(args)).toMatch(
      /standard deviation.*multinomial, the best here.*multinomial +majority .* more than noise/s,
    );
    expect(Object.keys(json(args))).toEqual(['results', 'comparisons']);
  });

  it('print bars', () => {
    const { output } = workspace();
    expect(output(['curve', TRAIN, '--test', TEST, '--at', '20,all', ...BAYES])).toMatch(
      /multinomial +20 .*█+.*\n.*all 120 .*█/,
    );
  });

  it('say which way a term speaks', () => {
    const { json, output } = workspace({
      'a.txt': '__label__cat meow a\n__label__cat meow\n__label__dog a\n__label__dog b b\n',
    });
    expect(json(['terms', 'a.txt', '--top', '1']).labels).toEqual([
      { label: 'cat', terms: [{ term: 'meow', score: 1, against: false }] },
      { label: 'dog', terms: [{ term: 'meow', score: 1, against: true }] },
    ]);
    expect(output(['terms', 'a.txt', '--by', 'frequency'])).toMatch(/dog +b +2 +for +█+\n +a +1 +for +█+\n$/);
  });
});

describeWithCorpora('evaluation on the corpora', () => {
  const reuters = corpus('raw/reuters/*.sgm');
  const topTen = ['--split', 'train', '--labels', 'earn,acq,money-fx,grain,crude,trade,interest,wheat,ship,corn'];

  it("scores the course's answers for the Amazon reviews", () => {
    const { stdout, stderr } = workspace().run([
      'score',
      corpus('raw/amazon/gold_standard.xml'),
      corpus('raw/amazon/test_outcome.xml'),
      '--json',
    ]);
    const { confusion, micro, macro } = JSON.parse(stdout);
    expect(stderr).toBe('');
    expect(confusion.matrix[4]).toEqual([11, 10, 168, 21, 790]);
    expect([micro.f, macro.f, macro.fOfMeans]).toEqual(
      [0.8734, 0.8744527585, 0.8773348714].map((f) => expect.closeTo(f, 9)),
    );
  });

  it("finds the top terms of Reuters' topics", () => {
    const { labels } = workspace().json(['terms', reuters, ...topTen, '--top', '4']);
    expect(
      Object.fromEntries(labels.map(({ label, terms }) => [label, terms.map(({ term }) => term).join(' ')])),
    ).toMatchObject({
      earn: 'vs cts shr net',
      crude: 'oil crude barrels petroleum',
      corn: 'corn maize tonnes grain',
    });
  });

  it('prints the table of F against K on Reuters from one command', () => {
    const axes = ['--over', 'features', '--at', '10,100,1000,all', '--method', 'multinomial,bernoulli'];
    const { points } = workspace().json(['curve', reuters, '--test', reuters, ...topTen, ...axes]);
    const multinomial = [77.0, 62.9, 72.8, 61.4, 73.2, 60.3, 84.6, 73.4];
    const bernoulli = [78.3, 69.8, 71.5, 61.4, 64.5, 50.6, 64.2, 36.8];
    expect(points.flatMap(({ micro, macro }) => [100 * micro.f, 100 * macro.f])).toEqual(
      [...multinomial, ...bernoulli].map((f) => expect.closeTo(f, 0)),
    );
    expect(points[0].documents).toBe(3299);
  });

  it('is at chance with shuffled labels and selection', () => {
    const { output, json } = workspace();
    const rows = output(['convert', corpus('suite/amazon.test.jsonl')])
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const labels = shuffle(
      rows.map(({ label }) => label),
      1,
    );
    const [{ interval }] = json(
      ['cv', '-', ...BAYES, '--select', 'mi:50'],
      jsonLines(rows.map(({ text }, at) => ({ text, label: labels[at] }))),
    ).results;
    expect(interval[0]).toBeLessThan(0.2);
    expect(interval[1]).toBeGreaterThan(0.2);
  });
});
