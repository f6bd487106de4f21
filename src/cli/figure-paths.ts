// The figures that `--require` may name. They are listed here so that a mistyped one is refused before any work.

const under = (prefix: string, paths: readonly string[]): string[] => paths.map((path) => `${prefix}.${path}`);

const COUNTS = ['tp', 'fp', 'fn', 'tn'];
const RATES = ['precision', 'recall', 'f'];
const INTERVAL = ['interval.0', 'interval.1'];

const OF_LABEL = [
  ...['support', 'accuracy', 'kappa', 'averagePrecision', 'rocAuc', ...COUNTS, ...RATES],
  ...under('answered', ['documents', 'precision', 'recall']),
];

const EVALUATION_PATHS: readonly string[] = [
  ...['documents', 'accuracy', 'errorRate', 'majorityBaseline', 'kappa', 'calibrationError', 'precisionAt1', 'sampleF'],
  ...INTERVAL,
  ...under('labels.LABEL', OF_LABEL),
  ...under('micro', [...COUNTS, ...RATES]),
  ...under('macro', [...RATES, 'fOfMeans']),
  ...under('answered', ['documents', 'coverage', 'accuracy', ...INTERVAL]),
  ...under('outside', ['documents', 'refused', 'rocAuc']),
];

export const TEST_PATHS: readonly string[] = [
  ...EVALUATION_PATHS,
  ...under('unseen', EVALUATION_PATHS),
  ...under('by.VALUE', EVALUATION_PATHS),
];

export const TRAIN_PATHS: readonly string[] = [...EVALUATION_PATHS, ...under('estimate', EVALUATION_PATHS)];

export const CV_PATHS: readonly string[] = [
  ...EVALUATION_PATHS,
  ...under('results.METHOD', EVALUATION_PATHS),
  ...under('comparisons.N', ['difference', 'p', 'significant']),
];

const OF_ACCURACIES = [
  'documents',
  'fixed',
  'broken',
  'p',
  'significant',
  ...under('difference', ['accuracy', 'low', 'high']),
];
const OF_PAIRED_SHARES = ['old', 'new', 'difference', 'low', 'high', 'p', 'significant'];

export const COMPARE_PATHS: readonly string[] = [
  ...['changed', 'answered.changed', ...OF_ACCURACIES],
  ...under('unseen', OF_ACCURACIES),
  ...['old', 'new'].flatMap((model) => under(model, EVALUATION_PATHS)),
  ...under('labels.LABEL', ['support', 'fixed', 'broken', ...under('old', RATES), ...under('new', RATES)]),
  ...['answered.right', 'answered.wrong'].flatMap((share) => under(share, OF_PAIRED_SHARES)),
];

export const DRIFT_PATHS: readonly string[] = [
  ...['documents', 'drifted', 'against.documents'],
  ...['answered', 'unfamiliar', 'labels.LABEL'].flatMap((share) => under(share, ['share', 'expected', 'drifted'])),
];
