// A damaged model, with its checksum repaired, must be refused as damaged or else work in every way.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { train } from '../../src/learn/train.ts';
import { fromSections, pack, toSections, unpack } from '../../src/model/file/container.ts';
import { load } from '../../src/model/load.ts';
import { METHODS } from '../../src/model/model-data.ts';
import { loadTiny } from '../../test/support/tiny-encoder.ts';
import { mutated, mutatedJson } from './mutate.js';

const TEXTS = ['Win FREE cash, win now', 'lunch at the café?', '免费 prize 🎉', 'call me at 5', 'cash or card'];
const LABELS = ['a', 'b', 'c'];
const ONE = Array.from({ length: 30 }, (_, at) => ({
  text: `${TEXTS[at % 5]} ${TEXTS[at % 3]}`,
  fields: { from: `ada${at % 3}` },
  label: LABELS[at % 3],
}));
const MANY = ONE.map(({ label: _, ...example }, at) => ({ ...example, labels: LABELS.slice(at % 4, 1 + (at % 5)) }));

const encoder = await loadTiny();

const RECIPES = [
  ...METHODS.flatMap((method) => [
    [ONE, { method }],
    [MANY, { method }],
  ]),
  [ONE, { method: 'auto', precision: 0.8, fields: 'from', rules: 'loud: /[A-Z]{4}/' }],
  [ONE, { method: 'svm', outside: 'c', recall: 'a=0.5', minFamiliarity: 0.1, remove: 'me', markdown: true }],
  [ONE, { method: 'binary', rename: 'a=d', excludeLabels: 'b', stripAccents: true }],
  [ONE, { encoder }],
  [MANY, { encoder }],
  [ONE, { method: 'multinomial', vocabulary: 'per-label', ngrams: '1-2', chars: '2-3' }],
  [ONE, { method: 'bernoulli', select: 'mi:3', oneVsRest: true, minCount: 2 }],
  [ONE, { method: 'complement', calibrate: true, stem: 'english', stopWords: ['the'], tokenPattern: '\\S+' }],
];

const NUMBERS = [[0], [1], [127], [255, 255, 3], [255, 255, 255, 255, 15], [...Array(7).fill(255), 15], [128, 0]];

/** Damages one part of one section. A section's first part is its header, if it starts as JSON does. */
function damaged(sections, others, dice) {
  const name = dice.pick(Object.keys(sections));
  const [parts, otherParts = others.header] = [sections[name], others[name]];
  const at = dice.below(parts.length);
  const hasHeaders = [parts, otherParts].every(
    ([first]) => first[0] === '{'.charCodeAt(0) && first.at(-1) === '}'.charCodeAt(0),
  );
  const choice = dice.below(8);
  if (choice === 0)
    return { ...sections, [name]: parts.toSpliced(at, dice.below(2), ...otherParts.slice(at, at + dice.below(3))) };
  if (choice < 4 && hasHeaders)
    return { ...sections, [name]: parts.with(0, mutatedJson(parts[0], otherParts[0], dice)) };
  return { ...sections, [name]: parts.with(at, mutated(parts[at], dice, NUMBERS)) };
}

async function exercise(model) {
  const answersOf = (each) => ['', 'zzz', ...ONE.slice(0, 3)].map((text) => each.predict(text, { top: 3 }));
  const answers = answersOf(model);
  for (const { top, confidence } of answers) {
    for (const value of [confidence, ...top.map(({ probability }) => probability)]) {
      assert(value >= 0 && value <= 1, `a probability is ${value}`);
    }
  }
  assert(!Number.isNaN(model.explain(ONE[0]).margin), 'a margin is NaN');
  model.describe();
  assert.deepEqual(answersOf(await load(model.toBytes(), { encoder })), answers, 'saving changes the answers');
  if (!model.open) return;
  model.learn(ONE[0]);
  model.unlearn(ONE[0]);
}

export async function modelCases() {
  const models = [];
  for (const [examples, options] of RECIPES)
    models.push(toSections(unpack((await train(examples, options)).toBytes())));
  async function check(path) {
    const model = await load(readFileSync(path), { encoder }).catch((error) => {
      if (!['bad-model', 'newer-model', 'mismatch'].includes(error.code)) throw error;
    });
    if (model === undefined) return 'refused';
    await exercise(model);
    return 'accepted';
  }
  return (dice) => ({
    name: 'a.bagwise',
    bytes: pack(fromSections(damaged(dice.pick(models), dice.pick(models), dice))),
    check,
  });
}
