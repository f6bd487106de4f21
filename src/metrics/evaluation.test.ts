import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { coverageOf, reliabilityOf } from './confidence.js';
import { evaluationOf } from './evaluation.js';
import { Tally } from './tally.js';

function tallyOf(outcomes, outside?) {
  const tally = new Tally(outside);
  for (const [truth, answer, details] of outcomes) tally.add(truth, answer, details);
  return tally.toJSON();
}

const times = (count, truth, answer) => Array(count).fill([truth, answer]);
const listing = (...predictedLabels) => ({ best: predictedLabels[0] ?? null, predictedLabels });
const near = (value) => expect.closeTo(value, 9);

describe('an evaluation', () => {
  it('gives the reference values of the five-label table', () => {
    const labels = ['book', 'dvd', 'health', 'music', 'toys_games'];
    const matrix = [
      [907, 25, 48, 7, 13],
      [35, 873, 43, 24, 25],
      [10, 2, 932, 11, 45],
      [9, 46, 56, 865, 24],
      [11, 10, 168, 21, 790],
    ];
    const outcomes = matrix.flatMap((counts, row) =>
      counts.flatMap((count, column) => times(count, [labels[row]], { best: labels[column] })),
    );
    const evaluation = evaluationOf(tallyOf(outcomes.reverse()));
    expect(evaluation).toMatchObject({
      documents: 5000,
      accuracy: 0.8734,
      errorRate: 0.1266,
      majorityBaseline: 0.2,
      micro: { tp: 4367, fp: 633, fn: 633, tn: 19367, f: near(0.8734) },
      macro: {
        precision: near(0.8813053583),
        recall: near(0.8734),
        f: near(0.8744527585),
        fOfMeans: near(0.8773348714),
      },
      confusion: { labels, matrix },
      answered: { coverage: 1, accuracy: 0.8734 },
    });
    expect(evaluation.labels[0]).toMatchObject({
      ...{ label: 'book', support: 1000, tp: 907, fp: 65, fn: 93, tn: 3935 },
      ...{ accuracy: 0.9684, precision: near(0.933127572), recall: 0.907, f: near(0.9198782961) },
    });
    expect(Object.keys(evaluation)).not.toContain('calibrationError');
    expect(Object.keys(evaluation)).not.toContain('precisionAt1');
  });

  it("pools and averages the textbook's two yes-or-no tables", () => {
    const evaluation = evaluationOf(
      tallyOf([
        ...times(10, ['a', 'b'], listing('b', 'a')),
        ...times(80, ['b'], listing('b')),
        ...times(10, ['a'], listing('b')),
        ...times(10, ['b'], listing('a')),
        ...times(890, [], listing()),
      ]),
    );
    expect(evaluation.labels).toMatchObject([
      { tp: 10, fp: 10, fn: 10, tn: 970 },
      { tp: 90, fp: 10, fn: 10, tn: 890 },
    ]);
    expect(evaluation).toMatchObject({ accuracy: 0.98, majorityBaseline: 0.89, precisionAt1: 0.09 });
    expect(evaluation.macro.precision).toEqual(near(0.7));
    expect(evaluation.micro.precision).toBe(100 / 120);
    expect(evaluation.confusion).toBeUndefined();
  });

  it('scores the best label whether or not it was answered, and measures the confidence', () => {
    const tally = tallyOf([
      ...times(6, ['a'], { best: 'a', confidence: 0.9 }),
      ...times(1, ['a'], { best: 'a', confidence: 0.57, abstained: 'low-confidence' }),
      ...times(2, ['b'], { best: 'a', confidence: 0.57, abstained: 'low-confidence' }),
      ...times(1, ['b'], { best: 'a', confidence: 0.57, abstained: 'no-evidence' }),
    ]);
    expect(evaluationOf(tally)).toMatchObject({
      accuracy: 0.7,
      answered: { coverage: 0.6, accuracy: 1 },
      calibrationError: expect.closeTo(0.6 * 0.1 + 0.4 * 0.32, 5),
    });
    expect(reliabilityOf(tally).map(({ documents, accuracy }) => [documents, accuracy])).toEqual([
      [4, 0.25],
      [6, 1],
    ]);
    const at = (wanted) => coverageOf(tally).find(({ threshold }) => threshold === wanted);
    expect(at(0.57)).toMatchObject({ coverage: 0.9, accuracy: 7 / 9 });
    expect(at(0.58)).toMatchObject({ coverage: 0.6, accuracy: 1 });
    expect(at(0.91)).toBeUndefined();
  });
});

