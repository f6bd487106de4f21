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
}

/** How probabilities become answers. */
export interface DecisionPolicy {
  readonly calibration: Calibration;
  /** The confidence below which the model does not answer. */
  readonly minConfidence: number;
  /** With many labels a document, the probability that each label must pass. */
  readonly thresholds?: readonly number[];
}

/** The textbook's posterior, and an answer however unsure. */
export const UNCALIBRATED: DecisionPolicy = {
  calibration: { scale: 1, lengthPower: 0, gapPower: 1, offset: 0 },
  minConfidence: 0,
};
