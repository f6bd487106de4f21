import { argmax } from '../../base/arrays.js';
import { type Calibration, narrowed, UNCALIBRATED } from '../../model/policy.js';
import { UNLEARNED } from '../folds/held-out.js';
import { CandidateList } from './candidates.js';
import { fitLogistic } from './logistic.js';
import { type Sample, type SampleRow, validRows } from './sample.js';

const GAP_POWERS = [1, 0.85, 0.7, 0.55];
/** The log loss, over all rows, that a less plain shape must save. It keeps a few rows from choosing one by chance. */
const LEAST_GAIN = 1;

/** What the two weights of `Calibration.rank` are near, the first as a share of the scale's. */
const RANK_PRIOR = { mean: 0.1, deviation: 1 };

/** Naive Bayes's scores grow with a text's length. Those of `auto` and `svm` rest on normalised vectors, and do not. */
export const COUNT_LENGTH_POWERS = [0, 0.25, 0.5, 0.75, 1];

/** What is known of a model's scores before any row is seen. */
export interface ScoreTraits extends Pick<Calibration, 'shifts'> {
  /** The powers of a document's length that its scores may be divided by. */
  readonly lengthPowers: readonly number[];
}

/** The rows' likeliest labels, each with its score, and each row's highest score. */
function candidatesOf(rows: readonly SampleRow[], { shifts }: ScoreTraits): { list: CandidateList; highest: number[] } {
  const list = new CandidateList(1);
  const highest = rows.map(({ scores, truth, unjudged }) => {
    const shifted = scores.map((score, label) => (score === UNLEARNED ? -Infinity : score + (shifts?.[label] ?? 0)));
    const best = shifted[argmax(shifted)];
    for (const label of unjudged) shifted[label] = -Infinity;
    list.add(shifted, truth, (label) => shifted[label]);
    return best;
  });
  return { list, highest };
}

/**
 * Fits one scale for all scores by log loss, and for many labels a document an offset and the weights of a label's rank.
 * Of the powers of length and gap it takes the pair that fits best. None of them changes the order of a document's labels.
 */
export function fitCalibration(sample: Sample, traits: ScoreTraits): Calibration {
  const multiLabel = sample.link === 'sigmoid';
  const rows = validRows(sample).filter(({ truth, scores }) => multiLabel || scores[truth[0]] !== UNLEARNED);
  const { list, highest } = candidatesOf(rows, traits);
  let best = { calibration: UNCALIBRATED.calibration, loss: Infinity };
  const gapPowers = multiLabel ? [1] : GAP_POWERS;
  const shapes = gapPowers.flatMap((gapPower) => traits.lengthPowers.map((lengthPower) => ({ lengthPower, gapPower })));
  for (const { lengthPower, gapPower } of shapes) {
    // Where one power has not helped, a lower one will not.
    if (GAP_POWERS.indexOf(gapPower) > GAP_POWERS.indexOf(best.calibration.gapPower) + 1) break;
    const [scores, features]: number[][] = [[], []];
    for (const [row, { length }] of rows.entries()) {
      const divisor = Math.max(1, length) ** lengthPower;
      for (let entry = list.starts[row]; entry < list.starts[row + 1]; entry++) {
        const gap = list.features[entry] - highest[row];
        scores.push(narrowed(list.features[entry], highest[row], gapPower) / divisor);
        if (multiLabel) features.push(scores[entry], gap / divisor, Number(gap === 0));
      }
    }
    // The search starts where typical scores give moderate odds: from saturated ones, Newton's steps are wild.
    const mean = 2 / (spreadOf(scores, list.starts, multiLabel) || 1);
    const rankPriors = [{ mean: RANK_PRIOR.mean * mean, deviation: RANK_PRIOR.deviation * mean }, RANK_PRIOR];
    const { weights, loss } = fitLogistic({
      candidates: multiLabel ? { ...list, width: 3, features } : { ...list, features: scores },
      rows: [...rows.keys()],
      multiLabel,
      prior: [{ mean, deviation: 2 * mean }, ...(multiLabel ? rankPriors : [])],
      biasDeviations: new Float64Array(sample.labels.length),
    });
    const rank = multiLabel ? ([weights[1], weights[2]] as const) : undefined;
    const calibration = { scale: weights[0], lengthPower, gapPower, offset: weights[weights.length - 1], rank };
    if (loss < best.loss - LEAST_GAIN) best = { calibration, loss };
  }
  return { ...best.calibration, shifts: traits.shifts };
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
