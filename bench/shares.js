// How often the intervals of `shares` hold a survey's true shares, and how much narrower a model makes them.
import { shares } from '../dist/index.js';
import { QUICK } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { shuffled } from './support/random.js';
import { mean } from './support/suite.js';
import { atLeast, atMost, heading, percent, table, targets } from './support/tables.js';

const [LABELLED, SEEDS] = QUICK ? [150, 1] : [600, 20];
const LEAST_SHARE = 0.02;

/** The width of Wilson's 95% interval for a sample that is drawn from `all` rows without replacement. */
function sampleWidth(share, all) {
  const rows = LABELLED / (1 - LABELLED / all);
  return (2 * 1.96 * Math.sqrt(rows * share * (1 - share) + 1.96 ** 2 / 4)) / (rows + 1.96 ** 2);
}

const shareOf = (label, rows) => mean(rows.map(({ labels }) => Number(labels.includes(label))));

/** For each seed and each common code: whether the interval holds the truth, and its width beside the sample's. */
async function trials(rows, seeds, isUseless) {
  const found = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const [order, others] = [shuffled(rows, seed), shuffled(rows, -seed)];
    const examples = order.map(({ text, labels }, at) => ({
      text: isUseless ? others[at].text : text,
      labels: at < LABELLED ? labels : undefined,
    }));
    for (const { label, low, high } of (await shares(examples)).labels) {
      const truth = shareOf(label, rows);
      const width = (high - low) / sampleWidth(shareOf(label, order.slice(0, LABELLED)), rows.length);
      if (truth >= LEAST_SHARE) found.push({ holds: Number(low <= truth && truth <= high), width });
    }
  }
  return { held: mean(found.map(({ holds }) => holds)), width: mean(found.map(({ width }) => width)) };
}

heading(`Shares from ${LABELLED} labelled rows`);
const results = [];
for (const name of ['anes3', 'anes5']) {
  const rows = rowsOf(`survey/${name}.train.jsonl`, `survey/${name}.test.jsonl`);
  results.push({
    name,
    real: await trials(rows, SEEDS, false),
    useless: await trials(rows, Math.ceil(SEEDS / 4), true),
  });
}
const ratio = (value) => value.toFixed(3);
table(
  ['Survey', 'Intervals that hold the truth', "Width against the sample's", 'With shuffled texts'],
  results.map(({ name, real, useless }) => [name, percent(real.held), ratio(real.width), ratio(useless.width)]),
);
targets(
  ...results.flatMap(({ name, real, useless }) => [
    atLeast(`${name}: intervals that hold the truth`, real.held, 0.93, percent),
    atMost(`${name}: width`, real.width, 0.88, ratio),
    atMost(`${name}: width with a useless model`, useless.width, 1.05, ratio),
  ]),
);
