// How the chance of a false alarm is divided among the labels' tests: a weighted Bonferroni correction.
//
// In equal parts, each of many labels gets so little that its share can triple unnoticed. Fisher's test looks only at
// how a label's rows divide between the two periods, and takes their total as given. So the totals may say where to
// look hardest, and the chance of a false alarm stays the same.

import { sum } from '../../base/arrays.js';
import { type Count, effectSize } from '../../metrics/share-change.js';

/** Parts that add up to 1: about a half for the highest value, a sixth for the next, then a twelfth, and so on. */
function partsByRank(values: readonly number[]): number[] {
  const parts = values.map(() => 0);
  const order = [...values.keys()].sort((a, b) => values[b] - values[a]);
  for (const [rank, at] of order.entries()) parts[at] = 1 / ((rank + 1) * (rank + 2));
  const whole = sum(parts);
  return parts.map((part) => part / whole);
}

/**
 * Divides `level` in up to three ways: equally, in favour of the commonest labels, and in favour of those that are
 * commoner than in `training`. `totals` are of both periods together, and `training` must be of other rows than theirs.
 */
export function labelLevels(level: number, totals: readonly Count[], training: readonly Count[] | undefined): number[] {
  const ways = [totals.map(() => 1 / totals.length), partsByRank(totals.map(([count]) => count))];
  if (training) ways.push(partsByRank(totals.map((total, label) => effectSize(total, training[label]))));
  return totals.map((_, label) => (level * sum(ways.map((parts) => parts[label]))) / ways.length);
}
