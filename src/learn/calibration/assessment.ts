import { isAnswered, labelsOf } from '../../metrics/answer.js';
import { type Evaluation, evaluationOf } from '../../metrics/evaluation.js';
import { Tally, type TallyData } from '../../metrics/tally.js';
import { Decider } from '../../model/decision.js';
import { type Final, UNFAMILIAR } from '../../model/model-data.js';
import type { DecisionPolicy } from '../../model/policy.js';
import type { Prediction } from '../../model/prediction.js';
import type { LabelledRow } from '../data/dataset.js';
import { groupsIn, type Sample } from './sample.js';

/** A labelled row, answered by a model that had not seen it. */
export interface Outcome {
  readonly row: LabelledRow;
  /** With the best label as its `top`, and with its `familiarity`. */
  readonly prediction: Prediction;
}

/** What was measured of a final model. */
export interface Assessment {
  readonly outcomes: readonly Outcome[];
  readonly tally: TallyData;
  readonly evaluation: Evaluation;
  /** How it was measured, in a sentence or two. */
  readonly method: string;
}

/** Answers a sample's rows by a policy, and measures the answers. */
export function assess(sample: Sample, policy: DecisionPolicy, method: string): Assessment {
  const { labels, link, rows } = sample;
  const decider = new Decider(labels, link, policy);
  const counter = new Tally(policy.outside);
  const probabilities = { labels, values: decider.probabilities };
  const outcomes = rows.map((scored): Outcome => {
    const [row, prediction] = [scored.source, decider.decide(scored, { top: 1, familiarity: true })];
    counter.add(row.labels, prediction, { unjudged: row.unjudged, probabilities });
    return { row, prediction };
  });
  const tally = counter.toJSON();
  return { outcomes, tally, evaluation: evaluationOf(tally, 1, groupsIn(rows)), method };
}

/** The part of an assessment that a model stores. */
export function summaryOf(
  { evaluation, outcomes }: Assessment,
  labels: readonly string[],
): Pick<Final, 'estimate' | 'expected'> {
  const { documents, accuracy, interval, majorityBaseline, micro, macro, answered } = evaluation;
  const predictions = outcomes.map(({ prediction }) => prediction);
  const given = new Map<string, number>();
  for (const label of predictions.flatMap(labelsOf)) given.set(label, (given.get(label) ?? 0) + 1);
  return {
    estimate: {
      documents,
      accuracy,
      interval,
      majorityBaseline,
      micro: { f: micro.f },
      macro: { f: macro.f },
      answered: { coverage: answered.coverage, accuracy: answered.accuracy },
    },
    expected: {
      documents: predictions.length,
      answered: predictions.filter((prediction) => isAnswered(prediction)).length,
      unfamiliar: predictions.filter(({ familiarity = 1 }) => familiarity < UNFAMILIAR).length,
      labels: labels.map((label) => given.get(label) ?? 0),
    },
  };
}
