import { BagwiseError } from '../../base/errors.js';
import { splitAround } from '../../base/kinds.js';
import { listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import type { FormHints } from '../labels/forms.js';
import type { Needs } from '../pipeline/rows.js';
import { isTitleName, namedAs, plainName, roleOf } from './column-names.js';
import { holdsJudgements, holdsProse, isClosed, type Profile, profileOf, textByContent } from './column-profiles.js';
import { holdsIds, labelsByContent, labelsByName, type Sample } from './label-columns.js';

export interface ColumnRequest {
  /** A column that the user named must exist. */
  readonly given: ColumnChoices & FormHints;
  /** A model's columns are used where the table has them. */
  readonly remembered?: ColumnChoices;
  readonly labels: Needs['labels'];
  readonly rawNames?: Needs['rawNames'];
  readonly keep?: Needs['keep'];
  readonly hasNoText?: Needs['hasNoText'];
}

/** Positions, from 0. */
export interface Columns {
  readonly text: readonly number[];
  readonly labels: readonly number[];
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

/** The names in a choice. `labelColumn` is one name, or several with commas between. */
export function namesIn(names: readonly string[], choice: string | readonly string[] = []): readonly string[] {
  if (typeof choice !== 'string') return choice;
  return choice.includes(',') && matching(names, choice).length === 0 ? splitAround(names, choice) : [choice];
}

function chosen(sample: Sample, request: ColumnRequest, role: 'textColumn' | 'labelColumn' | 'idColumn'): number[] {
  const { names } = sample;
  const given = namesIn(names, request.given[role]).flatMap((wanted) => {
    const found = matching(names, wanted);
    // A coder's sheet may call each of its label columns `Code`.
    if (found.length === 1 || (role === 'labelColumn' && (found.length > 1 || request.labels === 'named')))
      return found;
    const problem = found.length === 0 ? 'there is no column' : 'several columns have the name';
    throw new BagwiseError(
      'bad-input',
      `${problem} ${quoted(wanted)}. ${inventory(sample)} Give ${option(role)} a name or a number from 1.`,
    );
  });
  if (request.given[role] !== undefined) return [...new Set(given)];
  const remembered = namesIn(names, request.remembered?.[role]).map((wanted) => matching(names, wanted));
  return remembered.every((found) => found.length === 1) ? remembered.flat() : [];
}

function unclear(sample: Sample, role: 'text' | 'label', readings: readonly (readonly Profile[])[]): BagwiseError {
  const { names } = sample;
  const describe = ([first, ...rest]: readonly Profile[]): string =>
    rest.length === 0
      ? shown(names, first.column)
      : `the columns from ${shown(names, first.column)} to ${shown(names, rest[rest.length - 1].column)}`;
  const problem =
    readings.length > 1
      ? `the ${role} could be in ${readings.slice(0, 8).map(describe).join(' or ')}.`
      : `no column clearly holds the ${role}${role === 'label' ? 's' : ''}.`;
  const several = readings.find((columns) => columns.length > 1)?.map(({ name }) => name);
  const example = several === undefined ? '' : `, which takes several: ${option('labelColumn', several.join(','))}`;
  const isPile = role === 'label' && readings.length === 0;
  const toLabel = isPile ? ' If the texts have no labels yet, `bagwise label` helps to give them some.' : '';
  return new UnclearColumns(
    'bad-input',
    `${problem} ${inventory(sample)} Choose with ${option(`${role}Column`)}${example}.${toLabel}`,
  );
}

/** A name does not make a text of numbers, or of a few repeated values, where another column holds prose. */
function isMisnamed(profile: Profile, free: readonly Profile[]): boolean {
  const { name, values, hasLetters } = profile;
  const isTooFew = values.length < (plainName(name) === 'text' ? 10 : 2);
  if (isTooFew || roleOf(name) === undefined || roleOf(name) === 'label') return false;
  const isQuestion = roleOf(name) === 'text' && plainName(name) !== 'text' && isClosed(profile);
  const isSuspect = !hasLetters || holdsJudgements(profile) || isQuestion;
  return (
    isSuspect &&
    free.some(
      (other) => other !== profile && !other.isMostlyEmpty && roleOf(other.name) !== 'title' && holdsProse(other),
    )
  );
}

function findText(sample: Sample, all: readonly Profile[]): number[] {
  const free = all.filter((profile) => !isMisnamed(profile, all));
  const named = namedAs('text', free);
  if (named.length > 1)
    throw unclear(
      sample,
      'text',
      named.map((profile) => [profile]),
    );
  const titles = free.filter(({ name }) => isTitleName(name));
  const labels = new Set(labelsByName(free, sample).flat());
  const others = free.filter((profile) => !labels.has(profile));
  const body = named[0] ?? textByContent(others) ?? (others.length === 1 ? others[0] : undefined);
  if (body === undefined) throw unclear(sample, 'text', []);
  return [...titles.filter((title) => title !== body), body].map(({ column }) => column);
}

function findLabels(sample: Sample, free: readonly Profile[], { labels, hasNoText }: ColumnRequest): number[] {
  let readings = labelsByName(free, sample);
  if (readings.length === 0 && labels !== 'named') readings = labelsByContent(free, sample);
  const others = hasNoText ? free.filter((profile) => !holdsIds(profile)) : [];
  if (readings.length === 0 && others.length === 1) readings = [others];
  if (readings.length > 1 || (readings.length === 0 && labels === 'required')) throw unclear(sample, 'label', readings);
  return (readings[0] ?? []).map(({ column }) => column);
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
  if (request.rawNames !== undefined) return { text: [], labels: [], id: undefined };
  const profiles = sample.names.map((name, column) => profileOf(name, column, sample.rows));
  const reserved = reservedColumns(sample.names, request);
  const without = (...taken: (number | undefined)[]): Profile[] =>
    profiles.filter(({ column }) => !taken.includes(column) && !reserved.includes(column));

  const chosenText = request.hasNoText ? [] : chosen(sample, request, 'textColumn');
  const isLabelWanted = request.labels !== 'unused';
  const chosenLabels = chosen(sample, isLabelWanted ? request : { ...request, given: {} }, 'labelColumn');
  const id =
    chosen(sample, request, 'idColumn')[0] ?? namedAs('id', without(...chosenText, ...chosenLabels))[0]?.column;
  const text = chosenText.length > 0 || request.hasNoText ? chosenText : findText(sample, without(...chosenLabels, id));
  if (!isLabelWanted) return { text, labels: [], id };
  const isChosen = chosenLabels.length > 0 || request.given.labelColumn !== undefined;
  return { text, labels: isChosen ? chosenLabels : findLabels(sample, without(...text, id), request), id };
}

/** "text from "body", labels from "queue"", or nothing where the names leave no doubt. */
export function describeColumns(names: readonly string[], { text, labels }: Columns): string | undefined {
  const isPlainText = text.length === 0 || (text.length === 1 && names[text[0]] === 'text');
  if (isPlainText && labels.every((column) => /^labels?$/.test(names[column]))) return undefined;
  const all = (columns: readonly number[]): string =>
    columns.length > 2 && columns.every((column) => names[column])
      ? listed(
          columns.map((column) => names[column]),
          5,
        )
      : columns.map((column) => shown(names, column)).join(' and ');
  const parts = [text.length > 0 && `text from ${all(text)}`, labels.length > 0 && `labels from ${all(labels)}`];
  return parts.filter(Boolean).join(', ');
}
