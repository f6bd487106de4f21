// How well scores rank a label's rows above the others: average precision, and the area under the ROC curve.

/** The scores of the rows that have a label, and of those that lack it. */
type Sides = readonly [positives: number[], negatives: number[]];

/** Rankings as plain data. When `binned`, a side holds the count of each bin, and otherwise the scores themselves. */
export interface RankingsData {
  readonly binned: boolean;
  readonly rows: number;
  readonly scores: number;
  readonly labels: readonly (readonly [label: string, ...Sides])[];
}

/** A probability for each label. The tally copies what it needs, so the caller may reuse the array. */
export interface Probabilities {
  readonly labels: readonly string[];
  readonly values: ArrayLike<number>;
}

export interface RankingFigures {
  readonly averagePrecision: number;
  readonly rocAuc: number;
}

/** Up to these sizes every score is kept and the figures are exact. Past either, scores are counted in bins. */
const MOST_EXACT_ROWS = 100_000;
const MOST_EXACT_SCORES = 2_500_000;
/** Each label's bins take 32 kB. */
const MOST_LABELS = 2000;

const BINS = 2048;
const EVEN_ODDS_BIN = 1280;
const HIGH_WORD_OF_HALF = 0x3fe00000;
const ONE_OCTAVE = 2 ** 20;
const float = new DataView(new ArrayBuffer(8));

/**
 * Bins are narrow near even odds and widen with the log odds, so that they still tell 1e-200 from 1e-300. A float's high
 * word is close to its logarithm, and far quicker. There are 128 bins for each doubling of that distance from a half.
 */
function binOf(probability: number): number {
  float.setFloat64(0, probability < 0.5 ? probability : 1 - probability);
  const distance = ONE_OCTAVE + HIGH_WORD_OF_HALF - float.getInt32(0);
  const exponent = 31 - Math.clz32(distance);
  const offset = 128 * (exponent - 20) + ((distance >> (exponent - 7)) & 127);
  return probability < 0.5 ? EVEN_ODDS_BIN - 1 - offset : Math.min(BINS - 1, EVEN_ODDS_BIN + offset);
}

function binned(scores: readonly number[]): number[] {
  const counts = Array<number>(BINS).fill(0);
  for (const score of scores) counts[binOf(score)]++;
  return counts;
}

const [POSITIVE, NEGATIVE, NEITHER] = [0, 1, 2];
const NONE: readonly string[] = [];

/** A list of labels, made ready for many rows. */
interface Columns {
  readonly labels: readonly string[];
  readonly sides: readonly Sides[];
  readonly positions: ReadonlyMap<string, number>;
  /** The side that the current row is on for each label. A spare place at the end takes the labels that the list lacks. */
  readonly sideAt: Uint8Array;
}

/** Gathers each label's scores in bounded memory. The figures do not depend on the order of rows or of merges. */
export class Rankings {
  #binned = false;
  #rows = 0;
  #scores = 0;
  readonly #sides = new Map<string, Sides>();
  /** Rows come with the same list of labels again and again, so its look-ups are kept. */
  #recent: Columns | undefined;

  add({ labels, values }: Probabilities, truth: readonly string[], unjudged: readonly string[] = NONE): void {
    if (labels.length > MOST_LABELS) return;
    this.#grow(1, labels.length);
    if (labels !== this.#recent?.labels) this.#recent = this.#columnsOf(labels);
    const { sides, positions, sideAt } = this.#recent;
    for (const label of truth) sideAt[positions.get(label) ?? labels.length] = POSITIVE;
    for (const label of unjudged) sideAt[positions.get(label) ?? labels.length] = NEITHER;
    for (let at = 0; at < labels.length; at++) {
      const side = sideAt[at];
      sideAt[at] = NEGATIVE;
      if (side === NEITHER) continue;
      if (this.#binned) sides[at][side][binOf(values[at])]++;
      else sides[at][side].push(values[at]);
    }
  }

  merge(other: RankingsData): void {
    this.#grow(other.rows, other.scores);
    for (const [label, ...sides] of other.labels) {
      this.#sidesOf(label).forEach((side, at) => {
        if (other.binned) for (let bin = 0; bin < BINS; bin++) side[bin] += sides[at][bin];
        else if (this.#binned) for (const score of sides[at]) side[binOf(score)]++;
        else for (const score of sides[at]) side.push(score);
      });
    }
  }

  toJSON(): RankingsData {
    const labels = [...this.#sides].map(([label, sides]) => [label, sides[0].slice(), sides[1].slice()] as const);
    return { binned: this.#binned, rows: this.#rows, scores: this.#scores, labels };
  }

  #columnsOf(labels: readonly string[]): Columns {
    return {
      labels,
      sides: labels.map((label) => this.#sidesOf(label)),
      positions: new Map(labels.map((label, at) => [label, at])),
      sideAt: new Uint8Array(labels.length + 1).fill(NEGATIVE),
    };
  }

  #sidesOf(label: string): Sides {
    let sides = this.#sides.get(label);
    if (sides === undefined) {
      sides = this.#binned ? [binned([]), binned([])] : [[], []];
      this.#sides.set(label, sides);
    }
    return sides;
  }

  #grow(rows: number, scores: number): void {
    this.#rows += rows;
    this.#scores += scores;
    if (this.#binned || (this.#rows <= MOST_EXACT_ROWS && this.#scores <= MOST_EXACT_SCORES)) return;
    this.#binned = true;
    for (const [label, sides] of this.#sides) this.#sides.set(label, [binned(sides[0]), binned(sides[1])]);
    this.#recent = undefined;
  }
}

/**
 * Exact scores as counts at ascending levels, like bins. Only the positives need sorting: each of their distinct scores
 * is a level, and the negatives between two of them share one. The lowest levels are for a score of 0.
 */
function levelsOf([positives, negatives]: Sides): Sides {
  const cuts = Float64Array.from(new Set(positives).add(0)).sort();
  function count(scores: readonly number[]): number[] {
    const counts = Array<number>(2 * cuts.length).fill(0);
    for (let at = 0; at < scores.length; at++) {
      const score = scores[at];
      let low = 0;
      // Most negatives lie below every positive.
      let high = score < cuts[1] ? 1 : cuts.length;
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (cuts[middle] <= score) low = middle;
        else high = middle;
      }
      counts[2 * low + (score > cuts[low] ? 1 : 0)]++;
    }
    return counts;
  }
  return [count(positives), count(negatives)];
}

/**
 * The figures of one label, as scikit-learn defines them: rows with equal scores pass a threshold together.
 * Of the `positives` and `negatives`, those without a score rank last: their fold's model had not learned the label.
 */
export function rankingFigures(sides: Sides, isBinned: boolean, positives: number, negatives: number): RankingFigures {
  const [positivesAt, negativesAt] = isBinned ? sides : levelsOf(sides);
  let [tp, fp, precisions, orderedPairs] = [0, 0, 0, 0];
  for (let level = positivesAt.length - 1; level >= 0; level--) {
    const hits = level > 0 ? positivesAt[level] : positives - tp;
    const misses = level > 0 ? negativesAt[level] : negatives - fp;
    orderedPairs += misses * (tp + hits / 2);
    tp += hits;
    fp += misses;
    if (hits > 0) precisions += (hits * tp) / (tp + fp);
  }
  return { averagePrecision: precisions / positives, rocAuc: orderedPairs / (positives * negatives) };
}
