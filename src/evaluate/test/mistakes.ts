import { byCodePoint } from '../../base/labels.js';
import type { Piece } from '../../model/marked-text.js';

/** A document that was answered wrongly. With one label a document, each list holds one. */
export interface Mistake {
  readonly id: string;
  /** Cut after `LONGEST_TEXT` characters. */
  readonly text: string;
  readonly truth: readonly string[];
  readonly answer: readonly string[];
  readonly confidence: number | undefined;
  /** The text as `coloured` gives it. */
  readonly pieces?: readonly Piece[];
}

const LONGEST_TEXT = 2000;
const MOST_IN_CELL = 5;
const MOST_IN_ALL = 2000;

/** A total order, so that the same mistakes are kept however the documents were shared out. */
function surestFirst(a: Mistake, b: Mistake): number {
  return (
    (b.confidence ?? 0) - (a.confidence ?? 0) ||
    a.id.length - b.id.length ||
    byCodePoint(a.id, b.id) ||
    byCodePoint(a.text, b.text) ||
    byCodePoint(cellOf(a), cellOf(b))
  );
}

function cellOf({ truth, answer }: Mistake): string {
  return JSON.stringify([truth, answer]);
}

/** The surest few of each confusion cell, and a bounded number in all. */
export function surestMistakes(mistakes: readonly Mistake[]): Mistake[] {
  const taken = new Map<string, number>();
  const kept = mistakes.toSorted(surestFirst).filter((mistake) => {
    const cell = cellOf(mistake);
    const count = taken.get(cell) ?? 0;
    taken.set(cell, count + 1);
    return count < MOST_IN_CELL;
  });
  return kept.slice(0, MOST_IN_ALL);
}

/** Gathers mistakes in bounded memory. */
export class Mistakes {
  #kept: Mistake[] = [];

  add(mistake: Mistake): void {
    const { text } = mistake;
    const isLong = text.length > LONGEST_TEXT;
    this.#kept.push(isLong ? { ...mistake, text: `${text.slice(0, LONGEST_TEXT).toWellFormed()}…` } : mistake);
    if (this.#kept.length >= 2 * MOST_IN_ALL) this.#kept = surestMistakes(this.#kept);
  }

  surest(): Mistake[] {
    return surestMistakes(this.#kept);
  }
}
