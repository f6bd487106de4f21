// Which columns hold the labels, where the user has not said.

import { meansNothing } from '../../base/relabelling/rules.js';
import { judgementIn } from '../labels/forms.js';
import { isCodeName, isIdName, namedAs, plainName, roleOf } from './column-names.js';
import { holdsJudgements, holdsProse, isVaried, labelCandidates, type Profile, repeats } from './column-profiles.js';

/** The first rows of a table. */
export interface Sample {
  /** An empty string where a column has no name. */
  readonly names: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** Whether these are all of the table's rows. */
  readonly isAll: boolean;
}

/** Each reading is a set of columns that together could hold the labels. Exactly one reading is a clear answer. */
type Readings = Profile[][];

const FEWEST_TO_JUDGE = 10;
const LONGEST_ID = 1000;

/** Ids, dates and addresses repeat where one person or day has several rows. */
export function holdsIds({ name, values, distinct }: Profile): boolean {
  if (isIdName(name)) return true;
  if (values.length === 0 || roleOf(name) === 'label' || isCodeName(name)) return false;
  // On a cell of many megabytes, the patterns below would run out of stack.
  if (values.some(({ length }) => length > LONGEST_ID)) return false;
  if (values.every((value) => /^\d{4}-\d\d-\d\d|^\d\d?[./]\d\d?[./]\d{4}|^\S+@\S+\.\w+$|^[\da-f-]{24,}$/.test(value)))
    return true;
  const countsUp = (value: string, at: number): boolean =>
    /^\d+$/.test(value) && Number(value) >= Number(values[at - 1] ?? 0);
  const areSerial = values.every(countsUp) || values.every((value) => /^\p{L}{0,4}[-_]?\d{3,}$/u.test(value));
  return areSerial && distinct >= FEWEST_TO_JUDGE && values.length < 5 * distinct;
}

/** What `Code 1`, `code_2`, `Code.1` and `Second code` have in common. */
function stemOf(name: string): string {
  const ordinal = /\b(first|second|third|fourth|primary|secondary|tertiary|main|other|additional|\d+(st|nd|rd|th))\b/g;
  return plainName(name)
    .replace(ordinal, '')
    .replace(/(?<![\d\s.#()])[\d\s.#()]+$/, '')
    .trim();
}

/**
 * Whether a later column goes on with the labels of the first. A second coder would often repeat the first one's
 * label, and a finer level of labels would have words of its own. `Code 2` may hold nothing but rare codes.
 */
function continues(first: Profile, later: Profile, { rows }: Sample): boolean {
  const vocabulary = new Set(first.values);
  const values = later.values.filter((value) => !meansNothing(value));
  const equal = rows.filter((row) => row[later.column]?.trim() && row[later.column] === row[first.column]).length;
  const sharesWords = 2 * values.filter((value) => vocabulary.has(value)).length >= values.length;
  return (sharesWords || (later.isMostlyEmpty && isCodeName(stemOf(later.name)))) && 5 * equal <= values.length;
}

/** Columns such as `Code 1` and `Code 2`, which share one row's labels among them. */
function codeColumns(free: readonly Profile[], sample: Sample): Readings {
  const families = new Map<string, Profile[]>();
  for (const profile of free) {
    const stem = stemOf(profile.name);
    if (stem !== '' && !holdsJudgements(profile)) families.set(stem, [...(families.get(stem) ?? []), profile]);
  }
  return [...families].flatMap(([stem, [first, ...rest]]) => {
    const isNamed = roleOf(stem) === 'label' || isCodeName(stem);
    if (rest.length === 0 || (!isNamed && !(first.hasLetters && repeats(first)))) return [];
    return rest.every((later) => continues(first, later, sample)) ? [[first, ...rest]] : [];
  });
}

/** The columns whose names say that they hold labels. A column of long texts does not, whatever its name. */
export function labelsByName(free: readonly Profile[], sample: Sample): Readings {
  const isText = (profile: Profile): boolean =>
    profile.values.length >= FEWEST_TO_JUDGE && !repeats(profile) && profile.meanLength > 60 && holdsProse(profile);
  const families = codeColumns(free, sample);
  const withFamily = (profile: Profile): Profile[] => families.find((family) => family.includes(profile)) ?? [profile];
  // Among columns of 0 and 1, `queue` or `topic` is one label like the others, while `target` is the one to predict.
  const isOneOfMany = (profile: Profile): boolean =>
    holdsJudgements(profile) &&
    !/^(target|class|sentiment|polarity)$/.test(plainName(profile.name)) &&
    free.filter(holdsJudgements).length > 2;
  const named = namedAs('label', free).filter(
    (profile) => /^labels?$/.test(plainName(profile.name)) || !(isText(profile) || isOneOfMany(profile)),
  );
  if (named.length > 0) return [...new Set(named.map(withFamily))];
  const numbered = families.filter(([{ name }]) => roleOf(stemOf(name)) === 'label' || isCodeName(stemOf(name)));
  if (numbered.length > 0) return numbered;
  // `code` may as well be a product's, so its content must agree.
  const isCoded = (profile: Profile): boolean =>
    isCodeName(profile.name) &&
    !isOneOfMany(profile) &&
    (profile.isMostlyEmpty || /s$/i.test(profile.name) ? profile.distinct > 1 : !isVaried(profile));
  return free.filter(isCoded).map(withFamily);
}

/** The columns whose cells look like labels. */
export function labelsByContent(all: readonly Profile[], sample: Sample): Readings {
  const free = all.filter((profile) => !holdsIds(profile));
  const candidates = labelCandidates(free, sample.isAll);
  const families = codeColumns(free, sample);
  const named = free.filter(({ name }) => name !== '');
  const judged = named.filter(holdsJudgements);
  if (judged.length > 1 && judged.some(({ values }) => values.some((value) => judgementIn(value) === true))) {
    // A label that was added late is empty in the first rows.
    const isLate = ({ values, column }: Profile): boolean =>
      !sample.isAll && values.length === 0 && column > judged[0].column;
    families.push(named.filter((profile) => judged.includes(profile) || isLate(profile)));
  }
  const single = candidates.filter((profile) => !families.some((family) => family.includes(profile)));
  // The rest of a numbered series would be dropped in silence, so it is a rival reading even if it is mostly empty.
  const isSibling = (profile: Profile): boolean =>
    profile.isMostlyEmpty &&
    profile.values.length > 0 &&
    single.some(({ name }) => name !== '' && stemOf(name) === stemOf(profile.name));
  return [...families, ...[...single, ...free.filter(isSibling)].map((profile) => [profile])];
}
