// What the text settings gain and cost. Nothing here is timed, so the machine need not be quiet.
import { corpus } from './support/inputs.js';
import { mean, partsOf, trainAndTest } from './support/suite.js';
import { atLeast, atMost, heading, megabytes, percent, table, targets, times } from './support/tables.js';

const parts = (pattern) => ['train', 'test'].map((part) => corpus(pattern.replace('*', part)));
const points = (fraction) => (100 * fraction).toFixed(2);

/** Prints the default beside the run with `flag`, and gives the default's mean loss of accuracy and largest growth. */
function costAgainst(flag, corpora) {
  const runs = Object.entries(corpora).map(([name, files]) => [name, trainAndTest(files), trainAndTest(files, flag)]);
  const cells = ({ trained, tested }) => [points(tested.accuracy), megabytes(trained.bytes)];
  table(
    ['Corpus', 'Accuracy', 'File', `Accuracy with \`${flag}\``, 'File'],
    runs.map(([name, usual, without]) => [name, ...cells(usual), ...cells(without)]),
  );
  return {
    loss: mean(runs.map(([, usual, without]) => without.tested.accuracy - usual.tested.accuracy)),
    growth: Math.max(...runs.map(([, usual, without]) => usual.trained.bytes / without.trained.bytes)),
  };
}

heading('Placeholders and digests');
const masking = costAgainst('--no-mask', {
  ...Object.fromEntries(['sms', 'amazon', 'trec'].map((name) => [name, partsOf(name)])),
  ...Object.fromEntries(['agnews', 'banking77', 'subj'].map((name) => [`few/${name}`, parts(`few/${name}.*.jsonl`)])),
});
targets(
  atMost('Mean cost in points', masking.loss, 0.001, points),
  atMost('Largest growth of a file', masking.growth, 1.2, times),
);

heading('Words without their accents');
const accents = costAgainst('--no-strip-accents', {
  germeval: partsOf('germeval'),
  languages: parts('languages/languages.*.jsonl'),
});
targets(atMost('Mean cost in points', accents.loss, 0.001, points));

heading('`--markdown`');
const trackers = ['bitcoin', 'opencv', 'react', 'tensorflow', 'vscode'].map((name) => {
  const macroF = (...flags) => trainAndTest(parts(`tracker/${name}.*.jsonl`), ...flags).tested.macro.f;
  return { name, plain: macroF(), prose: macroF('--markdown') };
});
table(
  ['Tracker', 'Macro F1', 'With `--markdown`'],
  trackers.map(({ name, plain, prose }) => [name, percent(plain), percent(prose)]),
);
targets(atLeast('Mean macro F1 with `--markdown`', mean(trackers.map(({ prose }) => prose)), 0.785, percent));
