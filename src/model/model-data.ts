import type { ColumnChoices } from '../base/source.js';
import type { Counts } from '../counts/counts.js';
import { COUNT_METHODS, type CountSettings } from '../counts/options.js';
import type { TextSettings } from '../text/options.js';
import type { Linear } from '../weights/linear.js';

export const METHODS = ['auto', 'svm', ...COUNT_METHODS] as const;
export type Method = (typeof METHODS)[number];

/** How good a final model is, measured at training on rows that the measured models had not seen. */
export interface Estimate {
  /** The rows that it was measured on. */
  readonly documents: number;
  /** With many labels a document: exact match. */
  readonly accuracy: number;
  readonly interval: readonly [low: number, high: number];
  readonly majorityBaseline: number;
  readonly micro: { readonly f: number };
  readonly macro: { readonly f: number };
  readonly answered: { readonly coverage: number; readonly accuracy: number };
}

/**
 * What a score s becomes before it becomes a probability: s · scale / length^lengthPower + offset or, where labels
 * compete, the same with −(best score − s)^gapPower in place of s.
 */
export interface Calibration {
  readonly scale: number;
  /** Naive Bayes is the more over-sure the more known terms a document has. */
  readonly lengthPower: number;
  /** Below 1, a lead twice as wide counts for less than twice as much. Wide leads are wrong more often than softmax says. */
  readonly gapPower: number;
  readonly offset: number;
}

/** How probabilities become answers. */
export interface DecisionPolicy {
  readonly calibration: Calibration;
  /** The confidence below which the model does not answer. */
  readonly minConfidence: number;
  /** With many labels a document, the probability that each label must pass. */
  readonly thresholds?: readonly number[];
}

/** How much of each label a model was trained on, in the order of its labels. */
export interface TrainingSize {
  readonly documents: number;
  readonly labelDocuments: readonly number[];
  readonly labelTokens: readonly number[];
}

/** What only a final model has. */
export interface Final {
  readonly trust: DecisionPolicy;
  readonly estimate: Estimate;
  readonly trainedOn: TrainingSize;
}

/** What a model remembers of how its data was read. */
export interface ReadingMemory {
  readonly columns: ColumnChoices;
  /** The labels that training was limited to. */
  readonly labels?: readonly string[];
}

export interface Counted {
  readonly counts: Counts;
  readonly settings: CountSettings;
}

export interface Fitted {
  readonly method: 'auto' | 'svm';
  readonly labels: readonly string[];
  readonly multiLabel: boolean;
  readonly linear: Linear;
}

/** All of a model, as plain data: what its file holds. */
export interface ModelData {
  readonly text: TextSettings;
  readonly reading: ReadingMemory;
  readonly learned: Counted | Fitted;
  readonly final?: Final;
}

export function taskOf({
  learned,
}: Pick<ModelData, 'learned'>): Omit<Fitted, 'linear' | 'method'> & { method: Method } {
  if ('linear' in learned) return learned;
  return { method: learned.settings.method, labels: learned.counts.labels, multiLabel: learned.counts.multiLabel };
}
