import type { Controls } from '../base/controls.js';
import { choice, integer, label, number, set, text, toggle } from '../base/kinds.js';
import type { Declarations, Given, Kind } from '../base/options.js';
import { LABEL_OPTIONS } from '../base/relabel.js';
import { BAYES_OPTIONS, SELECTION_OPTIONS } from '../counts/options.js';
import { METHODS } from '../model/model-data.js';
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

const ROW_OPTIONS = {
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

const TRUST_OPTIONS = {
  /** Rows with this label fit no label. It is never predicted, and refusing such a row is right. */
  outside: { kind: label, argument: 'label', help: 'rows with this label fit no label, and should get no answer' },
  /** Answer only when sure enough to be right at least this often. */
  precision: {
    kind: number('a number above 0 and below 1, such as 0.98', (value) => value > 0 && value < 1),
    argument: 'p',
    help: 'answer only when sure enough to be right this often',
  },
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

/** The options that say what to train. They are the flags of `bagwise train`, in camelCase. */
export type RecipeOptions = Given<typeof TRAIN_OPTIONS>;

export interface TrainOptions extends RecipeOptions, Controls {}
