// Figures for each value of a column, such as a month or a channel.

import { BagwiseError } from '../base/errors.js';
import { text } from '../base/kinds.js';
import { naturalOrder } from '../base/labels.js';
import { checkLimit } from '../base/limits.js';
import type { Declarations } from '../base/options.js';
import { quoted } from '../base/phrases.js';
import { option } from '../base/remedies.js';

export const BY_OPTION = {
  by: { kind: text, argument: 'column', help: 'also give the figures for each value of this column' },
} as const satisfies Declarations;

const MOST_SLICES = {
  most: 1000,
  what: `different values in the column of ${option('by')}`,
  remedy: 'Use a coarser column, such as the month in place of the date.',
};

/** The slice that a cell puts its row in. Rows without a value share the slice of the empty string. */
export function sliceOf(cell: unknown): string {
  return (typeof cell === 'string' ? cell : cell === undefined || cell === null ? '' : JSON.stringify(cell)).trim();
}

/** Something for each value of the column, made when the value is first met. */
export class Slices<Slice> {
  readonly #slices = new Map<string, Slice>();
  readonly #create: () => Slice;

  constructor(create: () => Slice) {
    this.#create = create;
  }

  at(value: string): Slice {
    if (!this.#slices.has(value)) {
      checkLimit(this.#slices.size + 1, MOST_SLICES);
      this.#slices.set(value, this.#create());
    }
    return this.#slices.get(value) as Slice;
  }

  /** By size where all values are numbers, and otherwise by name. */
  sorted(): [value: string, slice: Slice][] {
    const compare = naturalOrder();
    const entries = [...this.#slices].sort(([a], [b]) => compare(a, b));
    const areNumbers = entries.every(([value]) => !Number.isNaN(Number(value)));
    return areNumbers ? entries.sort(([a], [b]) => Number(a) - Number(b)) : entries;
  }
}

/** Refuses a column in which no row had a value, which is nearly always a mistyped name. */
export function checkSlices(
  slices: readonly { readonly value: string }[] | undefined,
  column: string | undefined,
): void {
  if (column === undefined || slices?.some(({ value }) => value !== '')) return;
  const problem = `no row has a value in ${quoted(column)}, which ${option('by')} names.`;
  throw new BagwiseError('bad-input', `${problem} Check the column's name.`);
}
