import { wilsonInterval } from '../../metrics/statistics.js';

/** An answer that could be given, with how sure the model is of it. */
export interface ScoredAnswer {
  readonly probability: number;
  readonly isRight: boolean;
}

/** Giving every answer above `threshold`. */
export interface OperatingPoint {
  readonly threshold: number;
  readonly given: number;
  readonly right: number;
}

/** The precision that is promised is the lower end of a one-sided 90% interval. */
const Z_MARGIN = 1.2816;

/** Every way to cut some bets, from the strictest. A threshold lies midway between two probabilities. */
export function operatingPointsOf(bets: readonly ScoredAnswer[], lowest: number = 0): OperatingPoint[] {
  const sorted = bets.toSorted((a, b) => b.probability - a.probability);
  const cuts: OperatingPoint[] = [];
  let right = 0;
  for (const [at, { probability, isRight }] of sorted.entries()) {
    if (isRight) right++;
    const next = sorted[at + 1]?.probability;
    if (next !== probability)
      cuts.push({ threshold: next === undefined ? lowest : (probability + next) / 2, given: at + 1, right });
  }
  return cuts;
}

export function assuredPrecision({ right, given }: OperatingPoint): number {
  return wilsonInterval(right, given, Z_MARGIN)[0];
}

/** The most generous cut whose precision is assured, if any is. */
export function pointForPrecision(cuts: readonly OperatingPoint[], precision: number): OperatingPoint | undefined {
  return cuts.findLast((cut) => assuredPrecision(cut) >= precision);
}

export function bestPoint(
  cuts: readonly OperatingPoint[],
  merit: (cut: OperatingPoint) => number,
): OperatingPoint | undefined {
  return cuts.length === 0 ? undefined : cuts.reduce((best, cut) => (merit(cut) > merit(best) ? cut : best));
}
