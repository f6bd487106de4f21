// The forms in which files hold a row's labels. The first rows show the form, and every row is then read by it.

import { BagwiseError } from '../../base/errors.js';
import { cleanLabel, cleanLabels } from '../../base/labels.js';
import { counted, listed, quoted } from '../../base/phrases.js';
import { meansNothing, splitLabels } from '../../base/relabelling/rules.js';
import { option } from '../../base/remedies.js';
import { isObject, pathIn, textIn } from '../json/members.js';
import { listIn } from './list-cells.js';

/** Any form but the plain one, in which one cell holds a label or a list of labels. */
export type LabelForm =
  /** Several columns that each hold a label, such as `Code 1` and `Code 2`. */
  | { readonly kind: 'codes' }
  /** A list of 0 and 1, whose positions are the labels. */
  | { readonly kind: 'vector'; readonly length: number }
  /** A yes or no for each label: in a column of its name, or under its key in one object, as in spaCy's `cats`. */
  | { readonly kind: 'columns' | 'keys'; readonly names: readonly string[]; readonly emptyIsNo: boolean };

/** What a row says of its labels. */
export interface RowLabels {
  readonly labels?: readonly string[];
  readonly unjudged?: readonly string[];
  /** The row has a place for labels and left it empty. An empty cell may mean "none" as well as "not looked at". */
  readonly empty?: 'cell' | 'null';
}

const YES = /^(?:1(?:[.,]0*)?(?:e\+?0+)?|true|yes|y|x|✓|✔)$/i;
const NO = /^(?:0(?:[.,]0*)?(?:e\+?0+)?|false|no|n)$/i;

/** A cell as yes, no or nothing. It is `other` if it is none of these. */
export function judgementIn(value: unknown): boolean | undefined | 'other' {
  const cell = typeof value === 'object' && value !== null ? 'other' : String(value ?? '').trim();
  if (cell === '' || meansNothing(cell)) return undefined;
  return YES.test(cell) ? true : NO.test(cell) ? false : 'other';
}

/** spaCy writes a score from 0 to 1. */
function scoreIn(value: unknown): ReturnType<typeof judgementIn> {
  // In a cell that Python printed, a number is still its digits.
  const score = typeof value === 'string' && /^0\.\d+$/.test(value) ? Number(value) : value;
  return typeof score === 'number' && score > 0 && score < 1 ? score >= 0.5 : judgementIn(value);
}

const NAME_KEYS = ['name', 'label', 'labels', 'choices', 'nodes', 'category', 'intent', 'title', 'displayName'];

/** GitHub writes `[{name}]`, and Label Studio `{choices: []}` or `{taxonomy: []}`, whose items are paths. */
function unwrapped(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value.taxonomy)) return value.taxonomy.map(pathIn);
  const key = NAME_KEYS.find((name) => typeof value[name] === 'string' || Array.isArray(value[name]));
  return key === undefined ? value : value[key];
}

/** spaCy lists every label with a `value`, and Hugging Face's pipelines with a `score`. The best label alone may score low. */
function applies(item: unknown, _: number, { length }: readonly unknown[]): boolean {
  return !isObject(item) || scoreIn(item.value ?? (length > 1 ? item.score : undefined)) !== false;
}

/** doccano gives a label by its number, as in `{label: 3, user: 1}`. */
const nameOf = (item: unknown): unknown =>
  isObject(item) && typeof item.label === 'number' ? item.label : unwrapped(item);

/** The labels in a cell or a JSON value. Under a separator, an empty cell is an empty list. */
export function labelsIn(given: unknown, separator: string | undefined): string[] | undefined {
  const value = unwrapped(typeof given === 'string' ? listIn(given) : given);
  if (Array.isArray(value))
    return cleanLabels(value.filter(applies).flatMap((item) => (isObject(item) ? nameOf(item) : [item])));
  return cleanLabels(separator !== undefined && typeof value === 'string' ? splitLabels(value, separator) : value);
}

