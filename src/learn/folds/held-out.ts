import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import type { Scored } from '../../model/components/component.js';
import type { Task } from '../data/task.js';
import { assignFolds, scoredGroups } from './assign.js';

export interface Fold {
  readonly training: Uint32Array;
  readonly heldOut: Uint32Array;
  /** For each of the task's labels, whether the training rows have it. */
  readonly isLearned: readonly boolean[];
}

/** Which rows are scored by models that have not seen them. */
export interface HeldOutPlan {
  readonly folds: readonly Fold[];
  /** Whether only a sample of the rows is held out. */
  readonly isSample: boolean;
}

/** A row, as scored by a model that had not seen it. The scores cover all the task's labels. */
export interface HeldOutRow extends Scored {
  readonly row: number;
}

/** The score of a label that a fold's model does not have. It is finite, so that it can be scaled. */
export const UNLEARNED = -1e30;

/** Held-out scores are kept for every label, so both bound the sample. */
const MOST_ROWS = 60_000;
const MOST_SCORES = 10_000_000;

function tooFewGroups({ dataset: { rows } }: Task): BagwiseError {
  const problem =
    rows.filter(({ learnOnly }) => !learnOnly).length < 2
      ? 'fewer than two rows can be scored, since the others are for learning only. Label some rows that were chosen at random.'
      : rows.some(({ group }) => group !== undefined)
        ? `all the rows are in one group. Check ${option('groupColumn')}, or add other rows.`
        : `all the rows have the same text, or nearly. Check ${option('textColumn')}, or add other rows.`;
  return new BagwiseError('too-little-data', problem);
}

/** Plans `count` stratified folds that keep groups together, or one held-out sample if `count` is 1 or the data is large. */
export function planFolds(task: Task, count: number, seed: number): HeldOutPlan {
  const { dataset, labels } = task;
  const groups = scoredGroups(dataset, [...task.rows, ...task.outsideRows]);
  if (groups.length < 2) throw tooFewGroups(task);
  const scored = new Uint32Array(groups.flat()).filter((row) => !dataset.rows[row].learnOnly).sort();
  const affordable = Math.min(MOST_ROWS, MOST_SCORES / labels.length) / scored.length;
  const isSample = count === 1 || affordable < 1;
  const share = Math.min(affordable, 1 / 5);
  const shares = isSample ? [share, 1 - share] : new Array(Math.min(count, groups.length)).fill(1);
  const foldOf = assignFolds(dataset, groups, { shares, seed });
  const folds = (isSample ? [share] : shares).map((_, fold): Fold => {
    const training = task.rows.filter((row) => foldOf[row] !== fold);
    const isLearned = labels.map(() => false);
    for (const row of training) for (const label of task.truthOf(row)) isLearned[label] = true;
    return { training, heldOut: scored.filter((row) => foldOf[row] === fold), isLearned };
  });
  const usable = folds.filter(({ heldOut, isLearned }) => heldOut.length > 0 && isLearned.includes(true));
  if (usable.length === 0)
    throw new BagwiseError('too-little-data', 'too few rows have a label to hold any out. Add more rows.');
  return { folds: usable, isSample };
}
