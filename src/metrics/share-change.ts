// Whether a share has changed between two independent sets of rows.

/** How many of some rows have a property. */
export type Count = readonly [count: number, rows: number];

export const shareOf = ([count, rows]: Count): number => count / rows;

/** With the same totals, how many times as likely it is that the first rows have a higher count than the one found. */
function oddsOfMore([first, firstRows]: Count, [second, secondRows]: Count): number {
  let total = 0;
  // Each table's probability follows from the one before. The sum ends when it stops growing, or overflows.
  for (let moved = 0, odds = 1; odds > total * Number.EPSILON; moved++) {
    const waysForward = (second - moved) * (firstRows - first - moved);
    const waysBack = (first + moved + 1) * (secondRows - second + moved + 1);
    odds *= waysForward / waysBack;
    total += odds;
  }
  return total;
}

/**
 * Fisher's exact test, two-sided: how often luck alone gives so wide a gap. The table that was found counts half (the
 * mid-p value), since the plain test is several times stricter than its level where counts are small.
 */
export function fisherTest(first: Count, second: Count): number {
  const [more, fewer] = [oddsOfMore(first, second), oddsOfMore(second, first)];
  return (2 * Math.min(more, fewer) + 1) / (more + fewer + 1);
}

/** Cohen's h. It is 0.15 from 50% to 57.5%, from 5% to 8.8%, and from 1% to 3%. */
export function effectSize(first: Count, second: Count): number {
  return 2 * (Math.asin(Math.sqrt(shareOf(first))) - Math.asin(Math.sqrt(shareOf(second))));
}
