import { mcNemar, ratio, Z_95 } from './statistics.js';

/** Two methods on the same documents. */
export interface Comparison {
  readonly methods: readonly [first: string, second: string];
  /** The first's accuracy less the second's. */
  readonly difference: number;
  /** How many documents only the first got right, and only the second. */
  readonly onlyRight: readonly [first: number, second: number];
  /** Of McNemar's exact test, two-sided. */
  readonly p: number;
  /** At the 5% level, after Holm's correction for the number of pairs. */
  readonly significant: boolean;
}

/** A method, and for each document 1 if it was right. */
export interface Contestant {
  readonly method: string;
  readonly right: Uint8Array;
}

const LEVEL = 0.05;

/** One share less another, where both are of the same documents. */
export interface PairedTest {
  readonly difference: number;
  /** The 95% interval of the difference. */
  readonly low: number;
  readonly high: number;
  /** Of McNemar's exact test, two-sided. */
  readonly p: number;
  /** At the 5% level. */
  readonly significant: boolean;
}

/**
 * Only the documents on which the two sides disagree bear on a difference. The interval is Wald's with one more such
 * document on each side, so that it does not shrink to nothing where there are few.
 */
export function pairedTest(onlyFirst: number, onlySecond: number, documents: number): PairedTest {
  const padded = documents + 2;
  const centre = (onlyFirst - onlySecond) / padded;
  const reach = Z_95 * Math.sqrt(((onlyFirst + onlySecond + 2) / padded - centre ** 2) / padded);
  const p = mcNemar(onlyFirst, onlySecond);
  const interval = { low: Math.max(-1, centre - reach), high: Math.min(1, centre + reach) };
  return { difference: ratio(onlyFirst - onlySecond, documents), ...interval, p, significant: p < LEVEL };
}

function compare(first: Contestant, second: Contestant): Omit<Comparison, 'significant'> {
  let [onlyFirst, onlySecond] = [0, 0];
  first.right.forEach((right, document) => {
    if (right > second.right[document]) onlyFirst++;
    if (right < second.right[document]) onlySecond++;
  });
  return {
    methods: [first.method, second.method],
    difference: ratio(onlyFirst - onlySecond, first.right.length),
    onlyRight: [onlyFirst, onlySecond],
    p: mcNemar(onlyFirst, onlySecond),
  };
}

/** Every pair of methods. */
export function compareAll(contestants: readonly Contestant[]): Comparison[] {
  const pairs = contestants.flatMap((first, at) => contestants.slice(at + 1).map((second) => compare(first, second)));
  // Holm (1979): the smallest p must pass LEVEL / m, the next LEVEL / (m - 1), and so on until one fails.
  const ascending = pairs.map(({ p }) => p).sort((a, b) => a - b);
  const firstFailure = ascending.find((p, rank) => p > LEVEL / (pairs.length - rank)) ?? Number.POSITIVE_INFINITY;
  return pairs.map((pair) => ({ ...pair, significant: pair.p < firstFailure }));
}
