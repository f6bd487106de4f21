import { type Draw, RANDOM_EVERY } from '../../picking/draw.js';
import type { Origin } from '../protocol.js';
import type { Answers } from './answers.js';

/** A row to put before the user. */
export interface Offer {
  readonly row: number;
  readonly origin: Origin;
  /** Best first. */
  readonly suggestions: readonly string[];
}

/** Decides which row comes next. It never waits: until the model has picked rows, it draws them at random. */
export class Queue {
  /** The model's latest picks, best first. In a review, the suspects. */
  picks: readonly Offer[] = [];
  /** The last of these that has no answer is the current row. Answered ones stay, so that an undo brings them back. */
  readonly #shown: Offer[] = [];

  /** Without a `draw`, only `picks` are offered. */
  constructor(private readonly draw?: Draw) {}

  /** The same row until it has an answer, so a reload or a second tab skips nothing. */
  current(answers: Answers, anyChosen: () => boolean): Offer | undefined {
    const open = this.#shown.findLast(({ row }) => !answers.byRow.has(row));
    const offer = open ?? this.#next(answers, anyChosen);
    if (offer !== undefined && open === undefined) this.#shown.push(offer);
    return offer;
  }

  hasOffered(row: number): boolean {
    return this.#shown.some((offer) => offer.row === row);
  }

  /** Makes a row that has no answer the current one. */
  bringBack(row: number, origin: Origin): void {
    const sameRow = (offer: Offer): boolean => offer.row === row;
    this.#shown.push(this.#shown.find(sameRow) ?? this.picks.find(sameRow) ?? { row, origin, suggestions: [] });
  }

  #next({ byRow, labelled }: Answers, anyChosen: () => boolean): Offer | undefined {
    const { draw } = this;
    if (draw === undefined) return this.picks.find(({ row }) => !byRow.has(row));
    const taken = draw.textsOf([...byRow.keys(), ...labelled.keys()]);
    const drawn = draw.nextRandom(taken, anyChosen());
    const picked = this.picks.find(({ row }) => !taken.has(row));
    const isRandomTurn = drawn?.isFair && byRow.size % RANDOM_EVERY === 0;
    if (picked !== undefined && !isRandomTurn) return picked;
    if (drawn !== undefined) return { row: drawn.row, origin: drawn.isFair ? 'random' : 'picked', suggestions: [] };
    // Copies of texts that have been answered come last, for those who want every row labelled.
    const hasText = new Set(draw.order);
    const copy = draw.firstCopyOf.findIndex(
      (first, row) => hasText.has(first) && !byRow.has(row) && !labelled.has(row),
    );
    return copy < 0
      ? undefined
      : { row: copy, origin: 'picked', suggestions: labelled.get(draw.firstCopyOf[copy]) ?? [] };
  }
}
