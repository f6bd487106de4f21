import { byCodePoint } from '../../base/labels.js';
import type { MarkedText } from '../../model/explain/marked-text.js';

/** A document that was answered wrongly. With one label a document, each list holds one. */
export interface Mistake {
  readonly id: string;
  /** Only the start of a long one. */
  readonly text: string;
  readonly truth: readonly string[];
  readonly answer: readonly string[];
  readonly confidence: number | undefined;
  /** What the words of the normalised text contribute, once `withWords` has added them. */
  readonly words?: MarkedText['words'];
}

const LONGEST_TEXT = 2000;
const MOST_IN_CELL = 5;
const MOST_IN_ALL = 2000;

/** Cuts a long text, though not inside a mail address or a number, whose first part would escape being masked. */
export function startOf(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  const end = text
    .slice(LONGEST_TEXT - 100, LONGEST_TEXT)
    .replace(/[\w.%+@-]*$/, '')
    .replace(/\P{L}*$/u, '');
  return `${(text.slice(0, LONGEST_TEXT - 100) + end).toWellFormed()}…`;
}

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
    this.#kept.push({ ...mistake, text: startOf(mistake.text) });
    if (this.#kept.length >= 2 * MOST_IN_ALL) this.#kept = surestMistakes(this.#kept);
  }

  surest(): Mistake[] {
    return surestMistakes(this.#kept);
  }
}
