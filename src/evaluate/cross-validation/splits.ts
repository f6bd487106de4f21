import { indices } from '../../base/arrays.js';
import { type Controls, inform, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { integer, number, text, toggle } from '../../base/kinds.js';
import type { Declarations, Parsed } from '../../base/options.js';
import { counted, grouped, listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { Dataset } from '../../learn/data/dataset.js';
import { assignFolds, scoredGroups } from '../../learn/folds/assign.js';
import { membersOf } from '../../learn/folds/groups.js';

export const SPLIT_OPTIONS = {
  folds: { kind: integer(2), argument: 'k', help: 'test on each of k parts in turn, after training on the others' },
  holdout: {
    kind: number('a share above 0 and below 1, such as 0.25', (share) => share > 0 && share < 1),
    argument: 'share',
    help: 'test once, on this share of the rows',
  },
  ordered: {
    kind: toggle,
    default: false,
    help: "keep the rows' order: folds are contiguous, and a holdout is the end",
  },
  orderColumn: { kind: text, argument: 'name', help: 'as --ordered, by the dates or numbers in this column' },
} as const satisfies Declarations;

export type SplitSettings = Parsed<typeof SPLIT_OPTIONS> & { readonly groupColumn?: string };

/** The rows' folds. Each of `tested` is tested in turn, after training on all the other rows. */
export interface FoldAssignment {
  readonly foldOf: Uint32Array;
  readonly tested: readonly number[];
}

/** The option that keeps the rows in an order, if one does. */
function orderingOf({ ordered, orderColumn }: SplitSettings): string | undefined {
  return orderColumn === undefined ? (ordered ? option('ordered') : undefined) : option('orderColumn');
}

export function checkSplit(settings: SplitSettings): void {
  const { folds, holdout, groupColumn } = settings;
  const ordering = orderingOf(settings);
  if (folds !== undefined && holdout !== undefined)
    throw new BagwiseError('bad-option', `give ${option('folds')} or ${option('holdout')}, not both.`);
  if (ordering !== undefined && groupColumn !== undefined) {
    throw new BagwiseError(
      'bad-option',
      `${ordering} cuts the rows where they stand, so it cannot keep ${option('groupColumn')}'s groups together. Give one of the two.`,
    );
  }
}

function contiguousFolds({ rows, copyOf }: Dataset, settings: SplitSettings, controls: Controls): Uint32Array {
  const { folds = 2, holdout } = settings;
  const trainingRows = rows.length - Math.round(rows.length * (holdout ?? 0));
  const foldOf = indices(rows.length).map((row) =>
    holdout === undefined ? Math.floor((row * folds) / rows.length) : Number(row >= trainingRows),
  );
  const split = membersOf(copyOf).filter((copies) => copies.some((row) => foldOf[row] !== foldOf[copies[0]]));
  if (split.length > 0) {
    warn(
      controls,
      `${orderingOf(settings)} puts copies of ${counted(split.length, 'text')} in different folds, which flatters the figures.`,
    );
  }
  return foldOf;
}

/** Says which labels the split cannot measure fairly. */
function warnOfThinLabels(
  { rows, labels, labelDocuments }: Dataset,
  { foldOf, tested }: FoldAssignment,
  { ordered }: SplitSettings,
  controls: Controls,
): void {
  const foldsWith = new Map(labels.map((label) => [label, new Set<number>()]));
  for (const [row, fold] of foldOf.entries()) for (const label of rows[row].labels) foldsWith.get(label)?.add(fold);
  const unlearned = [...foldsWith]
    .filter(([, [first, second]]) => second === undefined && tested.includes(first))
    .map(([label]) => label);
  const few = labels.filter((_, at) => labelDocuments[at] < tested.length);
  if (few.length > 0) {
    inform(
      controls,
      `some folds cannot test ${counted(few.length, 'label')} with fewer rows than the ${grouped(tested.length)} folds: ${listed(few)}.`,
    );
  }
  if (unlearned.length > 0) {
    const remedy = ordered
      ? `If the rows are sorted by label, leave out ${option('ordered')}.`
      : `Add rows, or choose others with ${option('labels')}.`;
    warn(
      controls,
      `all rows of ${listed(unlearned)} fall in one test part, so they are never learned and count as wrong. ${remedy}`,
    );
  }
}

/** Shares the rows out by `folds` or `holdout`, one of which is given. */
export function splitRows(dataset: Dataset, settings: SplitSettings, seed: number, controls: Controls): FoldAssignment {
  const { rows } = dataset;
  const { folds = 2, holdout, groupColumn } = settings;
  const groups = orderingOf(settings) ? undefined : scoredGroups(dataset, rows.keys());
  const units = groups?.length ?? rows.length;
  const supply = counted(units, units === rows.length ? 'row' : groupColumn ? 'group' : 'distinct text');
  if (holdout === undefined && units < folds) {
    const remedy = units < 2 ? 'Add more data.' : `Pass ${option('folds', units)} or fewer.`;
    throw new BagwiseError('too-little-data', `${grouped(folds)} folds are more than the data's ${supply}. ${remedy}`);
  }
  const shares = holdout === undefined ? Array<number>(folds).fill(1) : [1 - holdout, holdout];
  const foldOf = groups ? assignFolds(dataset, groups, { shares, seed }) : contiguousFolds(dataset, settings, controls);
  if (holdout !== undefined && !(foldOf.includes(0) && foldOf.includes(1))) {
    const [purpose, change] = foldOf.includes(0) ? ['test', 'larger'] : ['train', 'smaller'];
    throw new BagwiseError(
      'too-little-data',
      `${option('holdout', holdout)} of ${supply} leaves nothing to ${purpose} on. Pass a ${change} share, or ${option('folds')}.`,
    );
  }
  const splits = { foldOf, tested: holdout === undefined ? [...shares.keys()] : [1] };
  warnOfThinLabels(dataset, splits, settings, controls);
  return splits;
}
