import { sum } from '../../base/arrays.js';
import { CONTROLS, type Controls, inform, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { type Given, parseOptions, refuseUnknown } from '../../base/options.js';
import { counted, listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { checkRows } from '../../learn/data/checks.js';
import { type PairedTest, pairedTest } from '../../metrics/comparisons.js';
import { type Evaluation, evaluationOf, type LabelEvaluation } from '../../metrics/evaluation.js';
import { ratio } from '../../metrics/statistics.js';
import { Model } from '../../model/model.js';
import { columnsToKeep, costOf, type SentModel, sendModel } from '../../model/sharing.js';
import { checkKnownLabels, evaluatorOptionsOf } from '../test/evaluate.js';
import { addEvaluatorSummaries } from '../test/evaluator.js';
import { SCORING_OPTIONS } from '../test/options.js';
import { Changes, type Move } from './changes.js';
import { type ChangedRow, type ComparerSummary, compareJob, type PairedCounts } from './comparer.js';

export interface CompareOptions extends Given<typeof SCORING_OPTIONS>, Controls {}

/** Which model labels more rows rightly. With many labels a document, right means an exact match. */
export interface AccuracyComparison extends Pick<PairedTest, 'p' | 'significant'> {
  /** The rows that only the new model gets right, and only the old one. */
  readonly fixed: number;
  readonly broken: number;
  /** The new accuracy less the old, with its 95% interval. */
  readonly difference: { readonly accuracy: number; readonly low: number; readonly high: number };
}

/** A share of the labelled rows under each model, and the test of the new one less the old. */
interface PairedShare extends PairedTest {
  readonly old: number;
  readonly new: number;
}

type LabelRates = Pick<LabelEvaluation, 'precision' | 'recall' | 'f'>;

interface LabelComparison {
  readonly label: string;
  readonly support: number;
  /** Of the rows that truly have the label, those that get it from the new model alone, and from the old one alone. */
  readonly fixed: number;
  readonly broken: number;
  readonly old: LabelRates;
  readonly new: LabelRates;
}

/** What only rows with labels can show. */
interface LabelledComparison extends AccuracyComparison {
  readonly old: Evaluation;
  readonly new: Evaluation;
  readonly labels: readonly LabelComparison[];
  /** Without the rows that either model is known to have been trained on. */
  readonly unseen: AccuracyComparison & { readonly documents: number };
}

/** Two models on the same rows. The optional fields are there when some rows have labels. */
export interface ModelComparison extends Partial<LabelledComparison> {
  readonly documents: number;
  /** The rows whose label differs, whether or not a model would withhold it. */
  readonly changed: number;
  readonly moves: readonly Move[];
  /** The same for the answers that pass each model's thresholds. A withheld answer is neither right nor wrong. */
  readonly answered: { readonly changed: number; readonly right?: PairedShare; readonly wrong?: PairedShare };
}

function pairsIn(parts: readonly ComparerSummary[], name: keyof ComparerSummary['pairs']): PairedCounts {
  const total = (key: keyof PairedCounts): number => sum(parts.map(({ pairs }) => pairs[name][key]));
  return { documents: total('documents'), onlyOld: total('onlyOld'), onlyNew: total('onlyNew'), both: total('both') };
}

function accuracyComparison({ documents, onlyOld, onlyNew }: PairedCounts): AccuracyComparison {
  const { difference, low, high, p, significant } = pairedTest(onlyNew, onlyOld, documents);
  return { fixed: onlyNew, broken: onlyOld, difference: { accuracy: difference, low, high }, p, significant };
}

function pairedShare({ documents, onlyOld, onlyNew, both }: PairedCounts): PairedShare {
  const shares = { old: ratio(both + onlyOld, documents), new: ratio(both + onlyNew, documents) };
  return { ...shares, ...pairedTest(onlyNew, onlyOld, documents) };
}

function labelComparisons(old: Evaluation, next: Evaluation, changes: Changes): LabelComparison[] {
  const ratesOf = ({ precision, recall, f }: LabelRates): LabelRates => ({ precision, recall, f });
  const [before, after] = [old, next].map(({ labels }) => labels.filter(({ support }) => support > 0));
  return before.map(({ label, support }, at) => ({
    label,
    support,
    ...changes.of(label),
    old: ratesOf(before[at]),
    new: ratesOf(after[at]),
  }));
}

function checkModels(old: Model, next: Model, controls: Controls): void {
  if (!(old instanceof Model && next instanceof Model)) {
    throw new BagwiseError('bad-option', 'compare takes two models, then examples.');
  }
  if (old.multiLabel !== next.multiLabel) {
    const problem =
      'one model gives a text exactly one label, and the other any number, so their answers do not compare.';
    throw new BagwiseError('mismatch', `${problem} Train both with ${option('multiLabel')}.`);
  }
  const [before, after] = [old, next].map(({ labels }) => new Set(labels));
  const [lost, added] = [old.labels.filter((one) => !after.has(one)), next.labels.filter((one) => !before.has(one))];
  if (lost.length > 0)
    warn(controls, `the new model lacks ${counted(lost.length, 'label')} of the old: ${listed(lost)}.`);
  if (added.length > 0) inform(controls, `the new model adds ${counted(added.length, 'label')}: ${listed(added)}.`);
}

/** `compare`, with examples of the changes. `onChanged` receives all changed rows, in the order of the input. */
export async function compareInDetail(
  [old, next]: readonly Model[],
  examples: Examples,
  options: CompareOptions,
  onChanged?: (rows: readonly ChangedRow[]) => void | Promise<void>,
): Promise<{ comparison: ModelComparison; examples: ChangedRow[] }> {
  refuseUnknown(options, SCORING_OPTIONS, CONTROLS);
  const { beta } = parseOptions(SCORING_OPTIONS, options);
  checkModels(old, next, options);
  const [ofOld, ofNew] = [old, next].map((model) => evaluatorOptionsOf(model, options));
  const labels = ofOld.labels && ofNew.labels && [...ofOld.labels, ...ofNew.labels];
  const setup = {
    scoring: { labels, outside: ofNew.outside ?? ofOld.outside },
    // Only a worker asks for the bytes.
    get models(): [SentModel, SentModel] {
      return [sendModel(old), sendModel(next)];
    },
  };
  const changes = new Changes();
  const { onNote, onProgress, signal } = options;
  const parts = await toSource(examples, options).scan(compareJob([old, next]), setup, {
    ...{ onNote, onProgress, signal },
    ...{ labels: 'optional', fields: old.usesFields || next.usesFields, columns: next.columns },
    ...{ keep: [...new Set([old, next].flatMap(columnsToKeep))], cost: costOf(next) ?? costOf(old) },
    onOutput(rows) {
      for (const row of rows) changes.add(row);
      return onChanged?.(rows);
    },
  });

  const documents = sum(parts.map((part) => part.documents));
  const summaries = [parts.map((part) => part.old), parts.map((part) => part.new)].map(addEvaluatorSummaries);
  const { dropped, unlabelled } = summaries[0];
  checkRows(documents + dropped, 0, options);
  if (documents === 0)
    throw new BagwiseError('mismatch', `no row has any of ${option('labels')}: ${listed(labels ?? [])}.`);
  if (dropped > 0) inform(options, `left out ${counted(dropped, 'row')} outside ${option('labels')}.`);
  const answered = { changed: sum(parts.map((part) => part.changedAnswers)) };
  const moved = { documents, changed: changes.documents, moves: changes.moves(), answered };
  if (unlabelled === documents) return { comparison: moved, examples: changes.examples() };

  if (unlabelled > 0) inform(options, `${counted(unlabelled, 'row')} without a label count only as changed or not.`);
  const [before, after] = summaries.map(({ tally }) => evaluationOf(tally, beta));
  checkKnownLabels(after, [...new Set([...old.labels, ...next.labels])], options);
  const unseen = pairsIn(parts, 'unseen');
  const comparison = {
    ...moved,
    old: before,
    new: after,
    ...accuracyComparison(pairsIn(parts, 'all')),
    labels: labelComparisons(before, after, changes),
    unseen: { documents: unseen.documents, ...accuracyComparison(unseen) },
    answered: {
      ...answered,
      right: pairedShare(pairsIn(parts, 'answeredRight')),
      wrong: pairedShare(pairsIn(parts, 'answeredWrong')),
    },
  };
  return { comparison, examples: changes.examples() };
}

/**
 * Puts the same examples to two models, and says what changed. Where the examples have labels, it also says whether
 * the difference is more than noise.
 *
 * @example
 * const { fixed, broken, difference, significant } = await compare(served, retrained, read('test.csv'));
 */
export async function compare(
  old: Model,
  next: Model,
  examples: Examples,
  options: CompareOptions = {},
): Promise<ModelComparison> {
  return (await compareInDetail([old, next], examples, options)).comparison;
}
