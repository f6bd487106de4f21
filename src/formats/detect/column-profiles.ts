import { judgementIn } from '../labels/forms.js';

/** What the first cells of a column look like. */
export interface Profile {
  readonly name: string;
  readonly column: number;
  /** The cells that are not empty, trimmed. */
  readonly values: readonly string[];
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
    values,
    distinct: new Set(values).size,
    meanLength: values.reduce((sum, value) => sum + value.length, 0) / (values.length || 1),
    isMostlyEmpty: 2 * values.length < rows.length,
    hasLetters: values.some((value) => /\p{L}/u.test(value)),
  };
}

export const isVaried = ({ distinct, values }: Profile): boolean => 2 * distinct > values.length;

/** Whether a column has only a few values, again and again. */
export const isClosed = ({ distinct, values }: Profile): boolean => distinct <= 10 && 4 * distinct <= values.length;

export const repeats = ({ distinct, values }: Profile): boolean => distinct < values.length;

/** Whether a column holds only 0 and 1, or other words for no and yes. A few cells may be slips, which the reading reports. */
export function holdsJudgements({ values, meanLength }: Profile): boolean {
  if (values.length === 0 || meanLength > '0.000E+00'.length) return false;
  const slips = values.filter((value) => judgementIn(value) === 'other').length;
  return slips <= (values.length < 10 ? 0 : Math.max(1, values.length / 50));
}

/** Whether a column holds what people write: varied, and several words long. */
export function holdsProse(profile: Profile): boolean {
  const isPhrase = (value: string): boolean => /\p{L}.* \p{L}|[\p{sc=Han}\p{sc=Thai}]{4}/u.test(value.slice(0, 200));
  return isVaried(profile) && 2 * profile.values.filter(isPhrase).length > profile.values.length;
}

/** The longest column, if it is twice as long as the next varied one. Numbers and dates are no text. */
export function textByContent(profiles: readonly Profile[]): Profile | undefined {
  const worded = profiles.filter(({ isMostlyEmpty, hasLetters }) => hasLetters && !isMostlyEmpty);
  // An instruction or a question that every row repeats may be longer than the answers to it.
  const open = worded.some((profile) => profile.meanLength >= 20 && holdsProse(profile))
    ? worded.filter((profile) => !isClosed(profile))
    : worded;
  const [longest, ...rest] = open.toSorted((a, b) => b.meanLength - a.meanLength);
  if (longest === undefined) return undefined;
  const rivals = isVaried(longest) ? rest.filter(isVaried) : rest;
  return rivals.every(({ meanLength }) => longest.meanLength >= 2 * meanLength) ? longest : undefined;
}

/** The columns of repeated values. One that never changes counts too, unless the sample is all: rows may be sorted. */
export function labelCandidates(profiles: readonly Profile[], isAll: boolean): Profile[] {
  const repeating = profiles.filter((profile) => !profile.isMostlyEmpty && repeats(profile));
  const clear = repeating.filter((profile) => !isVaried(profile));
  const changing = clear.filter(({ distinct }) => distinct > 1);
  if (isAll && changing.length > 0) return changing;
  return clear.length > 0 || profiles.length > 1 ? clear : repeating;
}
