// What `auto` achieves beyond plain accuracy. Nothing here is timed, so the machine need not be quiet.
import { corpus } from './support/inputs.js';
import { mean, partsOf, SUITE, trainAndTest } from './support/suite.js';
import { atLeast, atMost, heading, megabytes, percent, table, targets } from './support/tables.js';

const parts = (pattern) => ['train', 'test'].map((part) => corpus(pattern.replace('*', part)));

heading('Many labels per document');
const reuters = trainAndTest(parts('reuters90/*.jsonl')).tested;
const cooking = trainAndTest(parts('cooking/*.txt'));
targets(
  atLeast('reuters90: micro F1', reuters.micro.f, 0.88, percent),
  atLeast('reuters90: macro F1', reuters.macro.f, 0.48, percent),
  atLeast('cooking: micro F1', cooking.tested.micro.f, 0.545, percent),
  atLeast('cooking: precision at 1', cooking.tested.precisionAt1, 0.71, percent),
  atMost('cooking: calibration error', cooking.tested.calibrationError, 0.06, percent),
  atMost('cooking: peak memory', cooking.peak, 1e9, megabytes),
  atMost('cooking: model file', cooking.trained.bytes, 30e6, megabytes),
);

heading('`--precision 0.98`');
targets(
  ...Object.entries({ amazon: 0.83, banking77: 0.77, imdb: 0.69 }).flatMap(([name, coverage]) => {
    const { answered } = trainAndTest(partsOf(name), '--precision', '0.98').tested;
    return [
      atLeast(`${name}: answers that are right`, answered.accuracy, 0.97, percent),
      atLeast(`${name}: rows answered`, answered.coverage, coverage, percent),
    ];
  }),
);

heading('`--preset spam --method auto`');
const mail = trainAndTest(parts('mail/*'), '--preset', 'spam', '--method', 'auto').tested;
targets(atMost(`Errors in ${mail.documents} mails`, Math.round(mail.errorRate * mail.documents), 8, String));

heading('`--max-size 1mb`');
const sizes = Object.keys(SUITE).map((name) => ({
  name,
  full: trainAndTest(partsOf(name)),
  small: trainAndTest(partsOf(name), '--max-size', '1mb'),
}));
const cells = ({ trained, tested }) => [megabytes(trained.bytes), percent(tested.accuracy)];
table(
  ['Corpus', 'Default file', 'Accuracy', 'Limited file', 'Accuracy'],
  sizes.map(({ name, full, small }) => [name, ...cells(full), ...cells(small)]),
);
const cost = mean(sizes.map(({ full, small }) => full.tested.accuracy - small.tested.accuracy));
targets(atMost('Mean cost in points', cost, 0.01, percent));
