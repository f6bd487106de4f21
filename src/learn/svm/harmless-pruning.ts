import { argmax } from '../../base/arrays.js';
import { sigmoid } from '../../weights/probabilities.js';
import { type Fold, type HeldOutRow, UNLEARNED } from '../folds/held-out.js';
import { NEGLIGIBLE } from './importance.js';

/** The default pruning may change this share of best labels. It is below the promised 0.2%, since it is an estimate. */
const MOST_CHANGED = 0.001;
const PROBED_ROWS = 1000;
const PROBED_SCORES = 300_000;
const HARDEST_PRUNING = 256 * NEGLIGIBLE;
/** Leads within about this many units of log odds of zero count as partly changed. */
const BLUR = 0.25;

function leadOf(best: number, scores: Float64Array): number {
  let rival = UNLEARNED;
  for (let label = 0; label < scores.length; label++) if (label !== best) rival = Math.max(rival, scores[label]);
  return scores[best] - rival;
}

/**
 * The share of rows whose best label differs between two scorings. A sample holds only a few such rows, so they are
 * counted smoothly: as the chance of a change if each row's lead were blurred a little.
 */
function changedShare(before: readonly HeldOutRow[], after: readonly HeldOutRow[]): number {
  let changed = 0;
  for (const [at, { scores }] of before.entries()) {
    const best = argmax(scores);
    changed += Math.abs(sigmoid(leadOf(best, scores) / BLUR) - sigmoid(leadOf(best, after[at].scores) / BLUR));
  }
  return changed / before.length;
}

/** The hardest pruning that leaves a fold's answers as they are, by bisection on a logarithmic scale. */
export function harmlessPruning(fold: Fold, score: (pruning: number, probe: Fold) => HeldOutRow[]): number {
  const stride = Math.ceil(fold.heldOut.length / Math.min(PROBED_ROWS, PROBED_SCORES / fold.isLearned.length));
  const probe = { ...fold, heldOut: fold.heldOut.filter((_, at) => at % stride === 0) };
  const unpruned = score(NEGLIGIBLE / 100, probe);
  let [harmless, harmful] = [NEGLIGIBLE, HARDEST_PRUNING];
  for (let round = 0; round < 4; round++) {
    const pruning = Math.sqrt(harmless * harmful);
    if (changedShare(unpruned, score(pruning, probe)) < MOST_CHANGED) harmless = pruning;
    else harmful = pruning;
  }
  return harmless;
}
