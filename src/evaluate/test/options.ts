import type { Controls } from '../../base/controls.js';
import { label, set } from '../../base/kinds.js';
import type { Declarations, Given } from '../../base/options.js';
import { BETA_OPTION } from '../../metrics/evaluation.js';

export const EVALUATE_OPTIONS = {
  /** Other rows are dropped; with many labels a document, they stay as negatives. */
  labels: { kind: set(label), argument: 'a,b', help: 'score only these labels' },
  ...BETA_OPTION,
} as const satisfies Declarations;

/** The options of `evaluate` and `score`. */
export interface EvaluateOptions extends Given<typeof EVALUATE_OPTIONS>, Controls {}
