import type { Controls } from '../../base/controls.js';
import { label, set } from '../../base/kinds.js';
import type { Declarations, Given } from '../../base/options.js';
import { LABEL_OPTIONS } from '../../base/relabelling/rules.js';
import { BETA_OPTION } from '../../metrics/evaluation.js';
import { PREDICT_OPTIONS } from '../../model/prediction.js';
import { BY_OPTION } from '../slices.js';

/** Which rows count, and how. */
export const SCORING_OPTIONS = {
  /** Other rows are dropped; with many labels a document, they stay as negatives. */
  labels: { kind: set(label), argument: 'a,b', help: 'score only these labels' },
  /** Refusing such a row is right, and answering it is wrong. The default is the one that the model was trained with. */
  outside: { kind: label, argument: 'label', help: 'rows with this label fit no label, and should get no answer' },
  ...BETA_OPTION,
} as const satisfies Declarations;

export const SCORE_OPTIONS = { ...SCORING_OPTIONS, ...BY_OPTION, ...LABEL_OPTIONS } as const;

const { minConfidence, threshold, minFamiliarity } = PREDICT_OPTIONS;

/** The options of `predict` that change which answers are given. */
export const THRESHOLD_OPTIONS = { minConfidence, threshold, minFamiliarity } as const;

export const EVALUATE_OPTIONS = { ...SCORE_OPTIONS, ...THRESHOLD_OPTIONS } as const;

export interface ScoreOptions extends Given<typeof SCORE_OPTIONS>, Controls {}

export interface EvaluateOptions extends Given<typeof EVALUATE_OPTIONS>, Controls {}
