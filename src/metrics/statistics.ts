/** A share in which 0/0 is 0. */
export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

export function mean(values: readonly number[]): number {
  return ratio(
    values.reduce((sum, value) => sum + value, 0),
    values.length,
  );
}

/** The standard deviation of a sample. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return Math.sqrt(ratio(squares, values.length - 1));
}

/** F_β, in which recall counts β times as much as precision. */
export function fBeta(precision: number, recall: number, beta: number): number {
  return ratio((beta ** 2 + 1) * precision * recall, beta ** 2 * precision + recall);
}

/** Cohen's kappa of two coders. `byChance` sums, over the categories, the product of how often each coder chose it. */
export function cohensKappa(agreed: number, byChance: number, documents: number): number {
  return ratio(agreed * documents - byChance, documents ** 2 - byChance);
}

export const Z_95 = 1.959963984540054;

/** Wilson's score interval for a share: 95% unless `z` says otherwise. It stays sound near 0 and 1. */
export function wilsonInterval(right: number, total: number, z: number = Z_95): [low: number, high: number] {
  if (total === 0) return [0, 1];
  const centre = (right + z ** 2 / 2) / (total + z ** 2);
  const reach = (z * Math.sqrt((right * (total - right)) / total + z ** 2 / 4)) / (total + z ** 2);
  return [right === 0 ? 0 : centre - reach, right === total ? 1 : centre + reach];
}

/**
 * McNemar's exact test, two-sided. Of two classifiers on the same documents, only the first is right on `onlyFirst`
 * and only the second on `onlySecond`. The result is the chance of a split so uneven if they are equally good.
 */
export function mcNemar(onlyFirst: number, onlySecond: number): number {
  const total = onlyFirst + onlySecond;
  // The binomial's terms are built up in logarithms, since 2^-total underflows from about a thousand.
  let logTerm = -total * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(onlyFirst, onlySecond); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((total - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}
