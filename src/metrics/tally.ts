import { byCodePoint } from '../base/labels.js';
import { checkLimit, LIMITS } from '../base/limits.js';
import { type Answer, isAnswered, isOutside, judged, labelsOf } from './answer.js';
import {
  addToBins,
  type Bin,
  COVERAGE_THRESHOLDS,
  coverageBin,
  emptyBins,
  mergeBins,
  RELIABILITY_BINS,
  reliabilityBin,
} from './bins.js';
import { type Probabilities, Rankings, type RankingsData } from './ranking.js';

const NO_TOTALS = {
  /** The rows that fit a label. Only `outside`, `outsideRefused` and `answered` count the others. */
  documents: 0,
  right: 0,
  /** Right, and not by giving no label to a row that has none. */
  rightWithLabels: 0,
  bestJudged: 0,
  bestRight: 0,
  answered: 0,
  answeredRight: 0,
  outside: 0,
  outsideRefused: 0,
};
type Totals = typeof NO_TOTALS;

const NO_COUNTS = {
  tp: 0,
  fp: 0,
  fn: 0,
  /** Rows for which nobody judged the label. */
  unjudged: 0,
  /** How often the label was given in an answer that was not withheld, and how often rightly. */
  answered: 0,
  answeredRight: 0,
};
export type LabelCounts = typeof NO_COUNTS;

type Counted = readonly (readonly [key: string, count: number])[];

/** A tally as plain data, for JSON and for other threads. */
export interface TallyData {
  readonly multiLabel: boolean;
  readonly totals: Totals;
  readonly labels: readonly (readonly [label: string, counts: LabelCounts])[];
  /** Mistakes between one true label and one answer. */
  readonly confusions: readonly (readonly [truth: string, answer: string, count: number])[];
  /** How often each true set of labels occurs, other than those of one label. The key is JSON. */
  readonly sets: Counted;
  /** How often each label is the only true one. */
  readonly singles: Counted;
  /** Answers that are partly right. The key is JSON: how many labels are right, how many are given, and how many true. */
  readonly overlaps: Counted;
  readonly reliability: readonly Bin[];
  readonly coverage: readonly Bin[];
  readonly rankings: RankingsData;
  /** One ranking, by familiarity, in which the rows that fit a label are the positives. */
  readonly familiarity: RankingsData;
}

/** What may be known of a row beside its truth and its answer. */
export interface RowDetails {
  /** The row is left out of these labels' figures. */
  readonly unjudged?: readonly string[];
  readonly probabilities?: Probabilities;
}

const FITS = ['fits'];

function increase(counts: Map<string, number>, key: string, by: number): void {
  counts.set(key, (counts.get(key) ?? 0) + by);
}

function addTo<Name extends string>(counts: Record<Name, number>, others: Record<Name, number>): void {
  for (const name in counts) counts[name] += others[name];
}

function sorted<Value>(map: Map<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => byCodePoint(a, b));
}

/** Everything that an evaluation needs, in bounded memory. Tallies add up exactly and in any order. */
export class Tally {
  readonly #outside: string | undefined;
  #multiLabel = false;
  readonly #totals: Totals = { ...NO_TOTALS };
  readonly #labels = new Map<string, LabelCounts>();
  readonly #takenFor = new Map<string, Map<string, number>>();
  readonly #sets = new Map<string, number>();
  readonly #singles = new Map<string, number>();
  readonly #overlaps = new Map<string, number>();
  readonly #reliability = emptyBins(RELIABILITY_BINS);
  readonly #coverage = emptyBins(COVERAGE_THRESHOLDS.length);
  readonly #rankings = new Rankings();
  readonly #familiarity = new Rankings();

  /** Rows with the label `outside` fit no label: refusing one is right, and answering it is wrong. */
  constructor(outside?: string) {
    this.#outside = outside;
  }

  static sum(parts: Iterable<TallyData>): TallyData {
    const sum = new Tally();
    for (const part of parts) sum.merge(part);
    return sum.toJSON();
  }