const BLANK: RowLabels = { empty: 'cell' };

/** The labels of the plain form. */
export function plainLabels(value: unknown, separator: string | undefined): RowLabels {
  if (value === null) return { empty: 'null' };
  return typeof value === 'string' && value.trim() === '' ? BLANK : { labels: labelsIn(value, separator) };
}

function judged(
  names: readonly string[],
  values: readonly unknown[],
  emptyIsNo: boolean,
  judge: typeof judgementIn,
): RowLabels {
  const judgements = values.map(judge);
  const odd = judgements.indexOf('other');
  if (odd >= 0) {
    const problem = `the label ${quoted(names[odd])} has ${quoted(textIn(values[odd]))} in this row, where 0 or 1 belongs.`;
    throw new BagwiseError('bad-row', `${problem} Correct it, or choose the labels with ${option('labelColumn')}.`);
  }
  if (judgements.every((judgement) => judgement === undefined)) return emptyIsNo ? BLANK : {};
  const labels = names.filter((_, at) => judgements[at] === true);
  return { labels, unjudged: emptyIsNo ? undefined : names.filter((_, at) => judgements[at] === undefined) };
}

const parsed = (value: unknown): unknown => (typeof value === 'string' ? listIn(value) : value);

function entriesOf(object: Record<string, unknown>): Map<string, unknown> {
  return new Map(Object.entries(object).map(([key, value]) => [cleanLabel(key), value]));
}

function keyedLabels(object: Record<string, unknown>, names: readonly string[], emptyIsNo: boolean): RowLabels {
  const values = entriesOf(object);
  const all = [...new Set([...names, ...values.keys()])];
  // The rows before this one would have counted as a no for the new label.
  if (all.length > names.length && !emptyIsNo) {
    const problem = `the first rows do not have ${listed(all.slice(names.length))}, so they are not judged for it.`;
    throw new BagwiseError('bad-input', `${problem} Name all labels with ${option('labelNames', all.join(','))}.`);
  }
  return judged(
    all,
    all.map((name) => values.get(name)),
    emptyIsNo,
    scoreIn,
  );
}

/** Reads the values of a row's label columns. */
export function labelsByForm(values: readonly unknown[], form: LabelForm, separator: string | undefined): RowLabels {
  if (form.kind === 'columns') return judged(form.names, values, form.emptyIsNo, judgementIn);
  if (form.kind === 'codes') {
    const lists = values.map((value) => plainLabels(value, separator));
    // R and pandas fill the unused columns of a row with NA.
    const labels = lists.flatMap((list, at) => list.labels?.filter((label) => at === 0 || !meansNothing(label)) ?? []);
    if (labels.length > 0 || lists[0].labels !== undefined) return { labels: [...new Set(labels)] };
    return values.every((value) => value === undefined) ? {} : BLANK;
  }
  const value = parsed(values[0]);
  if (form.kind !== 'vector') {
    return isObject(value) ? keyedLabels(value, form.names, form.emptyIsNo) : plainLabels(value, separator);
  }
  if (value === undefined || value === null || value === '') return {};
  if (!Array.isArray(value) || value.length !== form.length) {
    const expected = `a list of ${counted(form.length, 'number')}, each 0 or 1`;
    throw new BagwiseError('bad-row', `the labels of the first rows are ${expected}, but those of this row are not.`);
  }
  return judged([...value.keys()].map(String), value, false, judgementIn);
}

/** What the user or a model says about the labels. */
export interface FormHints {
  readonly blank?: string;
  readonly labelNames?: readonly string[];
}

