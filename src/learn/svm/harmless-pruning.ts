import type { Linear } from '../../weights/linear.js';
import type { Fold } from '../folds/held-out.js';
import { changedShare, scoreFold } from './fold-scores.js';
import type { Features } from './frequencies.js';
import { NEGLIGIBLE } from './importance.js';
import { prune } from './pruning.js';

/** The default pruning may change this share of best labels. It is below the promised 0.2%, since it is an estimate. */
const MOST_CHANGED = 0.001;
const PROBED_ROWS = 1000;
const PROBED_SCORES = 300_000;
const HARDEST_PRUNING = 256 * NEGLIGIBLE;

/** The hardest pruning that leaves a fold's answers as they are, by bisection on a logarithmic scale. */
export function harmlessPruning(linear: Linear, fold: Fold, { corpus, text }: Features): number {
  const stride = Math.ceil(fold.heldOut.length / Math.min(PROBED_ROWS, PROBED_SCORES / fold.isLearned.length));
  const probe = { ...fold, heldOut: fold.heldOut.filter((_, at) => at % stride === 0) };
  const before = scoreFold(linear, probe, corpus, text);
  let [harmless, harmful] = [NEGLIGIBLE, HARDEST_PRUNING];
  for (let round = 0; round < 4; round++) {
    const pruning = Math.sqrt(harmless * harmful);
    const changed = changedShare(before, scoreFold(prune(linear, pruning), probe, corpus, text));
    if (changed < MOST_CHANGED) harmless = pruning;
    else harmful = pruning;
  }
  return harmless;
}
