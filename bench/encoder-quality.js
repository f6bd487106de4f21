// How accurate models with an encoder are. Nothing here is timed, so each text's vector is kept between runs.
// `node bench/encoder-quality.js PART…` runs some parts. `large` takes most of an hour, and runs only when it is named.
import { evaluate, train } from '../dist/index-node.js';
import { rowsOf } from './support/inputs.js';
import { runParts } from './support/library.js';
import { mean } from './support/suite.js';
import { atLeast, atMost, heading, percent, table, targets } from './support/tables.js';
import { withEncoder } from './support/vectors.js';

const PILES = { banking77: 'suite', clinc: 'wide', hwu64: 'wide' };
const INTENTS = Object.keys(PILES);
const FEW = [...INTENTS, 'agnews', 'amazon', 'counterfactual', 'sst2', 'subj', 'trec'];
const WIDE = ['agnews', 'banking50', 'clinc', 'counterfactual', 'hwu64', 'sst2', 'subj'];

const accuracyOn = async (model, name) => (await evaluate(model, rowsOf(`${name}.test.jsonl`))).accuracy;

async function accuracies(name, folder, tasks) {
  heading(`${folder}/ with ${name}`);
  const found = [];
  for (const task of tasks) {
    const rows = rowsOf(`${folder}/${task}.train.jsonl`);
    found.push(
      await withEncoder(name, task, async (encoder) => accuracyOn(await train(rows, { encoder }), `${folder}/${task}`)),
    );
  }
  table([...tasks, 'mean'], [[...found, mean(found)].map(percent)]);
  return found;
}

async function few(name, leastMean, leastOnIntents) {
  const found = await accuracies(name, 'few', FEW);
  targets(
    atLeast('Mean', mean(found), leastMean, percent),
    atLeast('Mean of the intent tasks', mean(found.slice(0, INTENTS.length)), leastOnIntents, percent),
  );
}

async function languages() {
  heading('Trained on English, with multilingual');
  const names = ['eng', 'deu', 'zho', 'arb'];
  const found = await withEncoder('multilingual', 'topics', async (encoder) => {
    const model = await train(rowsOf('topics/eng.train.jsonl'), { encoder });
    return Promise.all(names.map((name) => accuracyOn(model, `topics/${name}`)));
  });
  table(names, [found.map(percent)]);
  targets(atLeast('Mean of the other languages', mean(found.slice(1)), 0.84, percent));
}

async function piles() {
  heading('With the full training part as a pile');
  const found = [];
  for (const [task, folder] of Object.entries(PILES)) {
    const labelled = rowsOf(`few/${task}.train.jsonl`);
    const pile = rowsOf(`${folder}/${task}.train.jsonl`).map(({ text }) => ({ text }));
    await withEncoder('english', task, async (encoder) => {
      const named = await train(pile, { encoder, labels: labelled.map(({ label }) => label) });
      const distilled = await train([...labelled, ...pile], { encoder, distill: true });
      found.push([
        await accuracyOn(named, `few/${task}`),
        await accuracyOn(distilled, `few/${task}`),
        distilled.estimate.accuracy,
      ]);
    });
  }
  table(
    ['Task', 'Names alone', 'Distilled', 'Its estimate'],
    found.map((row, at) => [INTENTS[at], ...row.map(percent)]),
  );
  targets(
    atLeast('Names alone', mean(found.map(([named]) => named)), 0.72, percent),
    atLeast('Distilled', mean(found.map(([, distilled]) => distilled)), 0.85, percent),
    atMost(
      'Points between estimate and test',
      Math.max(...found.map(([, tested, estimate]) => Math.abs(tested - estimate))),
      0.04,
      percent,
    ),
  );
}

async function familiarity() {
  heading('Familiarity with english');
  const cases = [
    ['few', 'clinc', 'outside', 0.955],
    ['wide', 'banking50', 'outside', 0.99],
    ['wide', 'banking50', 'near', 0.88],
  ];
  const found = [];
  for (const [folder, task, strangers, least] of cases) {
    await withEncoder('english', task, async (encoder) => {
      const model = await train(rowsOf(`${folder}/${task}.train.jsonl`), { encoder });
      const mixed = rowsOf(`${folder}/${task}.test.jsonl`, `wide/${task}.${strangers}-test.jsonl`);
      const { rocAuc } = (await evaluate(model, mixed, { outside: 'other' })).outside;
      found.push(atLeast(`ROC area, ${folder}/${task} among ${strangers} texts`, rocAuc, least, percent));
    });
  }
  targets(...found);
}

if (process.argv.includes('large')) await few('english-large', 0.896, 0.896);
else {
  await runParts({
    few: () => few('english', 0.864, 0.88),
    wide: async () => targets(atLeast('Mean', mean(await accuracies('english', 'wide', WIDE)), 0.915, percent)),
    languages,
    piles,
    familiarity,
  });
}
