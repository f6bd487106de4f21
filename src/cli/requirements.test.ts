import { describe, expect, it } from 'vitest';
import { compare, drift, evaluate, train } from '../index.js';
import { COMPARE_PATHS, DRIFT_PATHS, TEST_PATHS } from './figure-paths.js';
import { Requirements } from './requirements.js';

const RESULT = {
  accuracy: 0.875,
  interval: [0.8, 0.9],
  labels: [
    { label: 'v1.2 >= old', recall: 0.5 },
    { label: '0', recall: 1 },
  ],
};
const missOf = (condition) => new Requirements({ require: [condition] }, TEST_PATHS).failure([RESULT])?.message;

describe('a requirement', () => {
  it.each([
    'accuracy>=0.875',
    ' accuracy < .9 ',
    'accuracy=87.5%',
    'interval[0]>0.7',
    'labels.v1.2 >= old.recall<=0.5',
    'labels.0.recall=1',
  ])('%j holds', (condition) => expect(missOf(condition)).toBeUndefined());

  it.each([
    ['accuracy>=0.9', 'it is 0.875, which is 0.025 too low.'],
    ['interval.1<0.85', 'it is 0.9, which is 0.05 too high.'],
    ['accuracy>0.875', 'it is 0.875.'],
    ['outside.refused>=0', 'these rows give no outside.refused.'],
    ['labels.1.recall>=0', 'these rows give no labels.1.recall.'],
  ])('%j is missed', (condition, reason) => {
    expect(missOf(condition)).toBe(`${condition} is not met: ${reason}`);
  });

  it.each([
    ['accuracy', 'Put quotes around it'],
    ['accuracy>=high', 'a comparison and a number'],
    ['macro.f1>=0.9', 'The nearest are "macro.f"'],
    ['labels.spam.recal>=0.9', '"labels.LABEL.recall"'],
    ['labels.length>1', 'not one of'],
  ])('%j is refused', (condition, message) => {
    expect(() => missOf(condition)).toThrow(message);
  });

  /** The path of every number and switch in a result, without the lists whose items have no name. */
  function pathsIn(value, path = []) {
    if (typeof value !== 'object') return ['number', 'boolean'].includes(typeof value) ? [path.join('.')] : [];
    return Object.entries(value ?? {})
      .filter(([key]) => !['confusion', 'moves', 'newTerms'].includes(key))
      .flatMap(([key, item]) => pathsIn(item, [...path, item?.label ?? item?.value ?? key]));
  }

  it.each([false, true])('can name every figure of test, compare and drift (multiLabel: %s)', async (multiLabel) => {
    const rows = Array.from({ length: 30 }, (_, at) => ({
      label: 'abc'[at % 3],
      text: `${'xyz'[at % 3]} w${at}`,
      k: 'v',
    }));
    const model = await train(rows, { method: 'svm', outside: 'c', multiLabel });
    for (const [result, patterns] of [
      [await evaluate(model, rows, { by: 'k' }), TEST_PATHS],
      [await compare(model, model, rows), COMPARE_PATHS],
      [await drift(model, rows), DRIFT_PATHS],
    ]) {
      const require = pathsIn(result).map((path) => `${path}>=-1`);
      expect(require.length).toBeGreaterThan(10);
      expect(new Requirements({ require }, patterns).failure([result])).toBeUndefined();
    }
  });
});
