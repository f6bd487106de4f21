// `auto` with no flags on the nine tasks: time against tuned fastText, and accuracy against all peers.
import { scratch } from './support/cache.js';
import { input, rowsOf } from './support/inputs.js';
import { bagwise, measure, once } from './support/measure.js';
import { CORES, fastText } from './support/peers.js';
import { MODEL, mean, partsOf, SUITE, scikitAccuracies, trainAndTest } from './support/suite.js';
import { atLeast, atMost, heading, megabytes, percent, seconds, table, targets, times } from './support/tables.js';

const TUNED = ['-epoch', '25', '-lr', '1.0', '-wordNgrams', '2', '-dim', '50', '-thread', CORES, '-verbose', '0'];

function runFastText(name) {
  const spaced = (part) => input(`${name}.${part}`, 'fasttext', () => rowsOf(`suite/${name}.${part}.jsonl`));
  const model = scratch('suite');
  const run = once(fastText('supervised', '-input', spaced('train'), '-output', model, ...TUNED));
  const predict = once(fastText('predict', `${model}.bin`, spaced('test')));
  const answers = predict.output.split('\n');
  const rows = rowsOf(`suite/${name}.test.jsonl`);
  return { ...run, predict, accuracy: mean(rows.map(({ label }, at) => Number(answers[at] === `__label__${label}`))) };
}

function runAuto(name) {
  const parts = partsOf(name);
  return { ...trainAndTest(parts), predict: measure(bagwise('predict', MODEL, parts[1], '--to', 'labels'), 1) };
}

const names = Object.keys(SUITE);
const results = names.map((name) => ({ name, auto: runAuto(name), peer: runFastText(name) }));
const of = (name) => results[names.indexOf(name)];
const total = (tool) => results.reduce((sum, result) => sum + result[tool].seconds, 0);

heading('The suite: cost');
const costs = (run) => [seconds(run.seconds), megabytes(run.peak), seconds(run.predict.seconds)];
table(
  ['Corpus', '`auto`: train', 'Peak memory', 'Predict', 'File', 'fastText: train', 'Peak memory', 'Predict'],
  results.map(({ name, auto, peer }) => [name, ...costs(auto), megabytes(auto.trained.bytes), ...costs(peer)]),
);
const imdb = of('imdb');
targets(
  atMost("Training the suite: time against tuned fastText's", total('auto') / total('peer'), 0.3, times),
  atMost(
    'The same on the worst corpus',
    Math.max(...results.map(({ auto, peer }) => auto.seconds / peer.seconds)),
    1,
    times,
  ),
  atLeast("Predicting imdb: speed against fastText's", imdb.peer.predict.seconds / imdb.auto.predict.seconds, 1, times),
  atMost('Training imdb: peak memory', imdb.auto.peak, 600e6, megabytes),
);

heading('The suite: accuracy');
const scikit = names.map(scikitAccuracies);
const accuracies = results.map(({ auto }) => auto.tested.accuracy);
const row = (tool, values) => [tool, ...[...values, mean(values)].map(percent)];
const recipeRow = (recipe) => [`scikit-learn, ${recipe}`, scikit.map((recipes) => recipes[recipe])];
const tools = [
  ...Object.keys(scikit[0]).map(recipeRow),
  ['fastText, tuned', results.map(({ peer }) => peer.accuracy)],
  ['bagwise, no flags', accuracies],
];
table(
  ['Tool', ...names, 'Mean'],
  tools.map(([tool, values]) => row(tool, values)),
);

// The test part of trec is too small to measure calibration, and that of germeval differs from its training part.
const calibrated = results.filter(({ name }) => name !== 'trec' && name !== 'germeval');
const estimateError = ({ trained, tested }) => Math.abs(trained.estimate.accuracy - tested.accuracy);
targets(
  atLeast('Mean accuracy', mean(accuracies), 0.887, (value) => (100 * value).toFixed(2)),
  ...names.map((name, at) => atLeast(`${name}: accuracy`, accuracies[at], SUITE[name], percent)),
  ...calibrated.map(({ name, auto }) =>
    atMost(`${name}: calibration error`, auto.tested.calibrationError, 0.03, percent),
  ),
  ...['amazon', 'rt-polarity', 'sms'].map((name) =>
    atMost(`${name}: distance from the estimate to the test`, estimateError(of(name).auto), 0.02, percent),
  ),
);
