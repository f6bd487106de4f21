/**
 * What a score s becomes before it becomes a probability: s · scale / length^lengthPower + offset or, where labels
 * compete, the same with −(best score − s)^gapPower in place of s.
 */
export interface Calibration {
  readonly scale: number;
  /** Naive Bayes is the more over-sure the more known terms a document has. */
  readonly lengthPower: number;
  /** Below 1, a lead twice as wide counts for less than twice as much. Wide leads are wrong more often than softmax says. */
  readonly gapPower: number;
  readonly offset: number;
  /** Added to each label's score first. It undoes a uniform prior, which should change answers and not their odds. */
  readonly shifts?: readonly number[];
  /** Where a smaller share of a text is known than this, the scale shrinks in proportion. */
  readonly leastKnownShare?: number;
  /** With many labels a document, this takes the place of `scale` for a score above 0. High scores tend to be over-sure. */
  readonly positiveScale?: number;
  /**
   * With many labels a document: what a label loses for each unit that it trails the best one, and what the best one
   * gains. Most texts have some label, so the best of a text's low scores is likelier than its size says.
   */
  readonly rank?: readonly [gapScale: number, bestOffset: number];
}

/** How scores become an answer. Training, `test` and `predict` all decide by it. Lists go by label. */
export interface DecisionPolicy {
  readonly calibration: Calibration;
  /** The confidence below which the model does not answer. */
  readonly minConfidence: number;
  /** A label is given only if its probability is above this. */
  readonly thresholds?: readonly number[];
  /** With one label a document: a label whose probability is above this is given even where it is not the best. */
  readonly recallThresholds?: readonly number[];
  /** With many labels a document: pairs of a label, and another without which it is never given. */
  readonly parents?: readonly (readonly [child: number, parent: number])[];
  /** Evenly spaced quantiles of the typicality of valid texts, which turn a typicality into a familiarity. */
  readonly typicalities?: readonly number[];
  /** The familiarity below which the model does not answer. */
  readonly minFamiliarity?: number;
  /** The label that stands for "none of these" in data. The model never gives it. */
  readonly outside?: string;
  /** The log odds that a text fits any label, as weights of its `fitFeatures` and an offset. */
  readonly fit?: readonly [confidence: number, familiarity: number, offset: number];
}

/** The textbook's posterior, and an answer however unsure. */
export const UNCALIBRATED: DecisionPolicy = {
  calibration: { scale: 1, lengthPower: 0, gapPower: 1, offset: 0 },
  minConfidence: 0,
};

/** A score as calibration takes it. See `Calibration`. */
export function narrowed(score: number, best: number, gapPower: number): number {
  return gapPower === 1 ? score : -((best - score) ** gapPower);
}

/** The share of valid texts that are less typical. It is interpolated between the quantiles, and nears 0 and 1 beyond them. */
export function familiarityOf(typicality: number, quantiles: readonly number[]): number {
  const above = quantiles.findIndex((quantile) => quantile > typicality);
  const below = quantiles[above - 1] ?? 0;
  const rank =
    above < 0
      ? quantiles.length + 1 - (quantiles[quantiles.length - 1] / typicality || 0)
      : above + (typicality - below) / (quantiles[above] - below);
  return Math.min(1, Math.max(0, rank / (quantiles.length + 1)));
}

/** Log odds, kept finite. */
export function logit(probability: number, margin: number = 1e-9): number {
  return Math.log((probability + margin) / (1 - probability + margin));
}

/** What tells whether a text fits any label. The margins keep one extreme value from outweighing the other. */
export function fitFeatures(confidence: number, familiarity: number): [number, number] {
  return [logit(confidence, 0.01), logit(familiarity, 0.002)];
}
