import type { Controls } from '../base/controls.js';
import { choice, integer, label, set, text, toggle } from '../base/kinds.js';
import { labelShares } from '../base/label-shares.js';
import type { Declarations, Given, Kind, Parsed } from '../base/options.js';
import { LABEL_OPTIONS } from '../base/relabelling/rules.js';
import { BAYES_OPTIONS, SELECTION_OPTIONS } from '../counts/options.js';
import type { Model } from '../model/model.js';
import { METHODS } from '../model/model-data.js';
import { MIN_FAMILIARITY_OPTION } from '../model/prediction.js';
import { TEXT_OPTIONS } from '../text/options.js';
import { ENCODER_OPTIONS } from './encoder/options.js';

const UNITS: Readonly<Record<string, number>> = {
  '': 1,
  k: 1e3,
  m: 1e6,
  g: 1e9,
  ki: 2 ** 10,
  mi: 2 ** 20,
  gi: 2 ** 30,
};

export const size: Kind<number | string, number> = {
  expects: 'a size such as 500kb or 1mb',
  parse(given) {
    const match = /^(\d+(?:\.\d+)?) ?((?:[kmg]i?)?)b?$/.exec(String(given).toLowerCase());
    return (match && Math.floor(Number(match[1]) * UNITS[match[2]])) || undefined;
  },
};

const LABELS_OPTION = {
  /** Use only these labels. Other rows are dropped; with many labels a document, they stay as negatives. */
  labels: { kind: set(label), argument: 'a,b', help: 'use only these labels' },
} as const satisfies Declarations;

export const LEARNING_OPTIONS = {
  method: { kind: choice(METHODS), argument: 'name', default: 'auto', help: METHODS.join(', ') },
  /** A named set of options, its method among them. Other options override it. */
  preset: {
    kind: choice(['language', 'author', 'spam']),
    argument: 'name',
    help: 'settings for language, author or spam',
  },
  multiLabel: {
    kind: toggle,
    default: false,
    help: 'a document may have any number of labels, even if none here has two',
  },
  ...BAYES_OPTIONS,
  ...LABELS_OPTION,
  ...LABEL_OPTIONS,
  seed: {
    kind: integer(0, 2 ** 32 - 1),
    argument: 'n',
    default: 0,
    help: 'decides the folds and the order of the rows',
  },
} as const satisfies Declarations;

export const ROW_OPTIONS = {
  /** Rows with the same value in this column share a fold, as near copies do. */
  groupColumn: { kind: text, argument: 'name', help: 'rows with the same value in this column stay in one fold' },
  /** How much each row counts in learning: a number above 0. For `auto` and `svm`. */
  weightColumn: { kind: text, argument: 'name', help: 'how much each row counts in learning' },
  /** Rows that are true in this column are learned from, and never scored. A column named `learnOnly` needs no option. */
  learnOnlyColumn: {
    kind: text,
    argument: 'name',
    help: 'rows that are true in this column are learned from, and never scored',
  },
} as const satisfies Declarations;

const isTarget = (share: number): boolean => share > 0 && share < 1;

/** What the answers should achieve. `train` and `calibrate` both take these. */
export const TARGET_OPTIONS = {
  /** Answer only when sure enough to be right this often: `0.95`, `'spam=0.99'` for one label, or `'*=0.9'` for each. */
  precision: {
    kind: labelShares(
      'a number above 0 and below 1, such as 0.98, alone or as LABEL=P, once for each label',
      ({ share }) => isTarget(share),
    ),
    argument: '[label=]p',
    repeatable: true,
    help: "answer only when sure enough to be right this often; '*=p' for each label",
  },
  /** Find this share of a label's texts, also where it is not the best label: `'spam=0.9'`. */
  recall: {
    kind: labelShares(
      'LABEL=R, with a number above 0 and below 1, once for each label',
      ({ label, share }) => label !== undefined && isTarget(share),
    ),
    argument: 'label=r',
    repeatable: true,
    help: "find this share of a label's texts",
  },
  ...MIN_FAMILIARITY_OPTION,
  /** Rows with this label fit no label. It is never predicted, and refusing such a row is right. */
  outside: { kind: label, argument: 'label', help: 'rows with this label fit no label, and should get no answer' },
} as const satisfies Declarations;

export type Targets = Parsed<typeof TARGET_OPTIONS>;

const TRUST_OPTIONS = {
  ...TARGET_OPTIONS,
  /** Make a count model's probabilities honest. It can then no longer be updated. */
  calibrate: { kind: toggle, default: false, help: "make a count model's probabilities honest; it becomes final" },
  /** The largest file, in bytes or as `'1mb'`. */
  maxSize: { kind: size, argument: 'size', help: 'prune the model until its file fits, such as 1mb' },
} as const satisfies Declarations;

/** Under the headings of `--help`. */
export const TRAIN_OPTION_GROUPS = {
  Learning: LEARNING_OPTIONS,
  Encoder: ENCODER_OPTIONS,
  Text: TEXT_OPTIONS,
  Selection: SELECTION_OPTIONS,
  Rows: ROW_OPTIONS,
  Trust: TRUST_OPTIONS,
} as const;

export const TRAIN_OPTIONS = {
  ...LEARNING_OPTIONS,
  ...ENCODER_OPTIONS,
  ...TEXT_OPTIONS,
  ...SELECTION_OPTIONS,
  ...ROW_OPTIONS,
  ...TRUST_OPTIONS,
} as const;

/** The options of a final model that neither its text settings nor its components hold. */
export const REMEMBERED_OPTIONS = {
  ...BAYES_OPTIONS,
  ...SELECTION_OPTIONS,
  seed: LEARNING_OPTIONS.seed,
  describe: ENCODER_OPTIONS.describe,
  ...ROW_OPTIONS,
  ...TRUST_OPTIONS,
} as const;

/** The options that say what to train. They are the flags of `bagwise train`, in camelCase. */
export type RecipeOptions = Given<typeof TRAIN_OPTIONS>;

export interface TrainOptions extends RecipeOptions, Controls {
  /** Takes this model's method, text settings, columns and targets. Other options win. */
  like?: Model;
}
