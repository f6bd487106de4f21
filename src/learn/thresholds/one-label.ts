// Thresholds where a document has one label.
import { argmax } from '../../base/arrays.js';
import { Decider, recalledLabel } from '../../model/decision.js';
import type { DecisionPolicy } from '../../model/policy.js';
import type { Sample, SampleRow } from '../calibration/sample.js';
import { operatingPointsOf, type ScoredAnswer } from './operating-points.js';
import { meetLabelTargets, meetPrecision, type Target } from './targets.js';

/** Stands for the probability of an answer that is given whatever the threshold. */
const ALWAYS = 2;

function answerOf({ truth, group }: SampleRow, label: number, probability: number): ScoredAnswer {
  return { probability, isRight: truth.includes(label), group };
}

/** Sets the thresholds for recall, then those for single labels' precision, and then the one for all answers. */
export function oneLabelPolicy(sample: Sample, policy: DecisionPolicy, targets: readonly Target[]): DecisionPolicy {
  if (targets.length === 0) return policy;
  const { labels, link } = sample;
  const decider = new Decider(labels, link, policy);
  const rows = sample.rows.flatMap((row) => {
    if (decider.weigh(row) !== undefined) return [];
    return [{ row, probabilities: decider.probabilities.slice(), best: argmax(row.scores) }];
  });
  const targetsFor = (label?: number): Target[] => targets.filter((target) => target.label === label);
  const hasRecall = (label: number): boolean => targetsFor(label).some(({ measure }) => measure === 'recall');

  const recallThresholds = labels.map((_, label) => {
    if (!hasRecall(label)) return 1;
    const answers = rows.map(({ row, probabilities }) => answerOf(row, label, probabilities[label]));
    return meetLabelTargets(targetsFor(label), operatingPointsOf(answers), sample).threshold;
  });
  const answers = rows.map(({ row, probabilities, best }) => {
    const recalled = recalledLabel(probabilities, recallThresholds);
    const label = recalled ?? best;
    return { label, ...answerOf(row, label, recalled === undefined ? probabilities[best] : ALWAYS) };
  });
  const thresholds = labels.map((_, label) => {
    const own = targetsFor(label);
    if (own.length === 0 || hasRecall(label))
      return own.some(({ measure }) => measure === 'precision') ? recallThresholds[label] : 0;
    return meetLabelTargets(own, operatingPointsOf(answers.filter((answer) => answer.label === label)), sample)
      .threshold;
  });
  const [overall] = targetsFor(undefined);
  const passing = answers.filter(({ label, probability }) => probability > thresholds[label]);
  return {
    ...policy,
    minConfidence: overall === undefined ? 0 : meetPrecision(overall, operatingPointsOf(passing), sample).threshold,
    thresholds: thresholds.some((threshold) => threshold > 0) ? thresholds : undefined,
    recallThresholds: recallThresholds.some((threshold) => threshold < 1) ? recallThresholds : undefined,
  };
}