describe('the figures that scikit-learn 1.9 gives', () => {
  const labels = ['a', 'b', 'c'];
  const probabilities = [
    [0.7, 0.2, 0.1],
    [0.4, 0.4, 0.2],
    [0.4, 0.5, 0.1],
    [0.1, 0.2, 0.7],
    [0.2, 0.5, 0.3],
    [0.7, 0.2, 0.1],
    [0.4, 0.3, 0.3],
    [0.3, 0.4, 0.3],
    [0, 0, 1],
    [0, 0.3, 0.7],
  ];
  const outcomes = probabilities.map((values, row) => [
    ['abacbbacca'[row]],
    { best: labels[values.indexOf(Math.max(...values))] },
    { probabilities: { labels, values } },
  ]);
  const expected = [
    { averagePrecision: near(0.525), rocAuc: near(0.625), kappa: near(0.1666666667) },
    { averagePrecision: near(0.4444444444), rocAuc: near(0.6666666667), kappa: near(0.0476190476) },
    { averagePrecision: near(0.7222222222), rocAuc: near(0.880952381), kappa: near(0.5238095238) },
  ];

  it('match for average precision, ROC area and kappa, with ties', () => {
    expect(evaluationOf(tallyOf(outcomes))).toMatchObject({ labels: expected, kappa: near(0.2424242424) });
  });

  it('hold on a long stream, whose tally stops growing, however it is shared out', () => {
    const [short, long] = [1, 11_000].map((copies) => tallyOf(Array(copies).fill(outcomes).flat()));
    const [one, other] = [Tally.sum([short, long]), Tally.sum([long, short])];
    expect(evaluationOf(one).labels).toMatchObject(expected);
    expect(one).toEqual(other);
    expect(JSON.stringify(one).length).toBeLessThan(40_000);
  });

  it("rank a row last for a label that its fold's model lacked", () => {
    const lacking = outcomes.map(([truth, answer, { probabilities: all }]) => {
      const fewer = { labels: labels.slice(1), values: all.values.slice(1) };
      return [truth, answer, { probabilities: all.values[0] === 0 ? fewer : all }];
    });
    expect(evaluationOf(tallyOf(lacking)).labels).toMatchObject(expected);
  });

  it('match for sample F and the mean kappa, with many labels a text', () => {
    const given = ['a', 'a', '', 'abc', 'bc', 'b', '', 'ac'];
    const truths = ['ab', 'a', '', 'bc', 'abc', 'c', 'b', 'ac'];
    const tally = tallyOf(truths.map((truth, row) => [[...truth], listing(...given[row])]));
    expect(evaluationOf(tally)).toMatchObject({ sampleF: near(0.5333333333), kappa: near(0.5) });
    expect(evaluationOf(tally, 2).sampleF).toEqual(near(0.5223665224));
    expect(evaluationOf(tally).answered).toMatchObject({ documents: 6, coverage: 0.75, accuracy: 2 / 6 });
  });
});

describe('an evaluation of answers', () => {
  it('counts rows that fit no label only among the answered', () => {
    const refusal = { best: 'a', abstained: 'unfamiliar' };
    const outcomes = [
      ...[0.9, 0.5].map((familiarity) => [['a'], { best: 'a', familiarity }]),
      [['b'], { best: 'b', familiarity: 0.5 }],
      [['b'], { ...refusal, familiarity: 0.2 }],
      [['other'], { best: 'a', familiarity: 0.5 }],
      ...[0.1, 0].map((familiarity) => [['other'], { ...refusal, familiarity }]),
    ];
    expect(evaluationOf(tallyOf(outcomes, 'other'))).toMatchObject({
      documents: 4,
      accuracy: 0.75,
      labels: [
        { label: 'a', fp: 1, answered: { documents: 3, precision: 2 / 3, recall: 1 } },
        { label: 'b', fn: 1, answered: { documents: 1, precision: 1, recall: 0.5 } },
      ],
      answered: { documents: 4, coverage: 4 / 7, accuracy: 0.75 },
      outside: { documents: 3, refused: 2 / 3, rocAuc: near(0.8333333333) },
    });
  });

  it("leaves a row out of the figures of a label that nobody judged, and of no other's", () => {
    const evaluation = evaluationOf(
      tallyOf([
        [['a'], listing('b', 'a'), { unjudged: ['b', 'c'] }],
        [['a', 'b'], listing('b')],
        [[], listing()],
      ]),
    );
    expect(evaluation.labels).toMatchObject([
      { label: 'a', tp: 1, fp: 0, fn: 1, tn: 1 },
      { label: 'b', tp: 1, fp: 0, fn: 0, tn: 1 },
    ]);
    expect(evaluation).toMatchObject({ accuracy: 2 / 3, precisionAt1: 0.5 });
  });

  it('scores a label that its own threshold put before the best', () => {
    expect(evaluationOf(tallyOf([[['rare'], { best: 'common', predicted: 'rare' }]])).accuracy).toBe(1);
  });

  it('gives rows that come in pairs the intervals of half as many', () => {
    const [half, doubled] = [1, 2].map((copies) =>
      tallyOf([...times(8 * copies, ['a'], { best: 'a' }), ...times(2 * copies, ['b'], { best: 'a' })]),
    );
    const { interval } = evaluationOf(half);
    expect(evaluationOf(doubled, 1, 10)).toMatchObject({ interval, answered: { interval } });
  });
});

describe('tallies', () => {
  const label = fc.constantFrom('a', 'b', '__proto__', 'constructor', '😀', '["a","b"]');
  const labels = fc.uniqueArray(label, { maxLength: 3 });
  const answer = fc.record(
    {
      best: label,
      predictedLabels: labels,
      confidence: fc.double({ min: 0, max: 1, noNaN: true }),
      abstained: fc.constantFrom('no-evidence', 'low-confidence'),
    },
    { requiredKeys: ['best'] },
  );

  it('add up exactly, in any order, through JSON', () => {
    fc.assert(
      fc.property(fc.array(fc.array(fc.tuple(labels, answer))), (parts) => {
        const sent = parts.map((part) => JSON.parse(JSON.stringify(tallyOf(part))));
        expect(Tally.sum(sent.reverse())).toEqual(tallyOf(parts.flat()));
      }),
    );
  });
});
