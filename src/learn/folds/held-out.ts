import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import type { Scored } from '../../model/components/component.js';
import type { Task } from '../data/task.js';
import { assignFolds, groupsOf } from './assign.js';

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

/** Plans `count` stratified folds that keep copies together, or one held-out sample if `count` is 1 or the data is large. */
export function planFolds(task: Task, count: number, seed: number): HeldOutPlan {
  const examples = task.examples();
  const groups = groupsOf(examples);
  if (groups.length < 2) {
    throw new BagwiseError(
      'too-little-data',
      `all the rows have the same text. Check ${option('textColumn')}, or add other rows.`,
    );
  }
  const affordable = Math.min(MOST_ROWS, MOST_SCORES / task.labels.length) / examples.length;
  const isSample = count === 1 || affordable < 1;
  const share = Math.min(affordable, 1 / 5);
  const shares = isSample ? [share, 1 - share] : new Array(Math.min(count, groups.length)).fill(1);
  const foldOf = assignFolds(examples, { shares, seed, groups });
  const folds = (isSample ? [share] : shares).map((_, fold): Fold => {
    const training = task.rows.filter((_, at) => foldOf[at] !== fold);
    const isLearned = task.labels.map(() => false);
    for (const row of training) for (const label of task.truthOf(row)) isLearned[label] = true;
    return { training, heldOut: task.rows.filter((_, at) => foldOf[at] === fold), isLearned };
  });
  const usable = folds.filter(({ heldOut, isLearned }) => heldOut.length > 0 && isLearned.includes(true));
  if (usable.length === 0)
    throw new BagwiseError(
      'too-little-data',
      'no label has two rows with different texts. Add more rows of each label.',
    );
  return { folds: usable, isSample };
}
