// `auto` with no flags on the tasks beside the suite: little data, more data, and many labels a text. Nothing here is timed.
import { rowsOf } from './support/inputs.js';
import { evaluate, runParts, seeded, shuffled, train } from './support/library.js';
import { mean } from './support/suite.js';
import { atLeast, atMost, heading, percent, table, targets } from './support/tables.js';

const FEW = ['banking77', 'clinc', 'hwu64', 'agnews', 'amazon', 'counterfactual', 'sst2', 'subj', 'trec'];
const WIDE = ['agnews', 'banking50', 'clinc', 'counterfactual', 'hwu64', 'sst2', 'subj'];
const MANY = ['survey/anes3.', 'survey/anes5.', 'survey/anes8.', 'reuters90/', 'wide/goemotions.'];

/** Trains and tests on each task, prints the figures that `columns` pick, and returns their means. */
async function measure(prefixes, columns) {
  const rows = [];
  for (const prefix of prefixes) {
    const model = await train(rowsOf(`${prefix}train.jsonl`));
    const tested = await evaluate(model, rowsOf(`${prefix}test.jsonl`));
    rows.push(Object.values(columns).map((figureOf) => figureOf(tested, model)));
  }
  table(
    ['Task', ...Object.keys(columns)],
    rows.map((figures, at) => [prefixes[at].slice(0, -1), ...figures.map(percent)]),
  );
  return Object.keys(columns).map((_, column) => mean(rows.map((figures) => figures[column])));
}

const ONE_LABEL = {
  Accuracy: ({ accuracy }) => accuracy,
  'Calibration error': ({ calibrationError }) => calibrationError,
  Estimate: (_, { estimate }) => estimate.accuracy,
};

async function few() {
  heading('Little data');
  const [accuracy, error] = await measure(
    FEW.map((name) => `few/${name}.`),
    ONE_LABEL,
  );
  targets(atLeast('Mean accuracy', accuracy, 0.775, percent), atMost('Mean calibration error', error, 0.05, percent));
}

async function wide() {
  heading('More tasks at full size');
  const [accuracy] = await measure(
    WIDE.map((name) => `wide/${name}.`),
    ONE_LABEL,
  );
  targets(atLeast('Mean accuracy', accuracy, 0.898, percent));
}

async function tiny() {
  heading('200 samples of 10 to 40 rows');
  const tasks = FEW.map((name) => [
    rowsOf(`few/${name}.train.jsonl`),
    shuffled(rowsOf(`few/${name}.test.jsonl`), 0).slice(0, 500),
  ]);
  const results = [];
  for (let seed = 0; results.length < 200; seed++) {
    const [rows, test] = tasks[seed % tasks.length];
    const sample = shuffled(rows, seed).slice(0, 10 + 31 * seeded(seed)());
    if (new Set(sample.map(({ label }) => label)).size < 2) continue;
    const model = await train(sample);
    results.push({
      terms: model.describe().terms,
      accuracy: mean(test.map(({ text, label }) => Number(model.predict(text).best === label))),
    });
  }
  targets(atMost('Models without terms', results.filter(({ terms }) => terms === 0).length, 0, String), [
    'Mean accuracy',
    percent(mean(results.map(({ accuracy }) => accuracy))),
    '',
    '',
  ]);
}

async function many() {
  heading('Many labels a text');
  const columns = {
    'Micro F1': ({ micro }) => micro.f,
    'Macro F1': ({ macro }) => macro.f,
    'Calibration error': ({ calibrationError }) => calibrationError,
  };
  const [micro, macro] = await measure(MANY, columns);
  targets(['Mean micro F1', percent(micro), '', ''], ['Mean macro F1', percent(macro), '', '']);
}

async function unjudged() {
  heading("One code's judgements hidden on two thirds of anes3");
  const [rows, test] = ['train', 'test'].map((part) => rowsOf(`survey/anes3.${part}.jsonl`));
  const codes = (await evaluate(await train(rows), test)).labels.toSorted((a, b) => b.support - a.support).slice(0, 5);
  const third = await evaluate(await train(rows.filter((_, at) => at % 3 === 0)), test);
  for (const { label } of codes) {
    const hidden = rows.map((row, at) =>
      at % 3 === 0 ? row : { ...row, labels: row.labels.filter((each) => each !== label), unjudged: [label] },
    );
    const [found, alone] = [await evaluate(await train(hidden), test), third].map(
      ({ labels }) => labels.find((each) => each.label === label).f,
    );
    targets(atLeast(`${label}: F1, against the judged third alone less 5 points`, found, alone - 0.05, percent));
  }
}

await runParts({ few, wide, tiny, many, unjudged });
