// What valid texts look like to a model, and how texts that fit no label differ from them.
import { argmax, indices } from '../../base/arrays.js';
import { Decider } from '../../model/decision.js';
import { type DecisionPolicy, fitFeatures } from '../../model/policy.js';
import { CandidateList } from './candidates.js';
import { fitLogistic } from './logistic.js';
import type { Sample, SampleRow } from './sample.js';

const MOST_QUANTILES = 99;
/** The share of valid texts so little of which is known that their confidence is lowered. */
const LEAST_KNOWN = 0.02;
const FIT_PRIOR = { mean: 0.5, deviation: 1 };

function quantile(sorted: Float64Array, share: number): number {
  const at = Math.min(sorted.length - 1, Math.max(0, share * (sorted.length + 1) - 1));
  const [below, above] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return Number((below + (at % 1) * (above - below)).toPrecision(4));
}

export function typicalitiesOf(rows: readonly SampleRow[]): number[] {
  const sorted = Float64Array.from(rows, ({ typicality }) => typicality).sort();
  const length = Math.min(MOST_QUANTILES, rows.length);
  return Array.from({ length }, (_, at) => quantile(sorted, (at + 1) / (length + 1)));
}

/** Calibration has seen next to no text of which less is known than this, so its odds do not hold there. */
export function leastKnownShareOf(rows: readonly SampleRow[]): number {
  return quantile(Float64Array.from(rows, ({ knownShare }) => knownShare).sort(), LEAST_KNOWN);
}

/** Fits the chance that a text fits any label, from its confidence and its familiarity. */
export function fitOutside({ labels, link, rows }: Sample, policy: DecisionPolicy): DecisionPolicy['fit'] {
  const decider = new Decider(labels, link, policy);
  const candidates = new CandidateList(2);
  const answerable = rows.filter(({ hasEvidence }) => hasEvidence);
  for (const row of answerable) {
    const features = fitFeatures(decider.probabilitiesOf(row)[argmax(row.scores)], decider.familiarityOf(row));
    candidates.add(Float64Array.of(0), row.source.isOutside ? [] : [0], (_, feature) => features[feature]);
  }
  const { weights } = fitLogistic({
    candidates: candidates.finish(),
    rows: indices(answerable.length),
    multiLabel: true,
    prior: [FIT_PRIOR, FIT_PRIOR],
    biasDeviations: new Float64Array(1),
  });
  return [weights[0], weights[1], weights[2]];
}
