import type { Learned } from '../model/model-data.js';
import type { ScoreTraits } from './calibration/calibration.js';
import type { HeldOutPlan, HeldOutRow } from './folds/held-out.js';

/** A method that has been fitted to a task and to its folds, and can now be cut to any size. */
export interface Learner {
  readonly plan: HeldOutPlan;
  readonly traits: ScoreTraits;
  /** How hard it prunes when no size is asked for. */
  readonly usualPruning: number;
  /** The model of all rows. A greater `pruning` gives a smaller one. */
  learned(pruning: number): Learned;
  /** The held-out rows, scored by their folds' models, pruned alike. */
  heldOut(pruning: number): HeldOutRow[];
}
