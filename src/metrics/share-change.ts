// Whether a share has changed between two independent sets of rows.

/** How many of some rows have a property. */
export type Count = readonly [count: number, rows: number];

/** The likelihood-ratio statistic G of the 2×2 table, with Yates's half count, which keeps it sound for rare properties. */
export function likelihoodRatio([first, firstRows]: Count, [second, secondRows]: Count): number {
  const pooled = (first + second) / (firstRows + secondRows);
  const excess = Math.max(0, Math.abs(first - pooled * firstRows) - 0.5) * Math.sign(first - pooled * firstRows);
  const term = (expected: number, by: number): number => (by === 0 ? 0 : (expected + by) * Math.log(1 + by / expected));
  const ofRows = (rows: number, by: number): number => term(pooled * rows, by) + term((1 - pooled) * rows, -by);
  return 2 * (ofRows(firstRows, excess) + ofRows(secondRows, -excess));
}

/** Whether luck alone gives so wide a gap less often than `level`, by an upper bound on the tail of χ² with one degree. */
export function isSignificant(first: Count, second: Count, level: number): boolean {
  const statistic = likelihoodRatio(first, second);
  return statistic > 0 && Math.exp(-statistic / 2) * Math.sqrt(2 / (Math.PI * statistic)) < level;
}

/** Cohen's h. It is 0.15 from 50% to 57.5%, from 5% to 8.8%, and from 1% to 3%. */
export function effectSize([first, firstRows]: Count, [second, secondRows]: Count): number {
  return 2 * (Math.asin(Math.sqrt(first / firstRows)) - Math.asin(Math.sqrt(second / secondRows)));
}
