/** What the first cells of a column look like. */
export interface Profile {
  readonly name: string;
  readonly column: number;
  readonly filled: number;
  readonly distinct: number;
  readonly meanLength: number;
  readonly isMostlyEmpty: boolean;
  readonly hasLetters: boolean;
}

export function profileOf(name: string, column: number, rows: readonly (readonly string[])[]): Profile {
  const values = rows.map((row) => row[column]?.trim() ?? '').filter((value) => value !== '');
  return {
    name,
    column,
    filled: values.length,
    distinct: new Set(values).size,
    meanLength: values.reduce((sum, value) => sum + value.length, 0) / (values.length || 1),
    isMostlyEmpty: 2 * values.length < rows.length,
    hasLetters: values.some((value) => /\p{L}/u.test(value)),
  };
}

const isVaried = ({ distinct, filled }: Profile): boolean => 2 * distinct > filled;

/** The longest column, if it is twice as long as the next varied one. Numbers and dates are no text. */
export function textByContent(profiles: readonly Profile[]): Profile | undefined {
  const worded = profiles.filter(({ isMostlyEmpty, hasLetters }) => hasLetters && !isMostlyEmpty);
  const [longest, ...rest] = worded.toSorted((a, b) => b.meanLength - a.meanLength);
  if (longest === undefined) return undefined;
  const rivals = isVaried(longest) ? rest.filter(isVaried) : rest;
  return rivals.every(({ meanLength }) => longest.meanLength >= 2 * meanLength) ? longest : undefined;
}

/** The columns of repeated values. One that never changes counts too, unless the sample is all: rows may be sorted. */
export function labelCandidates(profiles: readonly Profile[], isAll: boolean): Profile[] {
  const repeating = profiles.filter(({ isMostlyEmpty, distinct, filled }) => !isMostlyEmpty && distinct < filled);
  const clear = repeating.filter((profile) => !isVaried(profile));
  const changing = clear.filter(({ distinct }) => distinct > 1);
  if (isAll && changing.length > 0) return changing;
  return clear.length > 0 || profiles.length > 1 ? clear : repeating;
}
