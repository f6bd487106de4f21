import { sum } from '../../base/arrays.js';
import type { Dataset } from '../data/dataset.js';
import { membersOf } from './groups.js';
import { shuffle } from './random.js';

/** The fold of a row that every fold learns from. */
const NO_FOLD = 2 ** 32 - 1;

export interface FoldShares {
  /** The relative size of each fold: `[1, 1, 1]` for three equal ones, `[0.75, 0.25]` for a holdout. */
  readonly shares: readonly number[];
  readonly seed: number;
}

/** The groups among some rows that can be scored: those that have a row which is not for learning only. */
export function scoredGroups({ rows, groupOf }: Dataset, among: Iterable<number>): number[][] {
  return membersOf(groupOf, among).filter((members) => members.some((row) => !rows[row].learnOnly));
}

/** For each row, its labels by rank from the rarest. Rows without a label form one more stratum. */
function strataOf({ labelIds, labelDocuments }: Dataset): (row: number) => number[] {
  const rarestFirst = [...labelDocuments.keys()].sort((a, b) => labelDocuments[a] - labelDocuments[b]);
  const ranks: number[] = [];
  for (const [rank, label] of rarestFirst.entries()) ranks[label] = rank;
  return (row) => (labelIds[row].length === 0 ? [ranks.length] : labelIds[row].map((label) => ranks[label]));
}

/**
 * Draws folds, and returns the fold of each row of the dataset. Groups go in seeded order, rarest label first, each to
 * the fold that has least of that label for its share (after Sechidis et al. 2011). With fewer groups than folds, some
 * folds stay empty.
 */
export function assignFolds(dataset: Dataset, groups: readonly number[][], { shares, seed }: FoldShares): Uint32Array {
  const strataAt = strataOf(dataset);
  const rarestIn = (members: readonly number[]): number =>
    members.reduce((rarest, row) => Math.min(rarest, ...strataAt(row)), Infinity);
  const queue = shuffle([...groups], seed)
    .map((members) => ({ members, stratum: rarestIn(members) }))
    .sort((a, b) => a.stratum - b.stratum || b.members.length - a.members.length);

  const held = Array.from({ length: dataset.labels.length + 1 }, () => new Map<number, number>());
  const sizes = shares.map(() => 0);
  const foldOf = new Uint32Array(dataset.rows.length).fill(NO_FOLD);
  const allShares = sum(shares);
  let assigned = 0;
  for (const { members, stratum } of queue) {
    // Less than a row is added for how far the fold is ahead over all labels. That carries each label's rounding over to
    // the next, so a small fold gets its share even where every label has only two rows.
    const fullness = (fold: number): number => {
      const ahead = sizes[fold] - (assigned * shares[fold]) / allShares;
      return ((held[stratum].get(fold) ?? 0) + 0.5 + ahead / (2 * (Math.abs(ahead) + 1))) / shares[fold];
    };
    let emptiest = 0;
    for (let fold = 1, least = fullness(0); fold < shares.length; fold++) {
      const own = fullness(fold);
      if (own >= least) continue;
      least = own;
      emptiest = fold;
    }
    sizes[emptiest] += members.length;
    assigned += members.length;
    for (const row of members) {
      foldOf[row] = emptiest;
      for (const each of strataAt(row)) held[each].set(emptiest, (held[each].get(emptiest) ?? 0) + 1);
    }
  }
  return foldOf;
}
