import { type Controls, inform, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { counted, listed, percent, sized } from '../base/phrases.js';
import { option } from '../base/remedies.js';
import { type Evaluation, evaluationOf } from '../metrics/evaluation.js';
import { Tally, type TallyData } from '../metrics/tally.js';
import { linkOf } from '../model/classifier.js';
import { Decider } from '../model/decision.js';
import { encodeModel } from '../model/file/model-file.js';
import type { Estimate, Learned, ModelData, TrainingSize } from '../model/model-data.js';
import type { DecisionPolicy } from '../model/policy.js';
import type { Prediction } from '../model/prediction.js';
import { calibrate } from './calibration/calibration.js';
import { policyOf } from './calibration/policy.js';
import type { LabelledRow } from './data/dataset.js';
import type { Task } from './data/task.js';
import type { Learner } from './learner.js';
import type { Recipe } from './recipe.js';

/** A training row, answered by a model that had not seen it. */
export interface Outcome {
  readonly row: LabelledRow;
  /** With the best label as its `top`. */
  readonly prediction: Prediction;
}

/** What training measured of a final model. */
export interface Assessment {
  readonly outcomes: readonly Outcome[];
  readonly tally: TallyData;
  readonly evaluation: Evaluation;
  /** How it was measured, in a sentence or two. */
  readonly method: string;
}

export interface Finishing {
  readonly task: Task;
  readonly recipe: Recipe;
  readonly learner: Learner;
  readonly base: Pick<ModelData, 'text' | 'reading'>;
  readonly trainedOn: TrainingSize;
}

function estimateOf({ documents, accuracy, interval, majorityBaseline, micro, macro, answered }: Evaluation): Estimate {
  return { documents, accuracy, interval, majorityBaseline, micro: { f: micro.f }, macro: { f: macro.f }, answered };
}

function methodOf({ task, recipe, learner }: Finishing, rows: number): string {
  const { folds, isSample } = learner.plan;
  const how = isSample ? `on a held-out sample of ${counted(rows, 'row')}` : `by ${folds.length}-fold cross-validation`;
  const hasThreshold = task.multiLabel || recipe.precision !== undefined;
  const hasBlend = folds.length === 1 && (recipe.method === 'auto' || recipe.method === 'svm');
  const fitted = ['calibration', hasBlend && 'blend', hasThreshold && 'threshold'].filter(Boolean).join(' and ');
  return `Estimated ${how}. Only the ${fitted} saw the rows that are scored.`;
}

/** Calibrates a learner at one size, sets its thresholds, and measures it. */
function assess(
  finishing: Finishing,
  learned: Learned,
  pruning: number,
  controls: Controls,
): Assessment & { policy: DecisionPolicy } {
  const { task, recipe, learner } = finishing;
  const heldOut = learner.heldOut(pruning);
  const link = linkOf(learned, true);
  const calibration = calibrate(task, heldOut, learner.lengthPowers);
  const policy = policyOf(task, heldOut, { link, calibration, precision: recipe.precision }, controls);
  const decider = new Decider(task.labels, link, policy);
  const outcomes = heldOut.map((scored) => ({
    row: task.dataset.rows[scored.row],
    prediction: decider.decide(scored, { top: 1 }),
  }));
  const counter = new Tally();
  for (const { row, prediction } of outcomes) counter.add(row.labels, prediction);
  const tally = counter.toJSON();
  return { policy, outcomes, tally, evaluation: evaluationOf(tally), method: methodOf(finishing, outcomes.length) };
}

/** Room for the digits of the header's numbers, which are not known until the model has been assessed. */
function headroomOf({ labels, multiLabel }: Task): number {
  return 300 + (multiLabel ? 24 * labels.length : 0);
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

function warnOfRareLabels({ labels, labelDocuments }: Task, controls: Controls): void {
  const single = labels.filter((_, label) => labelDocuments[label] === 1);
  if (single.length === 0) return;
  const problem = `${single.length === 1 ? 'the label' : 'the labels'} ${listed(single)} ${single.length === 1 ? 'has' : 'have'} only one row`;
  warn(
    controls,
    `${problem}. The model learns from it, but the estimate must count it as a mistake. Five or more rows a label work far better.`,
  );
}

/** Turns a fitted learner into a final model: pruned, calibrated, with thresholds and an estimate. */
export function finish(finishing: Finishing, controls: Controls): { data: ModelData; assessment: Assessment } {
  const { task, recipe, learner, base, trainedOn } = finishing;
  const { maxSize } = recipe;
  warnOfRareLabels(task, controls);
  function finishAt(pruning: number, told: Controls): { data: ModelData; assessment: Assessment } {
    const learned = learner.learned(pruning);
    const { policy, ...assessment } = assess(finishing, learned, pruning, told);
    return {
      data: { ...base, ...learned, final: { policy, estimate: estimateOf(assessment.evaluation), trainedOn } },
      assessment,
    };
  }
  if (maxSize === undefined) return finishAt(learner.usualPruning, controls);

  const usual = finishAt(learner.usualPruning, {});
  const usualSize = encodeModel(usual.data).length;
  if (usualSize <= maxSize) return recipe.precision === undefined ? usual : finishAt(learner.usualPruning, controls);
  const sizeAt = (pruning: number): number =>
    encodeModel({ ...usual.data, ...learner.learned(pruning) }).length + headroomOf(task);
  const small = finishAt(pruningToFit(sizeAt, learner.usualPruning, maxSize), controls);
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
