import { wilsonInterval } from '../../metrics/statistics.js';

/** An answer that could be given, with how sure the model is of it. */
export interface ScoredAnswer {
  readonly probability: number;
  readonly isRight: boolean;
  readonly group: number;
}

/** What giving every answer above `threshold` would yield. */
export interface OperatingPoint {
  readonly threshold: number;
  readonly given: number;
  readonly right: number;
  /** The independent groups among the answers given. */
  readonly groups: number;
}

/** Every threshold that makes a difference, from the strictest. Each lies midway between two probabilities. */
export function operatingPointsOf(answers: readonly ScoredAnswer[], lowest: number = 0): OperatingPoint[] {
  const sorted = answers.toSorted((a, b) => b.probability - a.probability);
  const points: OperatingPoint[] = [];
  const groups = new Set<number>();
  let right = 0;
  for (const [at, { probability, isRight, group }] of sorted.entries()) {
    if (isRight) right++;
    groups.add(group);
    const next = sorted[at + 1]?.probability;
    if (next === probability) continue;
    const threshold = next === undefined ? lowest : Math.min(1, (probability + next) / 2);
    points.push({ threshold, given: at + 1, right, groups: groups.size });
  }
  return points;
}

/** What is promised is the lower end of a one-sided 90% interval. */
const Z_MARGIN = 1.2816;

/** The share that can be promised, when `share` was measured on so many independent groups. */
export function assured(share: number, groups: number): number {
  return wilsonInterval(share * groups, groups, Z_MARGIN)[0];
}

export function assuredPrecision({ right, given, groups }: OperatingPoint): number {
  return assured(right / given, groups);
}

/** The fewest groups on which a measured `share` would assure `target`. It is infinite unless the share is higher. */
export function groupsToAssure(target: number, share: number): number {
  return share <= target ? Infinity : (Z_MARGIN ** 2 * target * (1 - target)) / (share - target) ** 2;
}

/** The most generous point whose precision is assured, if any is. */
export function pointForPrecision(points: readonly OperatingPoint[], precision: number): OperatingPoint | undefined {
  return points.findLast((point) => assuredPrecision(point) >= precision);
}

export function bestPoint(
  points: readonly OperatingPoint[],
  merit: (point: OperatingPoint) => number,
): OperatingPoint | undefined {
  return points.length === 0 ? undefined : points.reduce((best, point) => (merit(point) > merit(best) ? point : best));
}