  /** Counts one document. A list on either side, other than one true label, makes the tally multi-label. */
  add(truth: readonly string[], answer: Answer, { unjudged, probabilities }: RowDetails = {}): void {
    const { predictedLabels, confidence, abstained, familiarity } = answer;
    const totals = this.#totals;
    const fits = !isOutside(truth, this.#outside);
    const given = judged(labelsOf(answer), unjudged);
    const right = fits && this.#addLabels(truth, given, unjudged);
    const answered = isAnswered(answer, this.#outside);
    this.#multiLabel ||= predictedLabels !== undefined || truth.length !== 1;

    if (answered) {
      totals.answered++;
      if (right) totals.answeredRight++;
      for (const label of given) {
        const counts = this.#countsOf(label);
        counts.answered++;
        if (truth.includes(label)) counts.answeredRight++;
      }
    }
    if (fits) {
      this.#addConfidence(truth, answer, right, unjudged);
      if (probabilities !== undefined) this.#rankings.add(probabilities, truth, unjudged);
    } else {
      totals.outside++;
      if (!answered) totals.outsideRefused++;
    }
    if (this.#outside !== undefined && familiarity !== undefined) {
      this.#familiarity.add({ labels: FITS, values: [familiarity] }, fits ? FITS : []);
    }
    // With many labels a document, each label has its own threshold, so no one confidence decides on an answer.
    const isBarred = abstained === 'no-evidence' || abstained === 'unfamiliar' || isOutside(given, this.#outside);
    if (confidence !== undefined && predictedLabels === undefined && !isBarred) {
      addToBins(this.#coverage, coverageBin(confidence), confidence, right);
    }
  }

  merge(other: TallyData): void {
    this.#multiLabel ||= other.multiLabel;
    addTo(this.#totals, other.totals);
    for (const [label, counts] of other.labels) addTo(this.#countsOf(label), counts);
    for (const [truth, answer, count] of other.confusions) this.#addConfusion(truth, answer, count);
    for (const [key, count] of other.sets) increase(this.#sets, key, count);
    for (const [label, count] of other.singles) increase(this.#singles, label, count);
    for (const [key, count] of other.overlaps) increase(this.#overlaps, key, count);
    mergeBins(this.#reliability, other.reliability);
    mergeBins(this.#coverage, other.coverage);
    this.#rankings.merge(other.rankings);
    this.#familiarity.merge(other.familiarity);
  }

  toJSON(): TallyData {
    return {
      multiLabel: this.#multiLabel,
      totals: { ...this.#totals },
      labels: sorted(this.#labels).map(([label, counts]) => [label, { ...counts }]),
      confusions: sorted(this.#takenFor).flatMap(([truth, row]) =>
        sorted(row).map((cell) => [truth, ...cell] as const),
      ),
      sets: sorted(this.#sets),
      singles: sorted(this.#singles),
      overlaps: sorted(this.#overlaps),
      reliability: this.#reliability.map((bin) => [...bin]),
      coverage: this.#coverage.map((bin) => [...bin]),
      rankings: this.#rankings.toJSON(),
      familiarity: this.#familiarity.toJSON(),
    };
  }

  /** Counts the labels of a row that fits some, and says whether exactly the true ones were given. */
  #addLabels(truth: readonly string[], given: readonly string[], unjudged: readonly string[] | undefined): boolean {
    let hits = 0;
    for (const label of truth) {
      const isGiven = given.includes(label);
      this.#countsOf(label)[isGiven ? 'tp' : 'fn']++;
      if (isGiven) hits++;
    }
    for (const label of given) if (!truth.includes(label)) this.#countsOf(label).fp++;
    if (unjudged !== undefined) for (const label of unjudged) this.#countsOf(label).unjudged++;
    if (truth.length === 1) increase(this.#singles, truth[0], 1);
    else increase(this.#sets, JSON.stringify(truth.toSorted(byCodePoint)), 1);

    const right = hits === truth.length && hits === given.length;
    this.#totals.documents++;
    if (right) this.#totals.right++;
    if (right && hits > 0) this.#totals.rightWithLabels++;
    if (!right && hits > 0) increase(this.#overlaps, `[${hits},${given.length},${truth.length}]`, 1);
    if (!right && truth.length === 1 && given.length === 1) this.#addConfusion(truth[0], given[0], 1);
    return right;
  }

  #addConfidence(truth: readonly string[], answer: Answer, right: boolean, unjudged?: readonly string[]): void {
    const { best, predictedLabels, confidence, top } = answer;
    if (best !== null && unjudged?.includes(best)) return;
    const bestRight = best !== null && truth.includes(best);
    this.#totals.bestJudged++;
    if (bestRight) this.#totals.bestRight++;
    const isSingle = predictedLabels === undefined && truth.length === 1;
    const probability = predictedLabels === undefined ? confidence : top?.[0]?.probability;
    if (probability === undefined) return;
    addToBins(this.#reliability, reliabilityBin(probability), probability, isSingle ? right : bestRight);
  }

  #addConfusion(truth: string, answer: string, count: number): void {
    const row = this.#takenFor.get(truth) ?? new Map<string, number>();
    this.#takenFor.set(truth, row);
    increase(row, answer, count);
  }

  #countsOf(label: string): LabelCounts {
    let counts = this.#labels.get(label);
    if (counts === undefined) {
      checkLimit(this.#labels.size + 1, LIMITS.labels);
      counts = { ...NO_COUNTS };
      this.#labels.set(label, counts);
    }
    return counts;
  }
}
