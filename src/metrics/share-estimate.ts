// A label's share of a table, from a random labelled part and a model's probabilities for the rest. This is
// prediction-powered inference (Angelopoulos et al. 2023): the labelled part measures the model's bias, and corrects it.

import { ratio, wilsonInterval } from './statistics.js';

export interface ShareEstimate {
  readonly share: number;
  /** The 95% interval. */
  readonly low: number;
  readonly high: number;
}

/** Sums over some rows, for one label. A truth is 1 or 0, and a guess is the model's probability. */
export class ShareSums {
  /** The rows whose truth is known, and how many of them have the label. */
  known = 0;
  knownPositives = 0;
  /** The known rows that were chosen at random and have an out-of-fold guess. */
  readonly sample: Record<'rows' | 'truths' | 'guesses' | 'squares' | 'products', number> = {
    rows: 0,
    truths: 0,
    guesses: 0,
    squares: 0,
    products: 0,
  };
  readonly unknown: Record<'rows' | 'guesses', number> = { rows: 0, guesses: 0 };

  /** Only a row of the random sample has a `guess`. */
  addKnown(truth: number, guess: number | undefined): void {
    this.known++;
    this.knownPositives += truth;
    if (guess === undefined) return;
    const { sample } = this;
    sample.rows++;
    sample.truths += truth;
    sample.guesses += guess;
    sample.squares += guess * guess;
    sample.products += guess * truth;
  }

  addUnknown(guess: number): void {
    this.unknown.rows++;
    this.unknown.guesses += guess;
  }
}

/** Sums of squares and of products about the means. */
function spreadsOf({
  rows,
  truths,
  guesses,
  squares,
  products,
}: ShareSums['sample']): Record<'truth' | 'guess' | 'joint', number> {
  return {
    truth: truths - ratio(truths ** 2, rows),
    guess: squares - ratio(guesses ** 2, rows),
    joint: products - ratio(truths * guesses, rows),
  };
}

/** How far to trust the model: the slope of the truth on its guesses, from 0 for a useless model to 1. */
export function modelWeightOf({ sample }: ShareSums): number {
  const { guess, joint } = spreadsOf(sample);
  return guess > 1e-9 ? Math.max(0, Math.min(1, joint / guess)) : 0;
}

/** A sample can miss all of a model's few mistakes on a rare label, so this many are assumed beside those that it has. */
const ASSUMED_MISTAKES = 2;

/** The residuals hide that the models and their weight were fitted on the same rows, so only part of the gain is counted. */
const GAIN_COUNTED = 0.75;

/**
 * The known rows count as they are. The share of the others is the mean guess plus the sample's mean residual. Its
 * interval is Wilson's, for as many labelled rows as would be equally precise without a model.
 */
export function estimateShare({ known, knownPositives, sample, unknown }: ShareSums, weight: number): ShareEstimate {
  const meanGuess = ratio(unknown.guesses, unknown.rows);
  const corrected =
    sample.rows === 0 ? meanGuess : weight * meanGuess + (sample.truths - weight * sample.guesses) / sample.rows;
  const share = Math.max(0, Math.min(1, corrected));

  const { truth, guess, joint } = spreadsOf(sample);
  const residual = Math.max(0, truth - 2 * weight * joint + weight ** 2 * guess);
  const gain = (truth + ASSUMED_MISTAKES) / (residual + ASSUMED_MISTAKES);
  // The unknown rows are a finite set too, so their own share strays from the sample's for both reasons.
  const worth = (1 + GAIN_COUNTED * (gain - 1)) * ratio(sample.rows * unknown.rows, sample.rows + unknown.rows);
  const [low, high] = wilsonInterval(share * worth, worth);
  const ofAll = (ofUnknown: number): number => (knownPositives + unknown.rows * ofUnknown) / (known + unknown.rows);
  return { share: ofAll(share), low: ofAll(low), high: ofAll(high) };
}
