import { argmax } from '../base/arrays.js';
import { BagwiseError } from '../base/errors.js';
import { labelSharesOf } from '../base/label-shares.js';
import type { Parsed } from '../base/options.js';
import { listed, quoted } from '../base/phrases.js';
import { speltAs } from '../base/relabelling/spellings.js';
import { option } from '../base/remedies.js';
import { applyLink, type Link, sigmoid } from '../weights/probabilities.js';
import type { Scored } from './components/component.js';
import { type DecisionPolicy, familiarityOf, fitFeatures, narrowed } from './policy.js';
import type { PREDICT_OPTIONS, Prediction } from './prediction.js';

export type DecisionOptions = Partial<Parsed<typeof PREDICT_OPTIONS>>;

type Thresholds = Pick<DecisionPolicy, 'thresholds' | 'recallThresholds'>;

/** Turns scores into an answer, by a model's policy. */
export class Decider {
  /** Each label's probability in the latest decision. */
  readonly probabilities: Float64Array;
  readonly #labels: readonly string[];
  readonly #link: Link;
  readonly #policy: DecisionPolicy;
  /** The thresholds under the latest `threshold` option, which is the same for every row of a file. */
  #overridden: (Thresholds & { readonly by: unknown }) | undefined;

  constructor(labels: readonly string[], link: Link, policy: DecisionPolicy) {
    this.#labels = labels;
    this.#link = link;
    this.#policy = policy;
    this.probabilities = new Float64Array(labels.length);
  }

