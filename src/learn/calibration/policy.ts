import { argmax } from '../../base/arrays.js';
import { type Controls, inform, warn } from '../../base/controls.js';
import { counted, percent } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { Decider } from '../../model/decision.js';
import type { Calibration, DecisionPolicy } from '../../model/policy.js';
import type { Link } from '../../weights/probabilities.js';
import type { Task } from '../data/task.js';
import type { HeldOutRow } from '../folds/held-out.js';
import {
  assuredPrecision,
  bestPoint,
  type OperatingPoint,
  operatingPointsOf,
  pointForPrecision,
  type ScoredAnswer,
} from './thresholds.js';

/** With many labels a document, no threshold goes below this, so less likely labels need no look. */
const LEAST_PROBABILITY = 0.02;

function betsOf(task: Task, heldOut: readonly HeldOutRow[], decider: Decider): ScoredAnswer[] {
  const bets: ScoredAnswer[] = [];
  for (const scored of heldOut) {
    const probabilities = decider.probabilitiesOf(scored);
    const truth = task.truthOf(scored.row);
    const bet = (label: number): unknown =>
      bets.push({ probability: probabilities[label], isRight: truth.includes(label) });
    if (!task.multiLabel && scored.hasEvidence) bet(argmax(scored.scores));
    for (let label = 0; task.multiLabel && label < probabilities.length; label++)
      if (probabilities[label] > LEAST_PROBABILITY) bet(label);
  }
  return bets;
}

/** The threshold that keeps a promise of precision. Where none can, the model gives no answer rather than break it. */
function thresholdFor(
  precision: number,
  cuts: readonly OperatingPoint[],
  outcome: (cut: OperatingPoint) => string,
  controls: Controls,
): number {
  const cut = pointForPrecision(cuts, precision);
  if (cut !== undefined) {
    inform(
      controls,
      `${option('precision', precision)}: from a probability of ${cut.threshold.toFixed(3)} up, the model ${outcome(cut)}.`,
    );
    return cut.threshold;
  }
  const best = bestPoint(cuts, assuredPrecision);
  const reachable = best === undefined ? 0 : Math.floor(1000 * assuredPrecision(best)) / 1000;
  const offer = pointForPrecision(cuts, reachable);
  const advice =
    offer === undefined || reachable === 0
      ? ''
      : ` With a margin for the size of the data, ${option('precision', reachable)} is in reach, where it ${outcome(offer)}.`;
  warn(
    controls,
    `${option('precision', precision)} is out of reach with this data, so the model will not answer.${advice} More rows would raise that.`,
  );
  return 1;
}

/** Sets the thresholds: for `precision` if it is asked for, and otherwise, for many labels a document, for the best micro F1. */
export function policyOf(
  task: Task,
  heldOut: readonly HeldOutRow[],
  { link, calibration, precision }: { link: Link; calibration: Calibration; precision: number | undefined },
  controls: Controls,
): DecisionPolicy {
  const plain = { calibration, minConfidence: 0 };
  if (!task.multiLabel && precision === undefined) return plain;
  const cuts = operatingPointsOf(
    betsOf(task, heldOut, new Decider(task.labels, link, plain)),
    task.multiLabel ? LEAST_PROBABILITY : 0,
  );
  const rightOf = ({ right, given }: OperatingPoint): string =>
    `${percent(right / given)} of ${counted(given, 'held-out answer')} were right`;
  if (!task.multiLabel) {
    const outcome = (cut: OperatingPoint): string =>
      `answers about ${percent(cut.given / heldOut.length)} of texts (${rightOf(cut)})`;
    return { calibration, minConfidence: thresholdFor(precision as number, cuts, outcome, controls) };
  }
  const trueLabels = heldOut.reduce((total, { row }) => total + task.truthOf(row).length, 0);
  const outcome = (cut: OperatingPoint): string =>
    `finds about ${percent(cut.right / trueLabels)} of the true labels (${rightOf(cut)})`;
  const threshold =
    precision === undefined
      ? (bestPoint(cuts, ({ right, given }) => right / (given + trueLabels))?.threshold ?? 0.5)
      : thresholdFor(precision, cuts, outcome, controls);
  return { ...plain, thresholds: task.labels.map(() => threshold) };
}
