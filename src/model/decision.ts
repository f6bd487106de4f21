import { argmax } from '../base/arrays.js';
import { BagwiseError } from '../base/errors.js';
import type { Parsed } from '../base/options.js';
import { listed, quoted } from '../base/phrases.js';
import { applyLink, type Link } from '../weights/probabilities.js';
import type { Scored } from './components/component.js';
import type { DecisionPolicy } from './policy.js';
import type { PREDICT_OPTIONS, Prediction } from './prediction.js';

export type DecisionOptions = Partial<Parsed<typeof PREDICT_OPTIONS>>;

/** A score as calibration takes it. See `Calibration`. */
export function narrowed(score: number, best: number, gapPower: number): number {
  return gapPower === 1 ? score : -((best - score) ** gapPower);
}

/** Turns scores into an answer. */
export class Decider {
  readonly #labels: readonly string[];
  readonly #link: Link;
  readonly #policy: DecisionPolicy;
  readonly #probabilities: Float64Array;

  constructor(labels: readonly string[], link: Link, policy: DecisionPolicy) {
    this.#labels = labels;
    this.#link = link;
    this.#policy = policy;
    this.#probabilities = new Float64Array(labels.length);
  }

  /** The next call reuses the array. */
  probabilitiesOf({ scores, length }: Scored): Float64Array {
    const probabilities = this.#probabilities;
    const { scale, lengthPower, gapPower, offset } = this.#policy.calibration;
    const factor = lengthPower === 0 ? scale : scale / Math.max(1, length) ** lengthPower;
    const best = gapPower === 1 ? 0 : scores[argmax(scores)];
    for (let label = 0; label < scores.length; label++)
      probabilities[label] = factor * narrowed(scores[label], best, gapPower) + offset;
    applyLink(this.#link, probabilities);
    return probabilities;
  }

  decide(scored: Scored, options: DecisionOptions): Prediction {
    const labels = this.#labels;
    const { scores } = scored;
    const probabilities = this.probabilitiesOf(scored);
    const best = argmax(scores);
    const prediction: Prediction =
      this.#link === 'sigmoid'
        ? this.#decideEach(scores, labels[best])
        : { predicted: labels[best], best: labels[best], confidence: probabilities[best] };
    if (!scored.hasEvidence || prediction.confidence < (options.minConfidence ?? this.#policy.minConfidence)) {
      prediction.predicted = null;
      prediction.abstained = scored.hasEvidence ? 'low-confidence' : 'no-evidence';
    }
    if (options.top !== undefined) {
      const ranked = options.top === 1 ? [best] : bestFirst([...labels.keys()], scores).slice(0, options.top);
      prediction.top = ranked.map((at) => ({ label: labels[at], probability: probabilities[at], score: scores[at] }));
    }
    if (options.label !== undefined) prediction.probability = probabilities[this.#indexOf(options.label)];
    return prediction;
  }

  #decideEach(scores: Float64Array, best: string): Prediction {
    const passed: number[] = [];
    let confidence = 1;
    for (let label = 0; label < scores.length; label++) {
      const probability = this.#probabilities[label];
      const passes = probability > (this.#policy.thresholds?.[label] ?? 0.5);
      if (passes) passed.push(label);
      confidence = Math.min(confidence, passes ? probability : 1 - probability);
    }
    const predictedLabels = bestFirst(passed, scores).map((label) => this.#labels[label]);
    return { predicted: predictedLabels[0] ?? null, predictedLabels, best, confidence };
  }

  #indexOf(label: string): number {
    const index = this.#labels.indexOf(label);
    if (index >= 0) return index;
    throw new BagwiseError(
      'bad-option',
      `the model has no label ${quoted(label)}. It has ${listed(this.#labels, 20)}.`,
    );
  }
}

/** Ties keep the order of the labels. */
export function bestFirst(labels: number[], scores: Float64Array): number[] {
  return labels.sort((a, b) => scores[b] - scores[a]);
}
