/**
 * Out-of-fold scores as data for a logistic fit. A row keeps its true labels and its likeliest others; the many
 * unlikely ones are sampled, and weighted to stand for the rest. Row r's candidates run from `starts[r]`.
 */
export interface Candidates {
  /** Scores for each candidate. */
  readonly width: number;
  readonly starts: Int32Array;
  readonly labels: Int32Array;
  /** 1 or 0. */
  readonly isTrue: Uint8Array;
  readonly weights: Float64Array;
  readonly features: Float64Array;
}

/** How many of a row's likeliest labels are kept, and about how many of the others. */
const USUAL = { likeliest: 12, sampled: 12 };
/** Where labels compete and rows are many, half as many fit as well. */
const FEWER = { likeliest: 8, sampled: 4, fromRows: 4000 };

/** Collects candidates row by row. */
export class CandidateList {
  readonly #width: number;
  readonly #starts: number[] = [0];
  readonly #labels: number[] = [];
  readonly #isTrue: number[] = [];
  readonly #weights: number[] = [];
  readonly #features: number[] = [];
  readonly #sampled: number;
  /** The highest ranks of the current row: its likeliest labels', and the next. */
  readonly #top: Float64Array;

  /** `competingRows` is the number of rows to come, if their labels compete. */
  constructor(width: number, competingRows: number = 0) {
    const { likeliest, sampled } = competingRows < FEWER.fromRows ? USUAL : FEWER;
    this.#sampled = sampled;
    this.#top = new Float64Array(likeliest + 1);
    this.#width = width;
  }

  /** `ranks` orders the row's labels, and is -Infinity for one that its fold did not learn. */
  add(ranks: Float64Array, truth: readonly number[], featureOf: (label: number, feature: number) => number): void {
    const stride = Math.max(1, Math.floor((ranks.length - this.#top.length + 1) / this.#sampled));
    const cutoff = stride === 1 ? -Infinity : this.#cutoffOf(ranks);
    for (let label = 0; label < ranks.length; label++) {
      const isTrue = truth.includes(label);
      const isSure = isTrue || ranks[label] > cutoff;
      if (ranks[label] === -Infinity || !(isSure || (label + this.#starts.length) % stride === 0)) continue;
      this.#labels.push(label);
      this.#isTrue.push(isTrue ? 1 : 0);
      this.#weights.push(isSure ? 1 : stride);
      for (let feature = 0; feature < this.#width; feature++) this.#features.push(featureOf(label, feature));
    }
    this.#starts.push(this.#labels.length);
  }

  finish(): Candidates {
    return {
      width: this.#width,
      starts: new Int32Array(this.#starts),
      labels: new Int32Array(this.#labels),
      isTrue: new Uint8Array(this.#isTrue),
      weights: new Float64Array(this.#weights),
      features: new Float64Array(this.#features),
    };
  }

  /** The rank that has the likeliest labels above it. */
  #cutoffOf(ranks: Float64Array): number {
    const top = this.#top.fill(-Infinity);
    const last = top.length - 1;
    for (let label = 0; label < ranks.length; label++) {
      const rank = ranks[label];
      if (rank <= top[last]) continue;
      let at = last;
      for (; at > 0 && top[at - 1] < rank; at--) top[at] = top[at - 1];
      top[at] = rank;
    }
    return top[last];
  }
}
