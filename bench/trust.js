// Whether estimates and promises hold on traffic that is unlike the training data. Nothing here is timed.

import { rowsOf } from './support/inputs.js';
import { calibrate, evaluate, runParts, seeded, shuffled, train } from './support/library.js';
import { mean } from './support/suite.js';
import { atLeast, atMost, heading, percent, targets } from './support/tables.js';

const outside = 'other';

/** The training part, the valid test rows and the outside ones, then the least ROC area and share of valid rows answered rightly. */
const TRAFFIC = [
  ['few/clinc', 'wide/clinc.outside-test', 0.92, 0.77],
  ['wide/banking50', 'wide/banking50.outside-test', 0.975, 0.82],
  ['wide/banking50', 'wide/banking50.near-test', undefined, 0.7],
];

async function copies() {
  heading('Each row doubled by an edited copy');
  const rows = rowsOf('few/sst2.train.jsonl');
  const edited = rows.map((row) => ({ ...row, text: `RE: ${row.text.toUpperCase()} thanks` }));
  const [plain, doubled] = [await train(rows), await train([...rows, ...edited])].map(
    ({ estimate }) => estimate.accuracy,
  );
  targets(atMost('Points between the two estimates', Math.abs(plain - doubled), 0.04, percent));
}

async function traffic() {
  const models = new Map();
  for (const [name, strangers, leastArea, leastRight] of TRAFFIC) {
    heading(`${name} among ${strangers}`);
    if (!models.has(name)) models.set(name, await train(rowsOf(`${name}.train.jsonl`)));
    const [model, valid] = [models.get(name), rowsOf(`${name}.test.jsonl`)];
    const mixed = [...valid, ...rowsOf(`${strangers}.jsonl`)];
    const area = (await evaluate(model, mixed, { outside })).outside.rocAuc;
    const refused = 1 - (await evaluate(model, valid, { minFamiliarity: 0.05 })).answered.coverage;
    const splits = [];
    for (let seed = 0; seed < 5; seed++) {
      const halves = [0, 1].map((half) => shuffled(mixed, seed).filter((_, at) => at % 2 === half));
      const calibrated = await calibrate(model, halves[0], { precision: 0.8, outside });
      const { answered, documents } = await evaluate(calibrated, halves[1]);
      splits.push({ right: answered.accuracy, valid: (answered.accuracy * answered.documents) / documents });
    }
    const [right, answeredRightly] = ['right', 'valid'].map((figure) => splits.map((split) => split[figure]));
    targets(
      leastArea
        ? atLeast('ROC area of familiarity', area, leastArea, percent)
        : ['ROC area of familiarity', percent(area), '', ''],
      atLeast('Valid texts that a familiarity of 0.05 turns away', refused, 0.03, percent),
      atMost('The same', refused, 0.08, percent),
      atLeast('Calibrated for 0.8 on half: right on the other half, mean of five splits', mean(right), 0.78, percent),
      atLeast('The same, in the worst split', Math.min(...right), 0.78, percent),
      atLeast('Valid texts answered rightly', mean(answeredRightly), leastRight, percent),
    );
  }
}

async function rare() {
  heading('germeval with 4% offensive rows, and a recall of 0.8 for them');
  const all = rowsOf('suite/germeval.train.jsonl');
  const [offensive, others] = [true, false].map((wanted) => all.filter(({ label }) => /offen/i.test(label) === wanted));
  const kept = others.slice(0, 0.75 * others.length);
  const count = Math.round(kept.length / 24);
  const [{ label }] = offensive;
  const model = await train(shuffled([...kept, ...offensive.slice(0, count)], 0), { recall: `${label}=0.8` });
  const { labels } = await evaluate(model, [...others.slice(kept.length), ...offensive.slice(count)]);
  targets(
    atLeast('Recall on the other rows', labels.find((each) => each.label === label).answered.recall, 0.74, percent),
  );
}

async function noise() {
  heading('Random letters and punctuation, for banking77');
  const model = await train(rowsOf('suite/banking77.train.jsonl'));
  const random = seeded(0);
  const characters = 'abcdefghijklmnopqrstuvwxyz   .,?!';
  const noisy = () =>
    Array.from({ length: 4 + 26 * random() }, () => characters[Math.floor(characters.length * random())]).join('');
  const sure = Array.from({ length: 1000 }, noisy).filter((text) => model.predict(text).confidence > 0.5);
  const answered = ['pasword', 'my crad is lost'].filter((text) => model.predict(text).predicted !== null);
  targets(
    atMost('Of 1,000, those with a confidence over 0.5', sure.length, 10, String),
    atLeast('Of two misspelt texts, those answered', answered.length, 2, String),
  );
}

await runParts({ copies, traffic, rare, noise });
