// A label such as `price;speed` may be two labels, and one such as `Price, fees` may be one. The other labels tell.

import { BagwiseError, type Place } from '../../base/errors.js';
import { listed } from '../../base/phrases.js';
import { meansNothing, SEPARATORS, splitLabels } from '../../base/relabelling/rules.js';
import { spellingKey } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';

/** These also stand inside ordinary labels, as in `Sci/Tech`, so they need more evidence and are never taken unasked. */
const RARE_SEPARATORS = ['/', '+', '&', ' '];
const FEWEST_WITH_RARE_SEPARATOR = 3;

export interface Joining {
  readonly separator: string;
  readonly examples: readonly string[];
  /** Whether the labels can be split without asking. */
  readonly isClear: boolean;
}

const isBracketed = (label: string): boolean => /^\[[^[\]]*\]$|^\{[^{}]*\}$/.test(label);

/** "Payday loan, title loan, or personal loan" is one label, even beside "Payday loan". */
const isPhrase = (label: string): boolean => /, .*(\b(and|or|etc)\b|&)/.test(label);

function joiningBy(separator: string, labels: readonly string[], known: readonly string[]): Joining | undefined {
  if (!labels.some((label) => label.includes(separator))) return undefined;
  const split = labels.map((label) => ({ label, parts: [...new Set(splitLabels(label, separator).map(spellingKey))] }));
  const alone = new Set([
    ...known.map(spellingKey),
    ...split.flatMap(({ parts }) => (parts.length === 1 ? parts : [])),
  ]);
  const isAlone = (part: string): boolean => alone.has(part);
  const joined = split.filter(({ label, parts }) => parts.length > 1 && (parts.every(isAlone) || !isPhrase(label)));
  const proven = joined.filter(({ parts }) => parts.every(isAlone));
  const found = (some: typeof joined, isClear: boolean): Joining | undefined =>
    some.length === 0 ? undefined : { separator, examples: some.map(({ label }) => label), isClear };
  if (RARE_SEPARATORS.includes(separator)) {
    const areMany = proven.length >= FEWEST_WITH_RARE_SEPARATOR && 2 * proven.length >= joined.length;
    return areMany ? found(proven, false) : undefined;
  }
  if (labels.every(isBracketed)) return found(joined, true);

  // In a path such as `FOOD#PRICE` each part keeps its place. In a list it comes wherever the others leave room.
  const places = new Map<string, number[]>();
  for (const { parts } of joined)
    for (const [at, part] of parts.entries()) places.set(part, [...new Set([...(places.get(part) ?? []), at])]);
  const moves = (part: string): boolean => (places.get(part)?.length ?? 0) > 1;
  const likely = joined.filter(({ parts }) => parts.some((part) => isAlone(part) || moves(part)));
  const allParts = joined.flatMap(({ parts }) => parts);
  const isMostlyProven = 2 * allParts.filter((part) => isAlone(part) || moves(part)).length > allParts.length;
  const areDecimals = joined.every(({ label }) => /^-?\d+,[05]$/.test(label));
  return found(likely, proven.length > 0 && isMostlyProven && !areDecimals);
}

/** The separator that some of these distinct labels seem to hold between several. `known` labels are whole. */
export function findJoining(labels: readonly string[], known: readonly string[] = []): Joining | undefined {
  const whole = new Set(known);
  const open = labels.filter((label) => !whole.has(label));
  const found = [...SEPARATORS, ...RARE_SEPARATORS].flatMap((separator) => joiningBy(separator, open, known) ?? []);
  return found.find(({ isClear }) => isClear) ?? found[0];
}

export function askAboutJoining({ separator, examples }: Joining, place: Place): BagwiseError {
  const remedy = `Pass ${option('labelSeparator', separator)} to split them, or ${option('exactLabels')} to keep each whole.`;
  return new BagwiseError(
    'bad-input',
    `some labels look like several joined: ${listed(examples, 3)}. ${remedy}`,
    place,
  );
}

/** Stops at a label such as `NA`, which is as likely a missing value as North America. */
export function checkMissingValues(
  labels: readonly string[],
  known: readonly string[],
  placeOf: (label: string) => Place,
): void {
  const missing = labels.filter((label) => meansNothing(label) && !known.includes(label));
  if (missing.length === 0) return;
  const remedy = `Pass ${option('excludeLabels', missing.join(','))} to leave it out, or ${option('exactLabels')} if it is a label.`;
  throw new BagwiseError(
    'bad-input',
    `${listed(missing)} may stand for a missing label. ${remedy}`,
    placeOf(missing[0]),
  );
}
