// Which columns of a table hold the truth, and which a system's answers.

import { type Controls, warn } from '../../../base/controls.js';
import { BagwiseError } from '../../../base/errors.js';
import { probability } from '../../../base/kinds.js';
import { listed, quoted } from '../../../base/phrases.js';
import { option } from '../../../base/remedies.js';
import { namedAs, plainName } from '../../detect/column-names.js';
import { profileOf } from '../../detect/column-profiles.js';
import { matching } from '../../detect/columns.js';

export const TRUTH_NAMES = [
  'gold',
  'gold label',
  'truth',
  'ground truth',
  'true',
  'true label',
  'actual',
  'expected',
  'y true',
];
export const ANSWER_NAMES = [
  'predicted',
  'predicted label',
  'predicted labels',
  'prediction',
  'predictions',
  'pred',
  'y pred',
];

/** Of two columns of labels, the one that people gave is the truth. Such a word may also be a label, so it makes no header. */
export function soundsLikeTruth(name: string): boolean {
  return /\b(?:human|manual|hand|expert|reference|correct|gold|truth)\b/.test(plainName(name));
}

/** A table's columns, and its first rows. */
export interface Sheet {
  readonly file: string;
  readonly names: readonly string[];
  readonly sample: readonly (readonly string[])[];
}

export function unclear({ file, names }: Sheet, problem: string, remedy: string): BagwiseError {
  return new BagwiseError('bad-input', `${problem}. The columns are ${listed(names, 30)}. ${remedy}`, { file });
}

/** The column that the user named, else the one candidate, if there is any. */
function pick(
  sheet: Sheet,
  flag: string,
  wanted: string | undefined,
  candidates: readonly string[],
): string | undefined {
  const found = wanted === undefined ? candidates : matching(sheet.names, wanted).map((column) => sheet.names[column]);
  if (found.length > 1)
    throw unclear(sheet, `${listed(found)} could each be the column to score`, `Choose with ${flag}.`);
  if (wanted === undefined || found.length === 1) return found[0];
  throw unclear(sheet, `there is no column ${quoted(wanted)}`, `Give ${flag} a name or a number from 1.`);
}

/** The columns that other commands would take for a role, by their names. */
export function usualColumns({ names, sample }: Sheet, role: Parameters<typeof namedAs>[0]): string[] {
  const profiles = names.map((name, column) => profileOf(name, column, sample));
  return namedAs(role, profiles).map(({ name }) => name);
}

export function truthColumn(sheet: Sheet, wanted: string | undefined): string | undefined {
  const named = sheet.names.filter((name) => TRUTH_NAMES.includes(plainName(name)));
  return pick(sheet, option('labelColumn'), wanted, named.length > 0 ? named : usualColumns(sheet, 'label'));
}

/** The `--prefix` of a column that `predict` wrote. */
function prefixOf(name: string): string | undefined {
  return /^(.*)predicted(?:Labels)?$/is.exec(name)?.[1];
}

export function answerColumn(sheet: Sheet, wanted: string | undefined): string | undefined {
  const isOwn = (name: string): boolean => name.endsWith('predicted') && sheet.names.includes(`${prefixOf(name)}best`);
  const named = sheet.names.filter((name) => isOwn(name) || ANSWER_NAMES.includes(plainName(name)));
  return pick(sheet, option('predictedColumn'), wanted, named);
}

/** A number from 0 to 1 has no thousands, so a comma in it is a decimal one. */
export function confidenceIn(cell: string): number | undefined {
  return probability.parse(cell.replace(',', '.'));
}

/** The columns that say more of the answers in `column`, under the names that a prediction gives them. */
export function companionsOf(
  { file, names, sample }: Sheet,
  column: string,
  controls: Controls,
): Partial<Record<'predictedLabels' | 'best' | 'confidence' | 'abstained', string>> {
  const prefix = prefixOf(column) ?? '';
  const present = (name: string): string | undefined =>
    names.find((own) => plainName(own) === plainName(prefix + name));
  const at = names.indexOf(present('confidence') ?? '');
  // Another system's confidence may be a percentage or a word.
  const odd = sample.map((cells) => cells[at]?.trim()).find((cell) => cell && confidenceIn(cell) === undefined);
  if (odd !== undefined) {
    warn(controls, `${file}: ${quoted(names[at])} is left out, because ${quoted(odd)} is not ${probability.expects}.`);
  }
  const confidence = odd === undefined ? names[at] : undefined;
  if (present('best') === undefined) return { confidence };
  if (prefixOf(column) === undefined) return {};
  // JSON Lines has `abstained` only in the rows that need it, which may all come after the sample.
  return {
    predictedLabels: present('predictedLabels'),
    best: present('best'),
    confidence,
    abstained: present('abstained') ?? `${prefix}abstained`,
  };
}
