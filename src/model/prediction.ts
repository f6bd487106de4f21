import { integer, label, probability, toggle } from '../base/kinds.js';
import { labelShares } from '../base/label-shares.js';
import type { Declarations, Given } from '../base/options.js';

export const MIN_FAMILIARITY_OPTION = {
  /** Give no answer to a text that is less familiar than this. That turns away about this share of valid texts. */
  minFamiliarity: {
    kind: probability,
    argument: 'p',
    help: 'give no answer to the strangest texts: about this share of valid ones',
  },
} as const satisfies Declarations;

export const PREDICT_OPTIONS = {
  /** Also give this many labels, best first, with their probabilities and scores. */
  top: { kind: integer(1), argument: 'k', help: 'also give the k best labels, with their probabilities' },
  /** Give no answer below this confidence. It replaces the threshold that `precision` stored. */
  minConfidence: { kind: probability, argument: 'p', help: 'give no answer below this confidence' },
  /** Give a label from this probability on, in place of its stored threshold: `0.3` for all, or `'spam=0.3'` for one. */
  threshold: {
    kind: labelShares(
      'a number from 0 to 1, alone or as LABEL=P, once for each label',
      ({ share }) => share >= 0 && share <= 1,
    ),
    argument: '[label=]p',
    repeatable: true,
    help: 'give a label from this probability on',
  },
  /** Also give `familiarity`. */
  familiarity: { kind: toggle, help: 'also give the share of valid texts that look stranger than this one' },
  ...MIN_FAMILIARITY_OPTION,
  /** Also give this label's probability. */
  label: { kind: label, argument: 'label', help: "also give this label's probability" },
} as const satisfies Declarations;

export type PredictOptions = Given<typeof PREDICT_OPTIONS>;

interface RankedLabel {
  label: string;
  probability: number;
  /** For Naive Bayes, the log joint probability; one against the rest, the log odds. */
  score: number;
}

export interface Prediction {
  /** The label, or `null` where the model will not answer or, with many labels a document, where none applies. */
  predicted: string | null;
  /** With many labels a document: those that are given, best first. None where the model will not answer. */
  predictedLabels?: string[];
  /** The best-ranked label, always. */
  best: string;
  /** The probability of `predicted` or, where that is `null`, of `best`. */
  confidence: number;
  /** Why the model will not answer. `no-evidence`: it knows nothing in the text. `unfamiliar`: the text seems to fit no label. */
  abstained?: 'low-confidence' | 'no-evidence' | 'unfamiliar';
  /** The share of valid texts that look stranger than this one, from 0 to 1. */
  familiarity?: number;
  top?: RankedLabel[];
  /** The probability of the label that the `label` option names. */
  probability?: number;
}
