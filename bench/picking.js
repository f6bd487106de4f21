// What `pick` saves: labelling is simulated in batches of 50, with a corpus's true labels as the answers.
import { readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { evaluate, pick, train } from '../dist/index.js';
import { getEncoder } from '../dist/node.js';
import { cached, QUICK } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { mean } from './support/suite.js';
import { atLeast, heading, percent, table, targets } from './support/tables.js';

const CORPORA = ['suite/banking77', 'wide/hwu64'];
const BATCH = 50;
const [FEW, SOME, MANY] = QUICK ? [50, 100, 200] : [200, 400, 800];
const SEEDS = QUICK ? [1] : [1, 2, 3];
/** With these, the interval is checked in ten runs. */
const MORE_SEEDS = QUICK ? [] : [4, 5];

const english = await getEncoder('english');

function corpusOf(name) {
  const thinned = (rows) => rows.filter((_, at) => !QUICK || at % 25 === 0);
  const [rows, test] = ['train', 'test'].map((part) => thinned(rowsOf(`${name}.${part}.jsonl`)));
  // Encoding is most of the work, so the vectors are kept between runs.
  const encoder = english.remembering();
  const path = cached(`${name.replace('/', '-')}.${english.name.digest.slice(0, 12)}.vectors`, (part) => {
    encoder.expect([...rows, ...test].map(({ text }) => text));
    writeFileSync(part, serialize(encoder.memory));
  });
  for (const [text, vector] of deserialize(readFileSync(path))) encoder.memory.set(text, vector);
  return { name, rows, test, encoder, labels: [...new Set(rows.map(({ label }) => label))] };
}

/** The rows in the order in which they were labelled. Where no labels are named and none are given, `pick` draws at random. */
async function labelled({ rows }, count, batch, options) {
  const examples = rows.map(({ text }) => ({ text }));
  const done = [];
  while (done.length < count) {
    for (const { index, learnOnly } of await pick(examples, { count: batch, ...options })) {
      examples[index] = { ...rows[index], learnOnly };
      done.push(examples[index]);
    }
  }
  return done;
}

async function tested({ test }, examples, encoder) {
  const model = await train(examples, { encoder });
  const { accuracy } = await evaluate(model, test);
  const [low, high] = model.estimate.interval;
  return { accuracy, estimate: model.estimate.accuracy, isHeld: low <= accuracy && accuracy <= high };
}

/** The result at each size, for each seed. */
async function simulate(corpus, encoder, isPicked, sizes, seeds) {
  const results = Object.fromEntries(sizes.map((size) => [size, []]));
  const most = sizes.at(-1);
  for (const seed of seeds) {
    const options = isPicked ? { seed, encoder, labels: corpus.labels } : { seed };
    const examples = await labelled(corpus, most, isPicked ? BATCH : most, options);
    for (const size of sizes) results[size].push(await tested(corpus, examples.slice(0, size), encoder));
  }
  return results;
}

const accuracyOf = (runs) => mean(runs.map(({ accuracy }) => accuracy));
const [lines, checks, gains, intervals] = [[], [], [], []];
for (const corpus of CORPORA.map(corpusOf)) {
  const { name, encoder } = corpus;
  const random = await simulate(corpus, encoder, false, [FEW, SOME, MANY], SEEDS);
  const picked = await simulate(corpus, encoder, true, [FEW, SOME], SEEDS);
  const plainRandom = await simulate(corpus, undefined, false, [SOME], SEEDS);
  const plainPicked = await simulate(corpus, undefined, true, [SOME], SEEDS);
  intervals.push(...picked[SOME], ...(await simulate(corpus, encoder, true, [SOME], MORE_SEEDS))[SOME]);
  const ways = {
    '`english`, random': random,
    '`english`, picked': picked,
    'no encoder, random': plainRandom,
    'no encoder, picked': plainPicked,
  };
  for (const [way, results] of Object.entries(ways)) {
    lines.push([
      name,
      way,
      ...[FEW, SOME, MANY].map((size) => (results[size] ? percent(accuracyOf(results[size])) : '')),
    ]);
  }
  checks.push(
    atLeast(
      `${name}: ${SOME} picked less ${MANY} random`,
      accuracyOf(picked[SOME]) - accuracyOf(random[MANY]),
      -0.02,
      percent,
    ),
    atLeast(
      `${name}: ${FEW} picked less ${FEW} random`,
      accuracyOf(picked[FEW]) - accuracyOf(random[FEW]),
      0.06,
      percent,
    ),
  );
  gains.push(accuracyOf(plainPicked[SOME]) - accuracyOf(plainRandom[SOME]));
}

heading('Test accuracy after so many labels');
table(['Corpus', 'Rows', FEW, SOME, MANY], lines);
const held = intervals.filter(({ isHeld }) => isHeld).length;
targets(
  ...checks,
  atLeast(`No encoder: ${SOME} picked less ${SOME} random, on average`, mean(gains), 0.03, percent),
  atLeast(
    `Of ${intervals.length} runs, those whose interval holds the test accuracy`,
    held,
    0.8 * intervals.length,
    String,
  ),
);
console.log(
  `\nThe estimate less the test accuracy, on average: ${percent(mean(intervals.map((run) => run.estimate - run.accuracy)))}`,
);
