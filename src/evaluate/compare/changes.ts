import { byCodePoint } from '../../base/labels.js';
import { startOf } from '../test/mistakes.js';
import type { ChangedRow } from './comparer.js';

/** How many rows went from one label to another. With many labels a document, `null` stands for a label added or lost. */
export interface Move {
  readonly from: string | null;
  readonly to: string | null;
  readonly documents: number;
}

const EXAMPLES_OF_A_KIND = 50;

const onlyIn = (labels: readonly string[], others: readonly string[]): string[] =>
  labels.filter((label) => !others.includes(label));

/** Sums up the changed rows, which come in the order of the input. */
export class Changes {
  documents = 0;
  readonly #moves = new Map<string, number>();
  readonly #byLabel = new Map<string, { fixed: number; broken: number }>();
  readonly #examples: Record<ChangedRow['change'], ChangedRow[]> = { broken: [], fixed: [], changed: [] };

  add(row: ChangedRow): void {
    const [lost, gained] = [onlyIn(row.old, row.new), onlyIn(row.new, row.old)];
    const isSwap = lost.length === 1 && gained.length === 1;
    const moves = isSwap
      ? [[...lost, ...gained]]
      : [...lost.map((from) => [from, null]), ...gained.map((to) => [null, to])];
    this.documents++;
    for (const move of moves.map((pair) => JSON.stringify(pair)))
      this.#moves.set(move, (this.#moves.get(move) ?? 0) + 1);
    for (const label of row.truth ?? []) {
      if (!lost.includes(label) && !gained.includes(label)) continue;
      const counts = this.of(label);
      counts[gained.includes(label) ? 'fixed' : 'broken']++;
      this.#byLabel.set(label, counts);
    }
    const examples = this.#examples[row.change];
    if (examples.length < EXAMPLES_OF_A_KIND) examples.push({ ...row, text: startOf(row.text) });
  }

  /** How many of the rows that truly have a label get it from the new model alone, and from the old one alone. */
  of(label: string): { fixed: number; broken: number } {
    return this.#byLabel.get(label) ?? { fixed: 0, broken: 0 };
  }

  /** Largest first. */
  moves(): Move[] {
    return [...this.#moves]
      .sort(([a, first], [b, second]) => second - first || byCodePoint(a, b))
      .map(([move, documents]) => {
        const [from, to] = JSON.parse(move);
        return { from, to, documents };
      });
  }

  /** The first few rows of each kind of change. */
  examples(): ChangedRow[] {
    return Object.values(this.#examples).flat();
  }
}
