import { argmax } from '../../base/arrays.js';
import { narrowed } from '../../model/decision.js';
import { type Calibration, UNCALIBRATED } from '../../model/policy.js';
import type { Task } from '../data/task.js';
import { type HeldOutRow, UNLEARNED } from '../folds/held-out.js';
import { CandidateList } from './candidates.js';
import { fitLogistic } from './logistic.js';

const GAP_POWERS = [1, 0.85, 0.7, 0.55];
/** The log loss, over all rows, that a less plain shape must save. It keeps a few rows from choosing one by chance. */
const LEAST_GAIN = 1;

/**
 * Fits one scale for all scores, and for many labels a document one offset, by log loss. Of the powers of length and
 * gap it takes the pair that fits best. None of them changes the order of a document's labels.
 */
export function calibrate(task: Task, heldOut: readonly HeldOutRow[], lengthPowers: readonly number[]): Calibration {
  const scored = heldOut.filter(
    ({ row, scores }) => task.multiLabel || (scores[task.truthOf(row)[0]] ?? UNLEARNED) !== UNLEARNED,
  );
  const list = new CandidateList(1);
  for (const { row, scores } of scored) {
    const ranks = scores.map((score) => (score === UNLEARNED ? -Infinity : score));
    for (const label of task.unjudgedOf(row)) ranks[label] = -Infinity;
    list.add(ranks, task.truthOf(row), (label) => scores[label]);
  }
  let best = { calibration: UNCALIBRATED.calibration, loss: Infinity };
  const gapPowers = task.multiLabel ? [1] : GAP_POWERS;
  const shapes = gapPowers.flatMap((gapPower) => lengthPowers.map((lengthPower) => ({ lengthPower, gapPower })));
  for (const { lengthPower, gapPower } of shapes) {
    // Where one power has not helped, a lower one will not.
    if (GAP_POWERS.indexOf(gapPower) > GAP_POWERS.indexOf(best.calibration.gapPower) + 1) break;
    const features = [...list.features];
    for (const [at, { length, scores }] of scored.entries()) {
      const [divisor, highest] = [Math.max(1, length) ** lengthPower, scores[argmax(scores)]];
      for (let entry = list.starts[at]; entry < list.starts[at + 1]; entry++)
        features[entry] = narrowed(features[entry], highest, gapPower) / divisor;
    }
    // The search starts where typical scores give moderate odds: from saturated ones, Newton's steps are wild.
    const mean = 2 / (spreadOf(features, list.starts, task.multiLabel) || 1);
    const { weights, loss } = fitLogistic({
      candidates: { ...list, features },
      rows: [...scored.keys()],
      multiLabel: task.multiLabel,
      prior: [{ mean, deviation: 2 * mean }],
      biasDeviations: new Float64Array(task.labels.length),
    });
    if (loss < best.loss - LEAST_GAIN)
      best = { calibration: { scale: weights[0], lengthPower, gapPower, offset: weights[1] }, loss };
  }
  return best.calibration;
}

/** The mean size of a score or, where labels compete, of the lead of a row's best score over its second. */
function spreadOf(scores: readonly number[], starts: readonly number[], multiLabel: boolean): number {
  let total = 0;
  for (let row = 0; row + 1 < starts.length; row++) {
    const [first = 0, second = first] = scores.slice(starts[row], starts[row + 1]).sort((a, b) => b - a);
    total += multiLabel ? Math.abs(first) : first - second;
  }
  return total / (starts.length - 1);
}