  /**
   * Fills `probabilities`, which add up to less than 1 where the text may fit no label. Returns why the text gets no answer
   * whatever they are, if that is so.
   */
  weigh(scored: Scored, minFamiliarity?: number): Prediction['abstained'] {
    const { probabilities } = this;
    this.#calibrate(scored);
    applyLink(this.#link, probabilities);
    for (const [child, parent] of this.#policy.parents ?? [])
      probabilities[parent] = Math.max(probabilities[parent], probabilities[child]);
    const fit = this.#applyFit(scored);
    const least = minFamiliarity ?? this.#policy.minFamiliarity ?? 0;
    const isUnfamiliar =
      (least > 0 && this.familiarityOf(scored) < least) || (minFamiliarity === undefined && fit < 0.5);
    // With a single label to choose from, no text is evidence for it against another.
    const hasChoice = this.#labels.length > 1 || this.#link === 'sigmoid';
    return !(scored.hasEvidence && hasChoice) ? 'no-evidence' : isUnfamiliar ? 'unfamiliar' : undefined;
  }

  probabilitiesOf(scored: Scored): Float64Array {
    this.weigh(scored, 0);
    return this.probabilities;
  }

  familiarityOf({ typicality }: Scored): number {
    const { typicalities } = this.#policy;
    if (typicalities !== undefined) return familiarityOf(typicality, typicalities);
    const remedy = `Train it again (a count model needs ${option('calibrate')}), or calibrate it on a labelled sample.`;
    throw new BagwiseError('mismatch', `this model cannot tell familiarity. ${remedy}`);
  }

  decide(scored: Scored, options: DecisionOptions): Prediction {
    const labels = this.#labels;
    const { scores } = scored;
    const { probabilities } = this;
    const bar = this.weigh(scored, options.minFamiliarity);
    const best = argmax(scores);
    const prediction: Prediction =
      this.#link === 'sigmoid' ? this.#decideEach(scores, best, options) : this.#decideOne(best, options);
    const abstained = bar ?? prediction.abstained;
    if (abstained !== undefined) {
      Object.assign(prediction, { predicted: null, confidence: probabilities[best], abstained });
      prediction.predictedLabels?.splice(0);
    }
    if (options.familiarity) prediction.familiarity = this.familiarityOf(scored);
    if (options.top !== undefined) {
      const ranked = options.top === 1 ? [best] : bestFirst([...labels.keys()], scores).slice(0, options.top);
      prediction.top = ranked.map((at) => ({ label: labels[at], probability: probabilities[at], score: scores[at] }));
    }
    if (options.label !== undefined) prediction.probability = probabilities[this.#indexOf(options.label)];
    return prediction;
  }

  /** Multiplies `probabilities` by the chance that the text fits any label, and returns that chance. */
  #applyFit(scored: Scored): number {
    const { probabilities } = this;
    const { fit } = this.#policy;
    if (fit === undefined) return 1;
    const [confidence, familiarity] = fitFeatures(probabilities[argmax(scored.scores)], this.familiarityOf(scored));
    const chance = sigmoid(fit[0] * confidence + fit[1] * familiarity + fit[2]);
    for (let label = 0; label < probabilities.length; label++) probabilities[label] *= chance;
    return chance;
  }

  /** Writes each label's calibrated score into `probabilities`. */
  #calibrate({ scores, length, knownShare }: Scored): void {
    const values = this.probabilities;
    const {
      scale,
      lengthPower,
      gapPower,
      offset,
      shifts,
      leastKnownShare = 0,
      rank,
      positiveScale,
    } = this.#policy.calibration;
    const divisor = lengthPower === 0 ? 1 : Math.max(1, length) ** lengthPower;
    const factor = (knownShare < leastKnownShare ? (scale * knownShare) / leastKnownShare : scale) / divisor;
    for (let label = 0; label < scores.length; label++) values[label] = scores[label] + (shifts?.[label] ?? 0);
    const best = gapPower === 1 && rank === undefined ? 0 : values[argmax(values)];
    for (let label = 0; label < scores.length; label++) {
      const score = values[label];
      const own = score > 0 && positiveScale !== undefined ? positiveScale / divisor : factor;
      values[label] = own * narrowed(score, best, gapPower) + offset;
      if (rank !== undefined) values[label] += score === best ? rank[1] : (rank[0] * (score - best)) / divisor;
    }
  }

  #decideOne(best: number, options: DecisionOptions): Prediction {
    const { probabilities } = this;
    const { thresholds, recallThresholds } = this.#thresholdsUnder(options);
    const recalled = recallThresholds && recalledLabel(probabilities, recallThresholds);
    const given = recalled ?? best;
    const confidence = probabilities[given];
    const prediction: Prediction = { predicted: this.#labels[given], best: this.#labels[best], confidence };
    const least = options.minConfidence ?? (recalled === undefined ? this.#policy.minConfidence : 0);
    const fallsShort = recalled === undefined && thresholds !== undefined && confidence <= thresholds[given];
    if (confidence < least || fallsShort) prediction.abstained = 'low-confidence';
    return prediction;
  }

  /** Each label is decided by itself, so a doubtful one does not withhold a sure one. */
  #decideEach(scores: Float64Array, best: number, options: DecisionOptions): Prediction {
    const { probabilities } = this;
    const { thresholds } = this.#thresholdsUnder(options);
    const passed: number[] = [];
    for (let label = 0; label < scores.length; label++)
      if (probabilities[label] > (thresholds?.[label] ?? 0.5)) passed.push(label);
    const given = new Set(passed.filter((label) => probabilities[label] >= (options.minConfidence ?? 0)));
    for (const [child, parent] of this.#policy.parents ?? []) if (!given.has(parent)) given.delete(child);
    const predictedLabels = bestFirst([...given], scores).map((label) => this.#labels[label]);
    const prediction: Prediction = {
      predicted: predictedLabels[0] ?? null,
      predictedLabels,
      best: this.#labels[best],
      confidence: probabilities[predictedLabels.length > 0 ? this.#labels.indexOf(predictedLabels[0]) : best],
    };
    if (given.size === 0 && passed.length > 0) prediction.abstained = 'low-confidence';
    return prediction;
  }

  #thresholdsUnder({ threshold }: DecisionOptions): Thresholds {
    if (threshold === undefined) return this.#policy;
    if (this.#overridden?.by === threshold) return this.#overridden;
    const filled = (stored: readonly number[] | undefined, usual: number): number[] =>
      this.#labels.map((_, label) => stored?.[label] ?? usual);
    const thresholds = filled(this.#policy.thresholds, this.#link === 'sigmoid' ? 0.5 : 0);
    const recallThresholds = filled(this.#policy.recallThresholds, 1);
    // A threshold for all labels goes first, so that one for a single label wins over it.
    for (const { label, share } of labelSharesOf(threshold).sort((a, b) => Number(!!a.label) - Number(!!b.label))) {
      const [from, to] = label === undefined ? [0, undefined] : [this.#indexOf(label), this.#indexOf(label) + 1];
      // A stored threshold must be passed, and this one only reached.
      for (const list of [thresholds, recallThresholds]) list.fill(share - Number.EPSILON / 2, from, to);
    }
    this.#overridden = { by: threshold, thresholds, recallThresholds };
    return this.#overridden;
  }

  #indexOf(label: string): number {
    const exact = this.#labels.indexOf(label);
    const index = exact >= 0 ? exact : this.#labels.indexOf(speltAs(this.#labels, [label])[0]);
    if (index >= 0) return index;
    throw new BagwiseError(
      'bad-option',
      `the model has no label ${quoted(label)}. It has ${listed(this.#labels, 20)}.`,
    );
  }
}

/** Of the labels that pass their recall thresholds, the one that does so by the widest ratio. */
export function recalledLabel(probabilities: Float64Array, thresholds: readonly number[]): number | undefined {
  const ratios = probabilities.map((probability, label) =>
    probability > thresholds[label] ? 1 + probability / Math.max(thresholds[label], Number.EPSILON) : 0,
  );
  const widest = argmax(ratios);
  return ratios[widest] > 0 ? widest : undefined;
}

/** Ties keep the order of the labels. */
export function bestFirst(labels: number[], scores: Float64Array): number[] {
  return labels.sort((a, b) => scores[b] - scores[a]);
}
