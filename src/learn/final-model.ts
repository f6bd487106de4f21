import { type Controls, inform, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { counted, listed, percent, quoted, sized } from '../base/phrases.js';
import { option } from '../base/remedies.js';
import { linkOf } from '../model/classifier.js';
import { encodeModel } from '../model/file/model-file.js';
import type { Final, Learned, ModelData } from '../model/model-data.js';
import { type Assessment, assess, summaryOf } from './calibration/assessment.js';
import { fitPolicy } from './calibration/policy.js';
import { type Sample, validRows } from './calibration/sample.js';
import type { Task } from './data/task.js';
import type { Learner } from './learner.js';
import { REMEMBERED_OPTIONS } from './options.js';
import { changedOptions, type Recipe } from './recipe.js';
import { parentsOf } from './thresholds/many-labels.js';
import { tellOfTargets } from './thresholds/notes.js';

export interface Finishing extends Pick<Final, 'trainedOn' | 'seen'>, Pick<Sample, 'onUnmet'> {
  readonly task: Task;
  readonly recipe: Recipe;
  readonly learner: Learner;
  readonly base: Pick<ModelData, 'text' | 'reading'>;
}

interface Finished {
  readonly data: ModelData & { readonly final: Final };
  readonly sample: Sample;
  readonly assessment: Assessment;
}

/** Under `maxSize`, the digests of the training texts are kept only if they take less than this share of it. */
const MOST_SHARE_FOR_DIGESTS = 0.05;

function methodOf({ task, recipe, learner }: Finishing, rows: number): string {
  const { folds, isSample } = learner.plan;
  const how = isSample ? `on a held-out sample of ${counted(rows, 'row')}` : `by ${folds.length}-fold cross-validation`;
  const hasThreshold = task.multiLabel || (recipe.precision ?? recipe.recall) !== undefined;
  const hasBlend = folds.length === 1 && (recipe.method === 'auto' || recipe.method === 'svm');
  const fitted = ['calibration', hasBlend && 'blend', hasThreshold && 'thresholds'].filter(Boolean).join(' and ');
  const learnOnly = task.rows.filter((row) => task.dataset.rows[row].learnOnly).length;
  const unscored = learnOnly === 0 ? '' : `, without the ${counted(learnOnly, 'row')} that are for learning only`;
  return `Estimated ${how}${unscored}. Only the ${fitted} saw the rows that are scored.`;
}

function heldOutSample({ task, learner, onUnmet }: Finishing, learned: Learned, pruning: number): Sample {
  const { rows, groupOf } = task.dataset;
  const scored = learner.heldOut(pruning).map(({ row, scores, length, hasEvidence, knownShare, typicality }) => ({
    scores,
    length,
    hasEvidence,
    knownShare,
    typicality,
    source: rows[row],
    truth: task.truthOf(row),
    unjudged: task.unjudgedOf(row),
    group: groupOf[row],
  }));
  return { labels: task.labels, link: linkOf(learned, true), rows: scored, origin: 'held-out', onUnmet };
}

/** Calibrates a learner at one size, sets its thresholds, and measures it. */
function finishAt(finishing: Finishing, pruning: number): Finished {
  const { task, recipe, learner, base, trainedOn, seen } = finishing;
  const learned = learner.learned(pruning);
  const sample = heldOutSample(finishing, learned, pruning);
  if (validRows(sample).length === 0) {
    throw new BagwiseError(
      'too-little-data',
      `every row that can be scored is ${quoted(recipe.outside ?? '')}. Add rows with other labels.`,
    );
  }
  const basis = {
    ...learner.traits,
    hasOnlyTerms: learned.components.length === 1,
    parents: task.multiLabel ? parentsOf(Array.from(task.rows, (row) => task.truthOf(row))) : undefined,
  };
  const policy = fitPolicy(sample, basis, recipe);
  const assessment = assess(sample, policy, methodOf(finishing, sample.rows.length));
  const hasRoom = seen !== undefined && seen.length < MOST_SHARE_FOR_DIGESTS * (recipe.maxSize ?? Infinity);
  const final = {
    policy,
    ...summaryOf(assessment, task.labels),
    trainedOn,
    trainedWith: changedOptions(REMEMBERED_OPTIONS, recipe),
    seen: hasRoom ? seen : undefined,
  };
  return { data: { ...base, ...learned, final }, sample, assessment };
}

/** Room for the digits of the header's numbers, which are not known until the model has been assessed. */
function headroomOf({ labels, multiLabel }: Task): number {
  return 400 + (multiLabel ? 24 : 2) * labels.length;
}

/** The least pruning at which the file fits, to within a few percent. */
function pruningToFit(sizeAt: (pruning: number) => number, usual: number, maxSize: number): number {
  let [tooLarge, fits] = [usual, 4 * usual];
  for (let size = sizeAt(fits); size > maxSize; size = sizeAt(fits)) {
    if (fits > 1e9 * usual)
      throw new BagwiseError(
        'bad-option',
        `${option('maxSize')} is too small: the labels and settings alone take ${sized(size)}. Raise it.`,
      );
    [tooLarge, fits] = [fits, 4 * fits];
  }
  for (let round = 0; round < 6; round++) {
    const middle = Math.sqrt(tooLarge * fits);
    if (sizeAt(middle) > maxSize) tooLarge = middle;
    else fits = middle;
  }
  return fits;
}

/** Prunes a model until its file fits, and says what that costs. */
function shrunk(finishing: Finishing, usual: Finished, maxSize: number, controls: Controls): Finished {
  const { task, learner } = finishing;
  const usualSize = encodeModel(usual.data).length;
  if (usualSize <= maxSize) return usual;
  const sizeAt = (pruning: number): number =>
    encodeModel({ ...usual.data, ...learner.learned(pruning) }).length + headroomOf(task);
  const small = finishAt(finishing, pruningToFit(sizeAt, learner.usualPruning, maxSize));
  const [before, after] = [usual, small].map(({ assessment: { evaluation } }) =>
    percent(task.multiLabel ? evaluation.micro.f : evaluation.accuracy),
  );
  const cost = `its estimated ${task.multiLabel ? 'micro F1' : 'accuracy'} from ${before} to ${after}`;
  inform(
    controls,
    `${option('maxSize')} took the model from ${sized(usualSize)} to ${sized(encodeModel(small.data).length)}, and ${cost}.`,
  );
  return small;
}

function warnOfRareLabels({ labels, labelDocuments }: Task, controls: Controls): void {
  const single = labels.filter((_, label) => labelDocuments[label] === 1);
  if (single.length === 0) return;
  const problem = `${single.length === 1 ? 'the label' : 'the labels'} ${listed(single)} ${single.length === 1 ? 'has' : 'have'} only one row`;
  warn(
    controls,
    `${problem}. The model learns from it, but the estimate must count it as a mistake. Five or more rows a label work far better.`,
  );
}

/** A fold that holds out all of a label's rows cannot learn it, so the estimate counts them all as mistakes. */
function warnOfUndividedLabels({ task, learner, recipe }: Finishing, controls: Controls): void {
  const isLost = (label: number): boolean =>
    task.labelDocuments[label] > 1 && learner.plan.folds.some(({ isLearned }) => !isLearned[label]);
  const lost = task.labels.filter((_, label) => isLost(label));
  if (lost.length === 0) return;
  const remedy =
    recipe.groupColumn === undefined
      ? 'Add rows that differ more.'
      : `Check ${option('groupColumn')}, or add rows from other groups.`;
  warn(
    controls,
    `all rows of ${listed(lost)} fall in one fold, so the estimate must count them as mistakes. ${remedy}`,
  );
}

/** Turns a fitted learner into a final model: pruned, calibrated, with thresholds and an estimate. */
export function finish(finishing: Finishing, controls: Controls): { data: ModelData; assessment: Assessment } {
  const { task, recipe, learner } = finishing;
  warnOfRareLabels(task, controls);
  warnOfUndividedLabels(finishing, controls);
  const usual = finishAt(finishing, learner.usualPruning);
  const { data, sample, assessment } =
    recipe.maxSize === undefined ? usual : shrunk(finishing, usual, recipe.maxSize, controls);
  tellOfTargets(sample, recipe, data.final.policy, assessment, controls);
  return { data, assessment };
}
