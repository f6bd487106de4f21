/**
 * Out-of-fold scores as data for a logistic fit. A row keeps its true labels and its likeliest others; the many
 * unlikely ones are sampled, and weighted to stand for the rest. Row r's candidates run from `starts[r]`.
 */
export interface Candidates {
  /** Scores for each candidate. */
  readonly width: number;
  readonly starts: readonly number[];
  readonly labels: readonly number[];
  readonly isTrue: readonly boolean[];
  readonly weights: readonly number[];
  readonly features: readonly number[];
}

const LIKELIEST = 12;
const SAMPLED = 12;

export class CandidateList implements Candidates {
  readonly width: number;
  readonly starts: number[] = [0];
  readonly labels: number[] = [];
  readonly isTrue: boolean[] = [];
  readonly weights: number[] = [];
  readonly features: number[] = [];

  constructor(width: number) {
    this.width = width;
  }

  /** `ranks` orders the row's labels, and is -Infinity for one that its fold did not learn. */
  add(ranks: Float64Array, truth: readonly number[], featureOf: (label: number, feature: number) => number): void {
    const stride = Math.max(1, Math.floor((ranks.length - LIKELIEST) / SAMPLED));
    const cutoff = stride === 1 ? -Infinity : largest(ranks, LIKELIEST);
    for (let label = 0; label < ranks.length; label++) {
      const isTrue = truth.includes(label);
      const isSure = isTrue || ranks[label] > cutoff;
      if (ranks[label] === -Infinity || !(isSure || (label + this.starts.length) % stride === 0)) continue;
      this.labels.push(label);
      this.isTrue.push(isTrue);
      this.weights.push(isSure ? 1 : stride);
      for (let feature = 0; feature < this.width; feature++) this.features.push(featureOf(label, feature));
    }
    this.starts.push(this.labels.length);
  }
}

/** The value that has `count` others above it. */
function largest(values: Float64Array, count: number): number {
  const top = new Float64Array(count + 1).fill(-Infinity);
  for (const value of values) {
    if (value <= top[count]) continue;
    let at = count;
    for (; at > 0 && top[at - 1] < value; at--) top[at] = top[at - 1];
    top[at] = value;
  }
  return top[count];
}
