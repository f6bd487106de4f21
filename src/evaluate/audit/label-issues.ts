// Which labels look wrong. As in confident learning (Northcutt, Jiang and Chuang 2021), each label is judged against
// the probability that its own rows usually get, so that a rare or hard label is not accused for being rare or hard.
import { sum } from '../../base/arrays.js';
import { wilsonInterval } from '../../metrics/statistics.js';
import type { Prediction } from '../../model/prediction.js';

/** A suspect's label has less than this part of the probability that the label's rows have on average. */
const OF_USUAL = 0.1;
/** It also has less than this part of the label's share of the rows: the text must speak against the label. */
const OF_SHARE = 0.3;
/** With many labels a document, the likeliest missing labels that are kept of a row. */
const MOST_MISSING = 3;

/** What a model that has not seen a row makes of its labels. */
export interface LabelIssue {
  /** The row's position in the dataset. */
  readonly row: number;
  /** 1 less the label's probability over its usual one, and at least 0. */
  readonly confidence: number;
  /** The likeliest other label, or the given set with its most doubtful yes or no reversed. */
  readonly suggested: readonly string[];
  readonly isSuspect: boolean;
}

export interface WrongLabels {
  readonly estimate: number;
  /** Its 95% interval. */
  readonly low: number;
  readonly high: number;
}

/** The rows that have a label or, with many labels a document, those that lack it. */
interface Side {
  rows: number;
  /** The rows that a model has judged, and the sum of its probabilities for them. */
  judged: number;
  total: number;
}

/** One thing that a row's labels assert. */
interface Claim {
  readonly side: Side;
  readonly probability: number;
  /** Whether the model would have said otherwise. */
  readonly isDisputed: boolean;
  readonly correction: readonly string[];
}

type Labelled = { readonly labels: readonly string[]; readonly unjudged?: readonly string[] };
type Ranking = NonNullable<Prediction['top']>;

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A position, drawn in proportion to its weight. The draws of turns 1, 2, 3… are spread evenly, and need no generator. */
function drawWeighted(weights: readonly number[], turn: number): number {
  let lot = ((turn * GOLDEN_RATIO) % 1) * sum(weights);
  let at = 0;
  for (; at < weights.length - 1 && lot >= weights[at]; at++) lot -= weights[at];
  return at;
}

const relative = ({ side, probability }: Claim): number =>
  side.total > 0 ? (probability * side.judged) / side.total : 1;

/** Gathers each row's out-of-fold probabilities, and then judges all rows together. */
export class LabelJudge {
  readonly #sides = new Map<string, [has: Side, lacks: Side]>();
  readonly #claims: Claim[][];
  /** For each row, a wrong label that it might have been given. */
  readonly #decoys: Claim[] = [];

  constructor(
    private readonly rows: readonly Labelled[],
    private readonly multiLabel: boolean,
  ) {
    this.#claims = rows.map(() => []);
    for (const label of rows.flatMap(({ labels }) => labels)) {
      const [has, lacks] = this.#sidesOf(label);
      has.rows++;
      lacks.rows--;
    }
  }

  /** `top` holds all the model's labels. A model has no ground to doubt a text in which it knows nothing. */
  add(row: number, { top = [], abstained }: Prediction): void {
    if (abstained === 'no-evidence') return;
    this.#claims[row] = this.multiLabel ? this.#claimsOfSet(this.rows[row], top) : this.#claimOfLabel(row, top);
  }

  /** All rows, the most doubtful first. */
  issues(): LabelIssue[] {
    const issues = this.#claims.map((claims, row): LabelIssue => {
      const [claim] = claims.toSorted((a, b) => relative(a) - relative(b));
      if (claim === undefined) return { row, confidence: 0, suggested: this.rows[row].labels, isSuspect: false };
      const confidence = Math.max(0, 1 - relative(claim));
      return { row, confidence, suggested: claim.correction, isSuspect: this.#plausibility(claim) < 1 };
    });
    return issues.sort((a, b) => b.confidence - a.confidence);
  }

  /**
   * Half of the decoys are less plausible than their median, and hardly any right label is. So the rows below that
   * median are about half of the wrong ones. There is no estimate where the model cannot even suspect half of the decoys.
   */
  wrongLabels(): WrongLabels | undefined {
    const decoys = Float64Array.from(this.#decoys, (decoy) => this.#plausibility(decoy)).sort();
    const median = decoys[decoys.length >> 1];
    if (!(median < 1)) return undefined;
    const { length } = this.rows;
    const below = this.#claims.filter(([claim]) => claim && this.#plausibility(claim) <= median).length;
    const [low, high] = wilsonInterval(below, length).map((share) => Math.round(Math.min(1, 2 * share) * length));
    return { estimate: Math.min(length, 2 * below), low, high };
  }

  /** Below 1 for a suspect. */
  #plausibility(claim: Claim): number {
    const share = claim.side.rows / this.rows.length;
    return claim.isDisputed ? Math.max(relative(claim) / OF_USUAL, claim.probability / share / OF_SHARE) : Infinity;
  }

  #sidesOf(label: string): [has: Side, lacks: Side] {
    const sides = this.#sides.get(label) ?? [
      { rows: 0, judged: 0, total: 0 },
      { rows: this.rows.length, judged: 0, total: 0 },
    ];
    this.#sides.set(label, sides);
    return sides;
  }

  #claimOfLabel(row: number, ranking: Ranking): Claim[] {
    const at = ranking.findIndex(({ label }) => label === this.rows[row].labels[0]);
    if (at < 0 || ranking.length < 2) return [];
    const claimAt = (rank: number): Claim => ({
      side: this.#sidesOf(ranking[rank].label)[0],
      probability: ranking[rank].probability,
      isDisputed: rank > 0,
      correction: [ranking[rank > 0 ? 0 : 1].label],
    });
    // The decoy is a label other than the best, drawn in proportion to its rows.
    const sizes = ranking.map(({ label }, rank) => (rank === 0 ? 0 : this.#sidesOf(label)[0].rows));
    this.#decoys.push(claimAt(drawWeighted(sizes, row + 1)));
    return [tallied(claimAt(at))];
  }

  #claimsOfSet({ labels, unjudged = [] }: Labelled, ranking: Ranking): Claim[] {
    let missing = 0;
    return ranking.flatMap(({ label, probability: ofYes }) => {
      if (unjudged.includes(label)) return [];
      const has = labels.includes(label);
      const probability = has ? ofYes : 1 - ofYes;
      const correction = has ? labels.filter((own) => own !== label) : [...labels, label];
      const claim = tallied({
        side: this.#sidesOf(label)[has ? 0 : 1],
        probability,
        isDisputed: probability < 0.5,
        correction,
      });
      return has || missing++ < MOST_MISSING ? claim : [];
    });
  }
}

/** Counts a claim towards the usual probability of its side. */
function tallied(claim: Claim): Claim {
  claim.side.judged++;
  claim.side.total += claim.probability;
  return claim;
}
