import { expect, it } from 'vitest';
import { inlineExecutor } from '../../base/jobs.js';
import { datasetOf } from '../data/dataset.js';
import { Task } from '../data/task.js';
import { toRecipe } from '../recipe.js';
import { findGroups, membersOf } from './groups.js';
import { planFolds } from './held-out.js';

const wordsFrom = (first, count) => Array.from({ length: count }, (_, at) => `w${first + at}`).join(' ');
const fillers = Array.from({ length: 20 }, (_, at) => wordsFrom(1e6 + 100 * at, 8));
const copiesAmong = (texts) =>
  membersOf(findGroups([...texts, ...fillers].map((text) => ({ text, labels: ['a'] }))).groupOf).filter(
    (rows) => rows.length > 1,
  );

function taskOf(rows, options = {}) {
  const dataset = datasetOf(rows, toRecipe(options), { columns: {}, executor: inlineExecutor }, {});
  return new Task(dataset, Uint32Array.from(rows.keys()));
}

it.each([
  [
    'an edited copy',
    'my card has still not arrived after two weeks',
    'RE: My card has STILL not arrived after two weeks, thanks',
  ],
  ['Chinese', '我的银行卡两个星期了还没有寄到家里', '我的银行卡两个星期了还没有寄到公司'],
  ['a long text with another end', wordsFrom(0, 2000), `${wordsFrom(0, 1800)} ${wordsFrom(5000, 100)}`],
])('groups %s with its original', (_, ...texts) => {
  expect(copiesAmong(texts)).toEqual([[0, 1]]);
});

it('keeps apart texts that share half their words, and different texts that have none', () => {
  expect(copiesAmong([wordsFrom(0, 20), wordsFrom(10, 20), '!!', '??'])).toEqual([]);
});

it('stops a chain of near copies before it swallows a label', () => {
  const chain = Array.from({ length: 200 }, (_, at) => wordsFrom(at, 20));
  const sizes = copiesAmong(chain).map((rows) => rows.length);
  expect(Math.max(...sizes)).toBeGreaterThan(10);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(32);
});

it('never scores a row that is for learning only, nor learns from the group of a scored row', () => {
  const rows = Array.from({ length: 40 }, (_, at) => ({
    text: wordsFrom(100 * at, 5),
    labels: [`label ${at % 2}`],
    kept: { learnOnly: at % 4 === 0 || at >= 32, thread: at >> 2 },
  }));
  const { folds } = planFolds(taskOf(rows, { groupColumn: 'thread' }), 4, 0);
  expect(folds.flatMap(({ heldOut }) => [...heldOut]).sort((a, b) => a - b)).toEqual(
    [...rows.keys()].filter((at) => !rows[at].kept.learnOnly),
  );
  for (const { training, heldOut } of folds) {
    const tested = [...heldOut].map((row) => row >> 2);
    expect([...training]).toEqual([...rows.keys()].filter((row) => !tested.includes(row >> 2)));
  }
});

it.each([
  [2300, 2],
  [5000, 5],
])('holds out a sample of %i labels of %i rows', (labels, each) => {
  const rows = Array.from({ length: labels * each }, (_, at) => ({ text: `w${at}`, labels: [`l${at % labels}`] }));
  const [{ heldOut, isLearned }] = planFolds(taskOf(rows), 3, 0).folds;
  expect(heldOut.length / Math.min(rows.length / 5, 1e7 / labels)).toBeCloseTo(1, 1);
  expect(isLearned).not.toContain(false);
});
