import { argmax, indices } from '../../base/arrays.js';
import { type Calibration, narrowed, UNCALIBRATED } from '../../model/policy.js';
import { UNLEARNED } from '../folds/held-out.js';
import { CandidateList, type Candidates } from './candidates.js';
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
function candidatesOf(
  rows: readonly SampleRow[],
  { shifts }: ScoreTraits,
  multiLabel: boolean,
): { list: Candidates; highest: number[] } {
  const list = new CandidateList(1, multiLabel ? 0 : rows.length);
  const shifted = new Float64Array(rows[0]?.scores.length ?? 0);
  const scoreOf = (label: number): number => shifted[label];
  const highest = rows.map(({ scores, truth, unjudged }) => {
    for (let label = 0; label < shifted.length; label++)
      shifted[label] = scores[label] === UNLEARNED ? -Infinity : scores[label] + (shifts?.[label] ?? 0);
    const best = shifted[argmax(shifted)];
    for (const label of unjudged) shifted[label] = -Infinity;
    list.add(shifted, truth, scoreOf);
    return best;
  });
  return { list: list.finish(), highest };
}

/**
 * The candidates under one shape. Each has its score or, with many labels a document, the negative part of its score,
 * the two features of its rank, and the positive part.
 */
function reshaped(
  { list, highest }: ReturnType<typeof candidatesOf>,
  rows: readonly SampleRow[],
  { lengthPower, gapPower }: Pick<Calibration, 'lengthPower' | 'gapPower'>,
  multiLabel: boolean,
): Candidates {
  const { starts, labels, isTrue, weights, features: scores } = list;
  const width = multiLabel ? 4 : 1;
  const features = new Float64Array(width * scores.length);
  for (let row = 0; row < rows.length; row++) {
    const divisor = Math.max(1, rows[row].length) ** lengthPower;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      features[width * entry] = narrowed(scores[entry], highest[row], gapPower) / divisor;
      if (!multiLabel) continue;
      const gap = scores[entry] - highest[row];
      features[width * entry + 1] = gap / divisor;
      features[width * entry + 2] = Number(gap === 0);
      features[width * entry + 3] = Math.max(0, features[width * entry]);
      features[width * entry] -= features[width * entry + 3];
    }
  }
  return { width, starts, labels, isTrue, weights, features };
}

/**
 * Fits one scale for all scores by log loss, and for many labels a document an offset and the weights of a label's rank.
 * Of the powers of length and gap it takes the pair that fits best. None of them changes the order of a document's labels.
 */
export function fitCalibration(sample: Sample, traits: ScoreTraits): Calibration {
  const multiLabel = sample.link === 'sigmoid';
  const rows = validRows(sample).filter(({ truth, scores }) => multiLabel || scores[truth[0]] !== UNLEARNED);
  const plain = candidatesOf(rows, traits, multiLabel);
  let best = { calibration: UNCALIBRATED.calibration, loss: Infinity };
  const gapPowers = multiLabel ? [1] : GAP_POWERS;
  const shapes = gapPowers.flatMap((gapPower) => traits.lengthPowers.map((lengthPower) => ({ lengthPower, gapPower })));
  for (const { lengthPower, gapPower } of shapes) {
    // Where one power has not helped, a lower one will not.
    if (GAP_POWERS.indexOf(gapPower) > GAP_POWERS.indexOf(best.calibration.gapPower) + 1) break;
    const candidates = reshaped(plain, rows, { lengthPower, gapPower }, multiLabel);
    // The search starts where typical scores give moderate odds: from saturated ones, Newton's steps are wild.
    const mean = 2 / (spreadOf(candidates, multiLabel) || 1);
    const scalePrior = { mean, deviation: 2 * mean };
    const rankPriors = [{ mean: RANK_PRIOR.mean * mean, deviation: RANK_PRIOR.deviation * mean }, RANK_PRIOR];
    const { weights, loss } = fitLogistic({
      candidates,
      rows: indices(rows.length),
      multiLabel,
      prior: multiLabel ? [scalePrior, ...rankPriors, scalePrior] : [scalePrior],
      biasDeviations: new Float64Array(sample.labels.length),
    });
    const rank = multiLabel ? ([weights[1], weights[2]] as const) : undefined;
    const calibration = {
      scale: weights[0],
      lengthPower,
      gapPower,
      offset: weights[weights.length - 1],
      rank,
      positiveScale: multiLabel ? weights[3] : undefined,
    };
    if (loss < best.loss - LEAST_GAIN) best = { calibration, loss };
  }
  return { ...best.calibration, shifts: traits.shifts };
}

/** The mean size of a score or, where labels compete, of the lead of a row's best score over its second. */
function spreadOf({ width, starts, features }: Candidates, multiLabel: boolean): number {
  let total = 0;
  for (let row = 0; row + 1 < starts.length; row++) {
    let first = -Infinity;
    let second = -Infinity;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const score = features[width * entry] + (multiLabel ? features[width * entry + 3] : 0);
      second = Math.max(second, Math.min(first, score));
      first = Math.max(first, score);
    }
    const spread = multiLabel ? Math.abs(first) : first - second;
    // A row with too few candidates has none.
    if (Number.isFinite(spread)) total += spread;
  }
  return total / (starts.length - 1);
}
