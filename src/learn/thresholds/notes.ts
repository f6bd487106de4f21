// Tells the user what a model's targets cost, and where its answers need a target.

import { type Controls, inform, warn } from '../../base/controls.js';
import { counted, listed, percent, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Evaluation, isMultiLabel, type LabelEvaluation } from '../../metrics/evaluation.js';
import { UNFAMILIAR } from '../../model/model-data.js';
import type { DecisionPolicy } from '../../model/policy.js';
import type { Assessment } from '../calibration/assessment.js';
import { guardsAgainstStrangeTexts } from '../calibration/policy.js';
import type { Sample } from '../calibration/sample.js';
import type { Targets } from '../options.js';
import { type Target, targetOption, targetsOf } from './targets.js';

/** A small threshold keeps two digits, so that it never reads as 0. */
const shown = (threshold: number): string =>
  threshold < 0.01 ? String(Number(threshold.toPrecision(2))) : threshold.toFixed(3);

const MOST_TARGETS_TOLD = 12;
/** A label is rare below this share of the rows, if it also has under half of an even share. */
const RARE_SHARE = 0.1;
/** With fewer rows, no useful recall could be promised. */
const ROWS_FOR_RECALL = 10;

function overallCost(evaluation: Evaluation, { minConfidence }: DecisionPolicy, { origin }: Sample): string {
  const { answered, micro } = evaluation;
  if (isMultiLabel(evaluation)) {
    const right = `${percent(micro.precision)} of ${counted(micro.tp + micro.fp, `${origin} answer`)} were right`;
    return `the model finds about ${percent(micro.recall)} of the true labels (${right}).`;
  }
  const right = `${percent(answered.accuracy)} of ${counted(answered.documents, `${origin} answer`)} were right`;
  return `from a probability of ${shown(minConfidence)} up, the model answers about ${percent(answered.coverage)} of texts (${right}).`;
}

function labelCost({ label, answered }: LabelEvaluation, threshold: number): string {
  const outcome = `That finds ${percent(answered.recall)} of its texts, and ${percent(1 - answered.precision)} of the texts that get it should not.`;
  return `${quoted(label)} is given from a probability of ${shown(threshold)} up. ${outcome}`;
}

/** A target of recall that costs more accuracy than this is likely more than its user meant to pay. */
const COSTLY_RECALL = 0.1;

function tellOfLostAccuracy({ outcomes, evaluation: { accuracy, documents } }: Assessment, controls: Controls): void {
  const without = outcomes.filter(({ row, prediction }) => row.labels[0] === prediction.best).length / documents;
  const cost = `${option('recall')} takes the accuracy from ${percent(without)} to ${percent(accuracy)}.`;
  if (without - accuracy < COSTLY_RECALL) inform(controls, cost);
  else warn(controls, `${cost} Ask for less, or add rows of the label.`);
}

function warnOfMissedLabels(
  { labels, documents }: Evaluation,
  targets: readonly Target[],
  sample: Sample,
  controls: Controls,
): void {
  const aimedAt = new Set(targets.map(({ label }) => sample.labels[label ?? -1]));
  const rare = Math.min(RARE_SHARE, 0.5 / labels.length) * documents;
  const missed = labels
    .filter(
      ({ label, support, recall }) =>
        support >= ROWS_FOR_RECALL && support < rare && recall < 0.5 && !aimedAt.has(label),
    )
    .sort((a, b) => a.recall - b.recall);
  if (missed.length === 0) return;
  const [{ label, recall }] = missed;
  const others =
    missed.length > 1
      ? ` Under half are found of ${listed(
          missed.slice(1).map((each) => each.label),
          5,
        )} too.`
      : '';
  const remedy = `To find more, at the cost of more false alarms, pass ${option('recall', `${label}=0.8`)}.`;
  warn(
    controls,
    `${quoted(label)} is rare, and the model finds only ${percent(recall)} of its texts.${others} ${remedy}`,
  );
}

export function tellOfTargets(
  sample: Sample,
  options: Targets,
  policy: DecisionPolicy,
  assessment: Assessment,
  controls: Controls,
): void {
  const { evaluation } = assessment;
  const { labels } = sample;
  const targets = targetsOf(options, labels);
  for (const target of targets.slice(0, MOST_TARGETS_TOLD)) {
    const { label = -1, measure, share } = target;
    const own = evaluation.labels.find((each) => each.label === labels[label]);
    const threshold =
      (measure === 'recall' ? policy.recallThresholds?.[label] : undefined) ?? policy.thresholds?.[label] ?? 0;
    inform(
      controls,
      `${targetOption(target, labels)}: ${own ? labelCost(own, threshold) : overallCost(evaluation, policy, sample)}`,
    );
    if (own === undefined && !isMultiLabel(evaluation) && !evaluation.outside && evaluation.majorityBaseline >= share) {
      const problem = `always giving the commonest label is right ${percent(evaluation.majorityBaseline)} of the time, which meets ${targetOption(target, labels)} by itself.`;
      warn(controls, `${problem} For a promise about each label, pass ${option('precision', `*=${share}`)}.`);
    }
  }
  if (targets.length > MOST_TARGETS_TOLD)
    inform(controls, `${counted(targets.length - MOST_TARGETS_TOLD, 'more target')} met.`);
  if (policy.recallThresholds !== undefined) tellOfLostAccuracy(assessment, controls);
  if (guardsAgainstStrangeTexts(sample, options)) {
    const guard = `The model also turns away unfamiliar texts, as ${option('minFamiliarity', UNFAMILIAR)} does.`;
    inform(
      controls,
      `${guard} These figures hold for texts like the training data. Only \`calibrate\`, on a labelled sample, can promise anything about live traffic.`,
    );
  }
  // A promise of precision lowers recall on purpose.
  if (options.precision === undefined || !isMultiLabel(evaluation))
    warnOfMissedLabels(evaluation, targets, sample, controls);
}
