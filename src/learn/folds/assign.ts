import { indices } from '../../base/arrays.js';
import type { Row } from '../../base/documents.js';
import { type LabelledRow, labellingOf } from '../data/dataset.js';
import { shuffle } from './random.js';

/** What two copies of a document share. A row with no text is known by its fields. */
export function copyKey({ text, fields }: Row): string {
  return text.trim() || JSON.stringify(fields ?? {});
}

/** The sets of rows that must share a fold: copies of a text, rows of one group, and what those chain together. */
export function groupsOf(rows: readonly Row[], groupOf?: (row: Row) => string | undefined): number[][] {
  const parents = indices(rows.length);
  function rootOf(row: number): number {
    let root = row;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }
  for (const keyOf of groupOf ? [copyKey, groupOf] : [copyKey]) {
    const firstWith = new Map<string, number>();
    for (const [at, row] of rows.entries()) {
      const key = keyOf(row);
      if (key === undefined) continue;
      const first = firstWith.get(key);
      if (first === undefined) firstWith.set(key, at);
      else parents[rootOf(at)] = rootOf(first);
    }
  }
  const groups = new Map<number, number[]>();
  for (let row = 0; row < rows.length; row++) {
    const group = groups.get(rootOf(row));
    if (group === undefined) groups.set(rootOf(row), [row]);
    else group.push(row);
  }
  return [...groups.values()];
}

export interface FoldPlan {
  /** The relative size of each fold: `[1, 1, 1]` for three equal ones, `[0.75, 0.25]` for a holdout. */
  readonly shares: readonly number[];
  readonly seed: number;
  /** From `bundlesOf`. */
  readonly groups: readonly (readonly number[])[];
}

/**
 * Each row's fold. Bundles go in seeded order, rarest label first, each to the fold that has least of that label for
 * its share (after Sechidis et al. 2011). With fewer groups than folds, some folds stay empty.
 */
export function assignFolds(rows: readonly LabelledRow[], { shares, seed, groups }: FoldPlan): Uint32Array {
  const { labels, labelDocuments } = labellingOf(rows);
  const rarestFirst = [...labels.keys()].sort((a, b) => labelDocuments[a] - labelDocuments[b]);
  const rarity = new Map(rarestFirst.map((label, rank) => [labels[label], rank]));
  // Rows without a label form one more stratum.
  const strataOf = (row: number): number[] =>
    rows[row].labels.length === 0 ? [labels.length] : rows[row].labels.map((label) => rarity.get(label) as number);
  const queue = shuffle([...groups], seed)
    .map((members) => ({ members, stratum: members.flatMap(strataOf).reduce((a, b) => Math.min(a, b)) }))
    .sort((a, b) => a.stratum - b.stratum || b.members.length - a.members.length);

  const held = Array.from({ length: labels.length + 1 }, () => new Map<number, number>());
  const sizes = shares.map(() => 0);
  const folds = new Uint32Array(rows.length);
  for (const { members, stratum } of queue) {
    // Half a row more makes the larger share win while folds are still empty.
    const fullness = (fold: number): number => ((held[stratum].get(fold) ?? 0) + 0.5) / shares[fold];
    let emptiest = 0;
    for (let fold = 1; fold < shares.length; fold++) {
      if ((fullness(fold) - fullness(emptiest) || sizes[fold] / shares[fold] - sizes[emptiest] / shares[emptiest]) < 0)
        emptiest = fold;
    }
    sizes[emptiest] += members.length;
    for (const row of members) {
      folds[row] = emptiest;
      for (const each of strataOf(row)) held[each].set(emptiest, (held[each].get(emptiest) ?? 0) + 1);
    }
  }
  return folds;
}