/** Where no cell says no, an empty one is how the file says it. */
function emptyMeansNo(names: readonly string[], columns: readonly unknown[][], { blank }: FormHints): boolean {
  const hasNo = columns.map((cells) => cells.some((cell) => scoreIn(cell) === false));
  if (blank === 'none' || !hasNo.includes(true)) return true;
  const isInRow = (row: number): boolean => columns.some((cells) => scoreIn(cells[row]) !== undefined);
  const isMarked = (cells: readonly unknown[]): boolean =>
    cells.some((cell) => scoreIn(cell) === true) &&
    cells.some((cell, row) => scoreIn(cell) === undefined && isInRow(row));
  const marked = names.filter((_, at) => !hasNo[at] && isMarked(columns[at]));
  if (marked.length === 0 || blank !== undefined) return false;
  const remedy = `Pass ${option('blank', 'none')} if an empty cell means no, or ${option('blank', 'unlabelled')} if it was not judged.`;
  throw new BagwiseError('bad-input', `${listed(marked)} is either 1 or empty, and never 0. ${remedy}`);
}

function formOfColumns(given: readonly string[], rows: readonly unknown[][], hints: FormHints): LabelForm {
  const judgements = rows.flatMap((row) => row.map(judgementIn)).filter((judgement) => judgement !== undefined);
  // A few odd cells are slips, which the reading reports with their line.
  if (10 * judgements.filter((judgement) => judgement === 'other').length > judgements.length) return { kind: 'codes' };
  const names = given.map(cleanLabel);
  const columns = names.map((_, at) => rows.map((row) => row[at]));
  return { kind: 'columns', names, emptyIsNo: emptyMeansNo(names, columns, hints) };
}

function formOfObjects(objects: readonly Record<string, unknown>[], hints: FormHints): LabelForm {
  const rows = objects.map(entriesOf);
  const names = [...new Set([...rows.flatMap((row) => [...row.keys()]), ...(hints.labelNames ?? [])])];
  const saysNo = rows.some((row) => [...row.values()].some((value) => scoreIn(value) === false));
  return { kind: 'keys', names, emptyIsNo: hints.blank === 'none' || !saysNo };
}

function formOfLists(lists: readonly unknown[][], { labelNames }: FormHints): LabelForm | undefined {
  const isShare = (item: unknown): boolean =>
    judgementIn(item) !== 'other' || (Number(textIn(item)) > 0 && Number(textIn(item)) < 1);
  const isVector = (list: readonly unknown[]): boolean =>
    list.length > 1 && list.every((item) => isShare(item) && (typeof item !== 'string' || /^\d/.test(item)));
  // Labels by number have `[0, 1]` among their lists too, but not as nearly every list.
  if (10 * lists.filter(isVector).length < 9 * lists.length) return undefined;
  const { length } = lists.find(isVector) as unknown[];
  if (labelNames === undefined || labelNames.length === length) return { kind: 'vector', length };
  const problem = `each row has ${length} labels by position, but ${option('labelNames')} gives ${counted(labelNames.length, 'name')}.`;
  throw new BagwiseError('bad-input', `${problem} Give a name for every position.`);
}

/** The form that the first rows' label cells show, and whether it lets a row have several labels. */
export function findLabelForm(
  names: readonly string[],
  rows: readonly unknown[][],
  hints: FormHints,
): { form: LabelForm | undefined; isList: boolean } {
  if (names.length > 1) return { form: formOfColumns(names, rows, hints), isList: true };
  const values = rows.map(([value]) => unwrapped(parsed(value)));
  const objects = values.filter(isObject);
  const isScores = (object: object): boolean => Object.values(object).every((value) => scoreIn(value) !== 'other');
  if (objects.some((object) => Object.keys(object).length > 0) && objects.every(isScores))
    return { form: formOfObjects(objects, hints), isList: true };
  const lists = values.filter((value) => Array.isArray(value));
  // `[]` is how any file says "none of the labels", also one whose other cells hold labels that are joined.
  const hasPlainCells = values.some((value) => typeof value === 'string' && value.trim() !== '');
  const isList = lists.some(({ length }) => length > 0 || !hasPlainCells);
  return { form: isList ? formOfLists(lists, hints) : undefined, isList };
}
