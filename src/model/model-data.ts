import type { ColumnChoices } from '../base/source.js';
import { COUNT_METHODS } from '../counts/options.js';
import type { TextSettings } from '../text/options.js';
import type { Component } from './components/component.js';
import type { TermsComponent } from './components/terms.js';
import type { DecisionPolicy } from './policy.js';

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

/** How much of each label a model was trained on, in the order of its labels. */
export interface TrainingSize {
  readonly documents: number;
  readonly labelDocuments: readonly number[];
  readonly labelTokens: readonly number[];
}

/** How many of the rows behind the estimate got each kind of answer. `drift` compares later traffic with this. */
export interface ExpectedAnswers {
  readonly documents: number;
  readonly answered: number;
  /** Those with a familiarity below `UNFAMILIAR`. */
  readonly unfamiliar: number;
  /** In the order of the model's labels. */
  readonly labels: readonly number[];
}

/** The familiarity below which a text counts as unfamiliar, unless an option says otherwise. */
export const UNFAMILIAR = 0.05;

/** What only a final model has. */
export interface Final {
  readonly policy: DecisionPolicy;
  /** A model that has seen no labelled row has none, and is not calibrated. */
  readonly estimate?: Estimate;
  readonly trainedOn: TrainingSize;
  /** The training options that no other part holds, such as its targets, so that it can be trained again alike. */
  readonly trainedWith?: Readonly<Record<string, unknown>>;
  /** Whether `calibrate` fitted the policy and the estimate on a sample, in place of the training rows. */
  readonly hasSample?: boolean;
  readonly expected?: ExpectedAnswers;
  /** A 32-bit digest of each training text, in ascending order. */
  readonly seen?: Uint8Array;
}

/** What a model remembers of how its data was read. */
export interface ReadingMemory {
  readonly columns: ColumnChoices;
  /** The labels that training was limited to. */
  readonly labels?: readonly string[];
}

/** What a method has learned. */
export interface Learned {
  readonly method: Method;
  /** In code point order. */
  readonly labels: readonly string[];
  readonly multiLabel: boolean;
  /** Their scores are added up. */
  readonly components: readonly [TermsComponent, ...Component[]];
}

/** All of a model: what its file holds. */
export interface ModelData extends Learned {
  readonly text: TextSettings;
  readonly reading: ReadingMemory;
  readonly final?: Final;
}
