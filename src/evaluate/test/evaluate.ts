import { sum } from '../../base/arrays.js';
import { CONTROLS, type Controls, inform, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { parseOptions, refuseUnknown } from '../../base/options.js';
import { counted, listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { checkRows } from '../../learn/data/checks.js';
import type { Evaluation } from '../../metrics/evaluation.js';
import { Model } from '../../model/model.js';
import { type EvaluatorSummary, evaluateJob } from './evaluator.js';
import { type DetailOptions, type Findings, findingsOf } from './findings.js';
import { EVALUATE_OPTIONS, type EvaluateOptions } from './options.js';

/** Lists the true labels that training never saw, and refuses data that has no others. */
export function checkKnownLabels({ labels }: Evaluation, known: readonly string[], controls: Controls): void {
  const knownSet = new Set(known);
  const present = labels.filter(({ support }) => support > 0);
  const lacking = present.filter(({ label }) => !knownSet.has(label));
  if (lacking.length === 0) return;
  const names = listed(lacking.map(({ label }) => label));
  if (lacking.length === present.length) {
    const sides = `The data has ${names}; the model has ${listed(known)}.`;
    throw new BagwiseError(
      'mismatch',
      `the model has none of the data's labels. ${sides} Check ${option('labelColumn')}.`,
    );
  }
  const misses = counted(sum(lacking.map(({ support }) => support)), 'sure miss', 'sure misses');
  warn(
    controls,
    `the model lacks ${counted(lacking.length, 'label')} of the data (${misses}): ${names}. ${option('labels')} can leave them out.`,
  );
}

function isTrainingData(
  model: Model,
  { labels }: Evaluation,
  parts: readonly EvaluatorSummary[],
  chosen?: readonly string[],
): boolean {
  const { labelDocuments, labelTokens } = model.trainedOn;
  const supportOf = new Map(labels.map(({ label, support }) => [label, support]));
  const isEqual = (label: string, at: number): boolean =>
    supportOf.get(label) === labelDocuments[at] && sum(parts.map((part) => part.labelTokens[at])) === labelTokens[at];
  return model.labels.every((label, at) => isEqual(label, at) || chosen?.includes(label) === false);
}

/** The findings of an exam whose parts ran on threads or on a cluster. It says what the user should know of them. */
export function concludeEvaluation(
  model: Model,
  parts: readonly EvaluatorSummary[],
  options: EvaluateOptions,
): Findings {
  const { labels: given, beta } = parseOptions(EVALUATE_OPTIONS, options);
  const chosen = given ?? model.chosenLabels;
  const findings = findingsOf(parts, beta);
  const { evaluation } = findings;
  const dropped = sum(parts.map((part) => part.dropped));
  checkRows(evaluation.documents + dropped, sum(parts.map((part) => part.unlabelled)), options);
  if (chosen !== undefined) {
    const origin = given === undefined ? `the ${option('labels')} that the model was trained with` : option('labels');
    const present = new Set(evaluation.labels.filter(({ support }) => support > 0).map(({ label }) => label));
    if (present.size === 0) throw new BagwiseError('mismatch', `no row has any of ${origin}: ${listed(chosen)}.`);
    const absent = given?.filter((label) => !present.has(label)) ?? [];
    if (absent.length > 0) warn(options, `${option('labels')} names ${listed(absent)}, which the data lacks.`);
    if (dropped > 0) inform(options, `left out ${counted(dropped, 'row')} outside ${origin}.`);
  }
  checkKnownLabels(evaluation, model.labels, options);
  if (findings.tally.multiLabel && !model.multiLabel) {
    warn(options, 'some rows have several labels or none, but the model gives exactly one. They are scored as sets.');
  }
  if (isTrainingData(model, evaluation, parts, chosen)) {
    warn(
      options,
      'this is the data that the model was trained on, so the figures flatter it. Test on other rows, or use `bagwise cv`.',
    );
  }
  return findings;
}

/** `evaluate`, with what lies behind the evaluation. */
export async function evaluateInDetail(
  model: Model,
  examples: Examples,
  options: EvaluateOptions,
  details: DetailOptions = {},
): Promise<Findings> {
  if (!(model instanceof Model)) throw new BagwiseError('bad-option', 'evaluate takes a model, then examples.');
  refuseUnknown(options, EVALUATE_OPTIONS, CONTROLS);
  const setup = {
    ...details,
    labels: parseOptions(EVALUATE_OPTIONS, options).labels ?? model.chosenLabels,
    // Only a worker asks for the bytes, so a small input never pays for encoding a large model.
    get model(): Uint8Array {
      return model.toBytes();
    },
  };
  const { onNote, onProgress, signal } = options;
  const needs = { labels: true, fields: model.usesFields, columns: model.columns };
  const parts = await toSource(examples).scan(evaluateJob(model), setup, { onNote, onProgress, signal, ...needs });
  return concludeEvaluation(model, parts, options);
}

/**
 * Measures a model on labelled examples that it was not trained on.
 *
 * @example
 * const { accuracy, interval, majorityBaseline } = await evaluate(model, read('test.csv'));
 */
export async function evaluate(model: Model, examples: Examples, options: EvaluateOptions = {}): Promise<Evaluation> {
  return (await evaluateInDetail(model, examples, options)).evaluation;
}
