import { BagwiseError } from '../../base/errors.js';
import { listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import type { Needs } from '../pipeline/rows.js';
import { isTitleName, namedAs, plainName } from './column-names.js';
import { labelCandidates, type Profile, profileOf, textByContent } from './column-profiles.js';

/** The first rows of a table. */
export interface Sample {
  /** An empty string where a column has no name. */
  readonly names: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** Whether these are all of the table's rows. */
  readonly isAll: boolean;
}

export interface ColumnRequest {
  /** A column that the user named must exist. */
  readonly given: ColumnChoices;
  /** A model's columns are used where the table has them. */
  readonly remembered?: ColumnChoices;
  readonly labels: Needs['labels'];
  readonly rawNames?: Needs['rawNames'];
  readonly keep?: Needs['keep'];
}

/** Positions, from 0. */
export interface Columns {
  readonly text: readonly number[];
  readonly label: number | undefined;
  readonly id: number | undefined;
}

export const COLUMN_LIMIT = {
  most: 2 ** 14,
  what: 'columns',
  remedy: `Check ${option('format')} and ${option('delimiter')}.`,
} as const;

/** The rows seen so far do not show which column is which. More rows might. */
export class UnclearColumns extends BagwiseError {}

function shown(names: readonly string[], column: number): string {
  return names[column] ? quoted(names[column]) : `column ${column + 1}`;
}

function inventory({ names, rows }: Sample): string {
  if (names.every((name) => name !== '')) return `The columns are ${listed(names, 30)}.`;
  const describe = (name: string, at: number): string =>
    `${at + 1} (${name ? quoted(name) : `starts with ${quoted(rows[0]?.[at] ?? '')}`})`;
  return `The columns are ${names.slice(0, 30).map(describe).join(', ')}.`;
}

/** The columns that a user's name or number could mean: the exact name, else any letter case, else the position. */
export function matching(names: readonly string[], wanted: string): number[] {
  const where = (matches: (name: string) => boolean): number[] =>
    names.flatMap((name, at) => (matches(name) ? at : []));
  const position = /^[1-9]\d*$/.test(wanted) && Number(wanted) <= names.length ? [Number(wanted) - 1] : [];
  const tiers = [
    where((name) => name === wanted),
    where((name) => name !== '' && plainName(name) === plainName(wanted)),
  ];
  return tiers.find((found) => found.length > 0) ?? position;
}

function chosen(sample: Sample, request: ColumnRequest, role: 'textColumn' | 'labelColumn' | 'idColumn'): number[] {
  const wantedBy = (choices?: ColumnChoices): string[] => [choices?.[role] ?? []].flat();
  const given = wantedBy(request.given).map((wanted) => {
    const found = matching(sample.names, wanted);
    if (found.length === 1) return found[0];
    const problem = found.length === 0 ? 'there is no column' : 'several columns have the name';
    throw new BagwiseError(
      'bad-input',
      `${problem} ${quoted(wanted)}. ${inventory(sample)} Give ${option(role)} a name or a number from 1.`,
    );
  });
  if (given.length > 0) return given;
  const remembered = wantedBy(request.remembered).map((wanted) => matching(sample.names, wanted));
  return remembered.every((found) => found.length === 1) ? remembered.flat() : [];
}

function unclear(sample: Sample, role: 'text' | 'label', candidates: readonly Profile[]): BagwiseError {
  const problem =
    candidates.length > 1
      ? `the ${role} could be in ${candidates
          .slice(0, 8)
          .map(({ column }) => shown(sample.names, column))
          .join(' or ')}.`
      : `no column clearly holds the ${role}${role === 'label' ? 's' : ''}.`;
  return new UnclearColumns('bad-input', `${problem} ${inventory(sample)} Choose with ${option(`${role}Column`)}.`);
}

function findText(sample: Sample, free: readonly Profile[]): number[] {
  const named = namedAs('text', free);
  if (named.length > 1) throw unclear(sample, 'text', named);
  const titles = free.filter(({ name }) => isTitleName(name));
  const labels = new Set(namedAs('label', free));
  const others = free.filter((profile) => !labels.has(profile));
  const body = named[0] ?? textByContent(others) ?? (others.length === 1 ? others[0] : undefined);
  if (body === undefined) throw unclear(sample, 'text', []);
  return [...titles.filter((title) => title !== body), body].map(({ column }) => column);
}

/** The columns that a job keeps, each with the name that the job gave it. */
export function keptColumns(names: readonly string[], { keep = [] }: ColumnRequest): [name: string, column: number][] {
  return keep.flatMap((name) =>
    matching(names, name)
      .slice(0, 1)
      .map((column): [string, number] => [name, column]),
  );
}

/** The columns that are there for another purpose. A job may also keep `text`, `label` or `id`, which stay what they are. */
function reservedColumns(names: readonly string[], request: ColumnRequest): number[] {
  const kept = keptColumns(names, request).map(([, column]) => column);
  return [
    ...kept.filter((column) => !/^(text|labels?|id)$/.test(plainName(names[column]))),
    ...matching(names, 'learnOnly'),
  ];
}

/** Finds the text, label and id columns: as the user chose, else by name, else by content where that is clear-cut. */
export function findColumns(sample: Sample, request: ColumnRequest): Columns {
  if (request.rawNames !== undefined) return { text: [], label: undefined, id: undefined };
  const profiles = sample.names.map((name, column) => profileOf(name, column, sample.rows));
  const reserved = reservedColumns(sample.names, request);
  const without = (...taken: (number | undefined)[]): Profile[] =>
    profiles.filter(({ column }) => !taken.includes(column) && !reserved.includes(column));

  const chosenText = chosen(sample, request, 'textColumn');
  const isLabelWanted = request.labels !== 'unused';
  const [chosenLabel] = chosen(sample, isLabelWanted ? request : { ...request, given: {} }, 'labelColumn');
  const id = chosen(sample, request, 'idColumn')[0] ?? namedAs('id', without(...chosenText, chosenLabel))[0]?.column;
  const text = chosenText.length > 0 ? chosenText : findText(sample, without(chosenLabel, id));
  if (!isLabelWanted) return { text, label: undefined, id };
  if (chosenLabel !== undefined) return { text, label: chosenLabel, id };

  const free = without(...text, id);
  const named = namedAs('label', free);
  const candidates = named.length > 0 ? named : labelCandidates(free, sample.isAll);
  if (candidates.length > 1 || (candidates.length === 0 && request.labels === 'required')) {
    throw unclear(sample, 'label', candidates);
  }
  return { text, label: candidates[0]?.column, id };
}

/** "text from "body", labels from "queue"", or nothing where the names leave no doubt. */
export function describeColumns(names: readonly string[], { text, label }: Columns): string | undefined {
  const isPlainText = text.length === 1 && names[text[0]] === 'text';
  if (text.length === 0) return undefined;
  if (isPlainText && (label === undefined || /^labels?$/.test(names[label]))) return undefined;
  const texts = `text from ${text.map((column) => shown(names, column)).join(' and ')}`;
  return label === undefined ? texts : `${texts}, labels from ${shown(names, label)}`;
}
