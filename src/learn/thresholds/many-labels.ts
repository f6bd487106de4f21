// Thresholds where a document has any number of labels.
import { sum } from '../../base/arrays.js';
import { Decider } from '../../model/decision.js';
import { type DecisionPolicy, logit } from '../../model/policy.js';
import { sigmoid } from '../../weights/probabilities.js';
import type { Sample } from '../calibration/sample.js';
import { bestPoint, type OperatingPoint, operatingPointsOf, type ScoredAnswer } from './operating-points.js';
import { meetLabelTargets, meetPrecision, type Target } from './targets.js';

/** No threshold goes below this unless a label's recall asks for it, so less likely labels need no look. */
const LEAST_PROBABILITY = 0.02;
/** A label with this many rows has its threshold halfway between the shared one and its own best. */
const ROWS_FOR_HALF = 40;
/** With fewer rows, a label may always come with another by chance. */
const ROWS_FOR_PARENT = 3;

/** The pairs of a label and another that it never comes without, among some rows' labels. */
export function parentsOf(truths: readonly (readonly number[])[]): DecisionPolicy['parents'] {
  const found = new Map<number, { rows: number; companions: readonly number[] }>();
  for (const truth of truths) {
    for (const label of truth) {
      const { rows = 0, companions = truth } = found.get(label) ?? {};
      found.set(label, {
        rows: rows + 1,
        companions: companions.filter((other) => other !== label && truth.includes(other)),
      });
    }
  }
  const pairs = [...found].flatMap(([child, { rows, companions }]) =>
    rows < ROWS_FOR_PARENT ? [] : companions.map((parent) => [child, parent] as const),
  );
  return pairs.length === 0 ? undefined : pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** For each label, the answers that could give it. */
function answersByLabel(sample: Sample, policy: DecisionPolicy, targets: readonly Target[]): ScoredAnswer[][] {
  const decider = new Decider(sample.labels, sample.link, policy);
  const floors = sample.labels.map(() => LEAST_PROBABILITY);
  for (const { measure, label } of targets) if (measure === 'recall') floors[label as number] = 0;
  const answers = floors.map((): ScoredAnswer[] => []);
  for (const row of sample.rows) {
    if (decider.weigh(row) !== undefined) continue;
    const { probabilities } = decider;
    for (const [label, probability] of probabilities.entries()) {
      if (probability <= floors[label] || row.unjudged.includes(label)) continue;
      answers[label].push({ probability, isRight: row.truth.includes(label), group: row.group });
    }
  }
  return answers;
}

/** Moves a probability by so many units of log odds. */
const moved = (probability: number, by: number): number => (by === 0 ? probability : sigmoid(logit(probability) + by));

/** Less likely answers were left out, so the most generous threshold lies just below the least likely of these. */
function pointsOf(answers: readonly ScoredAnswer[]): OperatingPoint[] {
  return operatingPointsOf(
    answers,
    0.999 * answers.reduce((least, { probability }) => Math.min(least, probability), 1),
  );
}

/** The operating points of all labels' answers together, after each label's have been moved by its `leads`. */
function pooledPoints(answers: readonly ScoredAnswer[][], leads: readonly number[]): OperatingPoint[] {
  const pooled = answers.flatMap((own, label) =>
    own.map((answer) => ({ ...answer, probability: moved(answer.probability, leads[label]) })),
  );
  return pointsOf(pooled);
}

function pointForF1(points: readonly OperatingPoint[], positives: number): OperatingPoint | undefined {
  return bestPoint(points, ({ right, given }) => right / (given + positives));
}

/**
 * Gives each label a threshold between the shared one and its own best, by F1 or else by the overall target of
 * precision. A label that has a target of its own gets the threshold that meets it.
 */
export function manyLabelsPolicy(sample: Sample, policy: DecisionPolicy, targets: readonly Target[]): DecisionPolicy {
  const answers = answersByLabel(sample, policy, targets);
  const points = answers.map(pointsOf);
  const positives = sample.labels.map(() => 0);
  for (const { truth } of sample.rows) for (const label of truth) positives[label]++;
  const overall = targets.find(({ label }) => label === undefined);

  // A uniform prior favours rare labels, so the shared threshold is set on the odds that it gives.
  const { scale, shifts } = policy.calibration;
  const leads = positives.map((_, label) => -scale * (shifts?.[label] ?? 0));
  const shared = pooledPoints(answers, leads);
  const pointOf = (all: readonly OperatingPoint[], rows: number): OperatingPoint | undefined =>
    overall === undefined ? pointForF1(all, rows) : all.findLast(({ right, given }) => right >= overall.share * given);
  const sharedThreshold = pointOf(shared, sum(positives))?.threshold ?? 0.5;
  let thresholds = points.map((own, label) => {
    const usual = moved(sharedThreshold, -leads[label]);
    const best = pointOf(own, positives[label]);
    const pull = positives[label] / (positives[label] + ROWS_FOR_HALF);
    return best === undefined || best.right === 0 ? usual : usual + pull * (best.threshold - usual);
  });

  const fixed = points.map((own, label) => {
    const ownTargets = targets.filter((target) => target.label === label);
    return ownTargets.length === 0 ? undefined : meetLabelTargets(ownTargets, own, sample).threshold;
  });
  if (overall !== undefined) {
    // The other thresholds move together, just as far as the promise needs. A fixed label's answers count either way.
    const counted = answers.map((own, label) => {
      const threshold = fixed[label];
      return threshold === undefined
        ? own
        : own.filter(({ probability }) => probability > threshold).map((answer) => ({ ...answer, probability: 1 }));
    });
    const centred = pooledPoints(
      counted,
      thresholds.map((threshold, label) => (fixed[label] === undefined ? -logit(threshold) : 0)),
    );
    const shift = logit(meetPrecision(overall, centred, sample).threshold);
    thresholds = thresholds.map((threshold) => Math.max(LEAST_PROBABILITY, moved(threshold, shift)));
  }
  return { ...policy, thresholds: thresholds.map((threshold, label) => fixed[label] ?? threshold) };
}
