import { byCodePoint } from '../../base/labels.js';
import type { Dataset, LabelledRow } from '../../learn/data/dataset.js';
import { copyKey, membersOf } from '../../learn/folds/groups.js';

/** Rows that have the same text, or nearly. */
export interface Copies {
  /** That of the first row. */
  readonly text: string;
  readonly ids: readonly string[];
  /** All that any of the rows has. */
  readonly labels: readonly string[];
}

/** Each list starts with its largest group. */
export interface CopyFindings {
  /** Equal texts that agree on their labels. */
  readonly duplicates: readonly Copies[];
  /** Equal texts that do not. */
  readonly conflicts: readonly Copies[];
  /** Texts that are nearly equal, and differ in their labels. */
  readonly nearDuplicates: readonly Copies[];
}

function copiesOf(rows: readonly LabelledRow[]): Copies {
  const labels = [...new Set(rows.flatMap((row) => row.labels))].sort(byCodePoint);
  return { text: rows[0].text, ids: rows.map(({ id }) => id), labels };
}

function agree(rows: readonly LabelledRow[]): boolean {
  const { length } = copiesOf(rows).labels;
  return rows.every(({ labels }) => labels.length === length);
}

function byText(rows: readonly LabelledRow[]): LabelledRow[][] {
  const groups = new Map<string, LabelledRow[]>();
  for (const row of rows) if (!groups.get(copyKey(row))?.push(row)) groups.set(copyKey(row), [row]);
  return [...groups.values()];
}

export function copiesIn({ rows, copyOf }: Dataset): CopyFindings {
  const near = membersOf(copyOf)
    .filter((members) => members.length > 1)
    .map((members) => members.map((row) => rows[row]));
  const equal = near.flatMap(byText).filter((copies) => copies.length > 1);
  const listed = (groups: LabelledRow[][]): Copies[] => groups.sort((a, b) => b.length - a.length).map(copiesOf);
  return {
    duplicates: listed(equal.filter(agree)),
    conflicts: listed(equal.filter((copies) => !agree(copies))),
    nearDuplicates: listed(near.filter((copies) => !agree(copies) && byText(copies).length > 1)),
  };
}
