// What `pick` saves: labelling is simulated in batches of 50, with a corpus's true labels as the answers.
// `node bench/picking.js encoder` or `terms` runs one half.
import { evaluate, pick, train } from '../dist/index.js';
import { QUICK } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { runParts } from './support/library.js';
import { mean } from './support/suite.js';
import { atLeast, heading, percent, table, targets } from './support/tables.js';
import { withEncoder } from './support/vectors.js';

const CORPORA = { banking77: 'suite', hwu64: 'wide' };
const BATCH = 50;
const [FEW, SOME, MANY] = QUICK ? [50, 100, 200] : [200, 400, 800];
const SEEDS = QUICK ? [1] : [1, 2, 3];
/** With these, the interval is checked in ten runs. */
const MORE_SEEDS = QUICK ? [] : [4, 5];

function corpusOf(name) {
  const [rows, test] = ['train', 'test'].map((part) => rowsOf(`${CORPORA[name]}/${name}.${part}.jsonl`));
  return { rows, test, labels: [...new Set(rows.map(({ label }) => label))] };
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

/** For each size, the result of each seed. */
async function simulate(corpus, { encoder, isPicked, sizes, seeds = SEEDS }) {
  const results = sizes.map(() => []);
  const most = sizes.at(-1);
  for (const seed of seeds) {
    const options = isPicked ? { seed, encoder, labels: corpus.labels } : { seed };
    const examples = await labelled(corpus, most, isPicked ? BATCH : most, options);
    for (const [at, size] of sizes.entries()) results[at].push(await tested(corpus, examples.slice(0, size), encoder));
  }
  return results;
}

const accuracyOf = (runs) => mean(runs.map(({ accuracy }) => accuracy));

async function byEncoder() {
  const [lines, checks, intervals] = [[], [], []];
  for (const name of Object.keys(CORPORA)) {
    const corpus = corpusOf(name);
    await withEncoder('english', name, async (encoder) => {
      const random = await simulate(corpus, { encoder, sizes: [FEW, MANY] });
      const picked = await simulate(corpus, { encoder, isPicked: true, sizes: [FEW, SOME] });
      const [more] = await simulate(corpus, { encoder, isPicked: true, sizes: [SOME], seeds: MORE_SEEDS });
      const [fewRandom, manyRandom, fewPicked, somePicked] = [...random, ...picked].map(accuracyOf);
      intervals.push(...picked[1], ...more);
      lines.push([name, ...[fewRandom, fewPicked, somePicked, manyRandom].map(percent)]);
      checks.push(
        atLeast(`${name}: ${SOME} picked less ${MANY} random`, somePicked - manyRandom, -0.02, percent),
        atLeast(`${name}: ${FEW} picked less ${FEW} random`, fewPicked - fewRandom, 0.06, percent),
      );
    });
  }
  heading('Test accuracy after so many labels, with `english`');
  table(['Corpus', `${FEW} random`, `${FEW} picked`, `${SOME} picked`, `${MANY} random`], lines);
  const [held, runs] = [intervals.filter(({ isHeld }) => isHeld).length, intervals.length];
  targets(...checks, atLeast(`Of ${runs} intervals, those that hold the test accuracy`, held, 0.8 * runs, String));
  const excess = mean(intervals.map(({ estimate, accuracy }) => estimate - accuracy));
  console.log(`\nThe estimate less the test accuracy, on average: ${percent(excess)}`);
}

async function byTerms() {
  const results = [];
  for (const name of Object.keys(CORPORA)) {
    const corpus = corpusOf(name);
    const [random] = await simulate(corpus, { sizes: [SOME] });
    const [picked] = await simulate(corpus, { isPicked: true, sizes: [SOME] });
    results.push({ name, random: accuracyOf(random), picked: accuracyOf(picked) });
  }
  heading('Test accuracy after so many labels, with no encoder');
  table(
    ['Corpus', `${SOME} random`, `${SOME} picked`],
    results.map(({ name, random, picked }) => [name, percent(random), percent(picked)]),
  );
  const gain = mean(results.map(({ random, picked }) => picked - random));
  targets(atLeast(`${SOME} picked less ${SOME} random, on average`, gain, 0.03, percent));
}

await runParts({ encoder: byEncoder, terms: byTerms });
