import { sum } from '../../base/arrays.js';
import { CONTROLS, type Controls, inform, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { labelsIn } from '../../base/kinds.js';
import { parseOptions, refuseUnknown } from '../../base/options.js';
import { counted, listed } from '../../base/phrases.js';
import { speltAs } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource, withLabelRules } from '../../base/source.js';
import { checkRows } from '../../learn/data/checks.js';
import { type Evaluation, rowsIn, type TestResult } from '../../metrics/evaluation.js';
import { Model } from '../../model/model.js';
import { knowsItsRows } from '../../model/seen.js';
import { columnsToKeep, costOf, type SentModel, sendModel } from '../../model/sharing.js';
import { checkSlices } from '../slices.js';
import { addEvaluatorSummaries, type EvaluatorOptions, type EvaluatorSummary, evaluateJob } from './evaluator.js';
import { type DetailOptions, type Findings, findingsOf } from './findings.js';
import { EVALUATE_OPTIONS, type EvaluateOptions, THRESHOLD_OPTIONS } from './options.js';

/** Lists the true labels that training never saw, and refuses data that has no others. */
export function checkKnownLabels({ labels }: Evaluation, known: readonly string[], controls: Controls): void {
  const knownSet = new Set(known);
  const present = labels.filter(({ support }) => support > 0);
  const lacking = present.filter(({ label }) => !knownSet.has(label));
  if (lacking.length === 0) return;
  const names = listed(lacking.map(({ label }) => label));
  const outside = lacking.length === 1 ? option('outside', lacking[0].label) : option('outside');
  if (lacking.length === present.length) {
    const problem = `the model has none of the data's labels. The data has ${names}; the model has ${listed(known)}.`;
    const remedy = `If these rows fit no label, pass ${outside}. Otherwise check ${option('labelColumn')}.`;
    throw new BagwiseError('mismatch', `${problem} ${remedy}`);
  }
  const misses = counted(sum(lacking.map(({ support }) => support)), 'mistake');
  const problem = `the model lacks ${counted(lacking.length, 'label')} of the data, which makes ${misses}: ${names}.`;
  const remedy = `If such rows fit no label, pass ${outside}. To leave them out, name the others in ${option('labels')}.`;
  warn(controls, `${problem} ${remedy}`);
}

/** A model that keeps no digests of its rows can still recognise the whole of its training data, by its size. */
function hasSizeOfTraining(
  model: Model,
  { labels }: Evaluation,
  tokens: readonly number[],
  chosen?: readonly string[],
): boolean {
  const { labelDocuments, labelTokens } = model.trainedOn;
  const supportOf = new Map(labels.map(({ label, support }) => [label, support]));
  const isEqual = (label: string, at: number): boolean =>
    supportOf.get(label) === labelDocuments[at] && tokens[at] === labelTokens[at];
  return model.labels.every((label, at) => isEqual(label, at) || chosen?.includes(label) === false);
}

function checkChosenLabels(
  evaluation: Evaluation,
  dropped: number,
  chosen: readonly string[],
  options: EvaluateOptions,
): void {
  const isGiven = options.labels !== undefined;
  const origin = isGiven ? option('labels') : `the ${option('labels')} that the model was trained with`;
  const present = new Set(evaluation.labels.filter(({ support }) => support > 0).map(({ label }) => label));
  if (present.size === 0 && evaluation.outside === undefined) {
    const remedy = `If these rows fit no label, name theirs with ${option('outside')}.`;
    throw new BagwiseError('mismatch', `no row has any of ${origin}: ${listed(chosen)}. ${remedy}`);
  }
  const absent = isGiven ? chosen.filter((label) => !present.has(label)) : [];
  if (absent.length > 0) warn(options, `${option('labels')} names ${listed(absent)}, which the data lacks.`);
  if (dropped > 0) inform(options, `left out ${counted(dropped, 'row')} outside ${origin}.`);
}

/** The options of `evaluate` as an evaluator takes them, with the model's defaults. */
export function evaluatorOptionsOf(model: Model, options: { readonly labels?: unknown }): EvaluatorOptions {
  const { outside, by } = parseOptions(EVALUATE_OPTIONS, options);
  const labels = labelsIn(options.labels, model.labels) ?? model.chosenLabels;
  return {
    labels: labels && speltAs(model.labels, labels),
    outside: outside ?? model.data.final?.policy.outside,
    by,
    thresholds: parseOptions(THRESHOLD_OPTIONS, options),
  };
}

/** The findings of an evaluation whose parts ran on threads or on a cluster. It says what the user should know of them. */
export function concludeEvaluation(
  model: Model,
  parts: readonly EvaluatorSummary[],
  options: EvaluateOptions,
): Findings {
  const { labels: chosen, outside, by } = evaluatorOptionsOf(model, options);
  const { dropped, unlabelled, labelTokens, ...result } = addEvaluatorSummaries(parts);
  const unseenTally = result.unseen ?? (knowsItsRows(model) ? result.tally : undefined);
  const findings = findingsOf([{ ...result, unseen: unseenTally }], parseOptions(EVALUATE_OPTIONS, options).beta);
  const { evaluation } = findings;
  checkRows(rowsIn(evaluation) + dropped, unlabelled, options);
  if (chosen !== undefined) checkChosenLabels(evaluation, dropped, chosen, options);
  checkKnownLabels(evaluation, model.labels, options);
  checkSlices(evaluation.by, by);
  if (options.outside !== undefined && evaluation.outside === undefined) {
    warn(options, `no row has the label of ${option('outside', outside)}.`);
  }
  if (findings.tally.multiLabel && !model.multiLabel) {
    warn(options, 'some rows have several labels or none, but the model gives exactly one. They are scored as sets.');
  }
  const { unseen } = evaluation;
  if (unseen ? rowsIn(unseen) === 0 : hasSizeOfTraining(model, evaluation, labelTokens, chosen)) {
    const remedy = 'Test on other rows, or use `bagwise cv`.';
    warn(options, `this is the data that the model was trained on, so this is training accuracy. ${remedy}`);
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
    ...evaluatorOptionsOf(model, options),
    // Only a worker asks for the bytes, so a small input never pays for encoding a large model.
    get model(): SentModel {
      return sendModel(model);
    },
  };
  const { onNote, onProgress, signal } = options;
  const needs = {
    labels: true,
    fields: model.usesFields,
    columns: { ...model.columns, knownLabels: model.labels.concat(setup.outside ?? []) },
    keep: [...columnsToKeep(model), ...(setup.by ? [setup.by] : [])],
    cost: costOf(model),
  };
  const source = withLabelRules(toSource(examples, options), parseOptions(EVALUATE_OPTIONS, options));
  const parts = await source.scan(evaluateJob(model), setup, { onNote, onProgress, signal, ...needs });
  return concludeEvaluation(model, parts, options);
}

/**
 * Measures a model on labelled examples that it was not trained on.
 *
 * @example
 * const { accuracy, interval, majorityBaseline } = await evaluate(model, read('test.csv'));
 */
export async function evaluate(model: Model, examples: Examples, options: EvaluateOptions = {}): Promise<TestResult> {
  return (await evaluateInDetail(model, examples, options)).evaluation;
}
