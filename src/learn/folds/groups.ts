import { indices } from '../../base/arrays.js';
import type { Row } from '../../base/documents.js';
import { findNearCopies } from './near-copies.js';

/** What two copies of a document share. A row with no text is known by its fields. */
export function copyKey({ text, fields }: Pick<Row, 'text' | 'fields'>): string {
  return text.trim() || JSON.stringify(fields ?? {});
}

/** Sets of rows that grow by joining (union and find). */
class DisjointSets {
  readonly #parents: Uint32Array;
  readonly #sizes: Uint32Array;

  constructor(rows: number) {
    this.#parents = indices(rows);
    this.#sizes = new Uint32Array(rows).fill(1);
  }

  rootOf(row: number): number {
    const parents = this.#parents;
    let root = row;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  /** Joins two rows' sets, unless the result would have more than `most` rows. */
  join(first: number, second: number, most: number = Infinity): void {
    const [a, b] = [this.rootOf(first), this.rootOf(second)];
    if (a === b || this.#sizes[a] + this.#sizes[b] > most) return;
    this.#parents[b] = a;
    this.#sizes[a] += this.#sizes[b];
  }

  joinEqual(keys: readonly (string | undefined)[]): void {
    const firstWith = new Map<string, number>();
    for (const [row, key] of keys.entries()) {
      const first = key === undefined ? row : firstWith.get(key);
      if (first === undefined) firstWith.set(key as string, row);
      else this.join(first, row);
    }
  }
}

/** Rows that are not independent, and so must share a fold. */
export interface Groups {
  /** For each row, its group, which is known by one of its rows. */
  readonly groupOf: Uint32Array;
  /** The same by text alone: copies and near copies. */
  readonly copyOf: Uint32Array;
}

/** A chain of near copies stops at this share of its label's rows, so that every fold can learn the label. */
const MOST_OF_LABEL = 1 / 2;

/**
 * It also stops at a fiftieth of the rows, or in small data at 32 rows or a fifth. A template that fills more than that
 * will come again in new texts, and folds that never saw it would find a good model useless.
 */
const longestChainIn = (rows: number): number => Math.max(rows / 50, Math.min(32, rows / 5));

/** Groups copies of a text, near copies, rows with the same `group`, and what those chain together. */
export function findGroups(rows: readonly (Row & { readonly group?: string })[]): Groups {
  const labelRows = new Map<string, number>();
  for (const { labels = [] } of rows) for (const label of labels) labelRows.set(label, (labelRows.get(label) ?? 0) + 1);
  const roomOf = (row: number): number =>
    MOST_OF_LABEL *
    Math.max(
      ...(rows[row].labels?.length ? rows[row].labels.map((label) => labelRows.get(label) ?? 0) : [rows.length]),
    );
  const sets = new DisjointSets(rows.length);
  sets.joinEqual(rows.map(copyKey));
  findNearCopies(
    rows.map(({ text }) => text),
    (first, second) =>
      sets.join(first, second, Math.max(2, Math.min(roomOf(first), roomOf(second), longestChainIn(rows.length)))),
  );
  const copyOf = indices(rows.length).map((row) => sets.rootOf(row));
  sets.joinEqual(rows.map(({ group }) => group));
  return { copyOf, groupOf: copyOf.map((row) => sets.rootOf(row)) };
}

/** Some rows as lists, one for each group among them, in the order of their first rows. */
export function membersOf(groupOf: Uint32Array, rows: Iterable<number> = groupOf.keys()): number[][] {
  const groups = new Map<number, number[]>();
  for (const row of rows) {
    const members = groups.get(groupOf[row]);
    if (members === undefined) groups.set(groupOf[row], [row]);
    else members.push(row);
  }
  return [...groups.values()];
}
