import { BagwiseError } from '../base/errors.js';
import { counted, listed } from '../base/phrases.js';
import { respellings, speltAs } from '../base/relabelling/spellings.js';
import { option } from '../base/remedies.js';
import { combine, keepLabels, renameLabels, withoutZeros } from '../counts/arithmetic.js';
import { findImpossible } from '../counts/consistency.js';
import type { Counts } from '../counts/counts.js';
import { type RowDigests, subtractDigests } from '../counts/row-digests.js';
import { CountsComponent, learnedFromCounts } from './components/counts.js';
import { finalModelError } from './model.js';
import type { ModelData } from './model-data.js';

/** The counts and settings of an open model. */
export function openPart(data: ModelData): CountsComponent {
  const [terms] = data.components;
  if (data.final === undefined && terms instanceof CountsComponent) return terms;
  throw finalModelError(data);
}

/**
 * The labels that an update counts a row under, or `undefined` to pass it over. The task is fixed at training, so a
 * model with one label a document refuses a row with more.
 */
export function labelsToCount(
  labels: readonly string[] | undefined,
  multiLabel: boolean,
  unjudged?: readonly string[],
): readonly string[] | undefined {
  if (unjudged !== undefined) {
    const problem = `this row is not judged for ${listed(unjudged)}, which a count model would take as a no.`;
    throw new BagwiseError('bad-input', `${problem} Fill it in, or use ${option('method', 'auto')}.`);
  }
  if (multiLabel || labels === undefined || labels.length === 1) return labels;
  if (labels.length === 0) return undefined;
  const remedy = `Keep one, or train again with ${option('multiLabel')}.`;
  throw new BagwiseError(
    'mismatch',
    `this row has the labels ${listed(labels)}, but the model gives one label a document. ${remedy}`,
  );
}

const UNLEARN_REMEDY = 'Unlearn only rows that it learned, once each, with the text and label that they had then.';

/** The digests that are left once `taken` are unlearned. It refuses rows that are not among those `learned`. */
function digestsWithout(learned: RowDigests, taken: RowDigests): RowDigests {
  for (const [key, { length }] of subtractDigests(taken, learned)) {
    const rows = `${counted(length, 'row')} labelled ${listed(JSON.parse(key)) || 'with nothing'}`;
    throw new BagwiseError('mismatch', `the model did not learn all of this: it lacks ${rows}. ${UNLEARN_REMEDY}`);
  }
  return subtractDigests(learned, taken);
}

/** The model that training would give with `change` added to its data or, with `sign` -1, taken from it. */
export function updated(data: ModelData, change: Counts, sign: 1 | -1): ModelData {
  const { counts, settings } = openPart(data);
  const { columns, labels } = data.reading;
  const spelt = columns.exactLabels
    ? change
    : renameLabels(change, respellings(change.labels, change.labelDocuments, counts.labels));
  const chosen = labels && new Set(columns.exactLabels ? labels : speltAs(spelt.labels, labels));
  const kept = keepLabels({ ...spelt, multiLabel: counts.multiLabel }, (label) => chosen?.has(label) ?? true);
  const result = combine(counts, kept, sign);
  if (sign === 1) return { ...data, ...learnedFromCounts(result, settings) };
  const impossible = findImpossible(result);
  if (impossible !== undefined) {
    throw new BagwiseError(
      'mismatch',
      `the model did not learn all of this: unlearning it would make ${impossible} impossible. ${UNLEARN_REMEDY}`,
    );
  }
  const digests = counts.digests && kept.digests && digestsWithout(counts.digests, kept.digests);
  const remaining = { ...withoutZeros(result), digests };
  if (remaining.labels.length === 0) {
    throw new BagwiseError(
      'too-little-data',
      'unlearning this would leave the model with no label. Train a new model instead.',
    );
  }
  return { ...data, ...learnedFromCounts(remaining, settings) };
}

/** The settings that two models must share to be merged, by their options' names. Column options are not among them. */
function mergeSettings(data: ModelData): Record<string, unknown> {
  return { ...openPart(data).settings, ...data.text, multiLabel: data.multiLabel, labels: data.reading.labels };
}

function shown(value: unknown): string {
  const text = value === undefined ? 'not given' : JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

export function merged(data: ModelData, other: ModelData): ModelData {
  const [ours, theirs] = [mergeSettings(data), mergeSettings(other)];
  const differences = Object.keys({ ...ours, ...theirs })
    .filter((name) => JSON.stringify(ours[name]) !== JSON.stringify(theirs[name]))
    .map((name) => `${option(name)} (${shown(ours[name])} against ${shown(theirs[name])})`);
  if (differences.length > 0) {
    throw new BagwiseError(
      'mismatch',
      `the models differ in ${differences.join(' and ')}. Train them with the same flags.`,
    );
  }
  return updated(data, openPart(other).counts, 1);
}
