import { checkLimit, LIMITS } from '../base/limits.js';
import type { Bag, CellVisitor } from '../text/vocabulary/bag.js';

/**
 * Most sums gather in tallies, which are small enough for the processor's cache: 32 bits for a term, with its occurrences
 * in the high half and its documents in the low. A full tally empties into the hash table.
 */
const FULL_TALLY = 2 ** 14;
/** Later columns tally only the lowest ids. Ids follow first sight, so those are the commonest terms. */
const talliedTerms = (column: number): number => (column <= 8 ? TERM_SPAN : column <= 96 ? 2 ** 16 : 0);
/** A slot is a key, the occurrences and the documents. The key is never 0, which marks a free slot. */
const SLOT = 3;
const TERM_SPAN = 2 ** 25;
const NO_TALLIES: Int32Array = new Int32Array(0);

const keyOf = (term: number, column: number): number => column * TERM_SPAN + term + 1;
const columnOf = (key: number): number => Math.floor((key - 1) / TERM_SPAN);
const termOf = (key: number): number => key - 1 - columnOf(key) * TERM_SPAN;

/** Sums by term and column, in any order, in memory that follows the pairs that occur. */
export class CellTable {
  readonly #tallies: Int32Array[] = [];
  readonly #seed = Math.floor(Math.random() * 2 ** 30) * 2 + 1;
  #slots = new Float64Array(SLOT * 256);
  #shift = 24;
  #used = 0;

  /** Adds a document's bag to a column, `times` times. */
  add({ size, ids, counts }: Bag, column: number, times: number): void {
    const mostTerms = times === 1 ? talliedTerms(column) : 0;
    let tallies = mostTerms === 0 ? NO_TALLIES : (this.#tallies[column] ?? NO_TALLIES);
    for (let at = 0; at < size; at++) {
      const term = ids[at];
      const count = counts[at];
      if (term >= tallies.length) {
        if (term >= mostTerms) {
          this.#addToSlot(term, column, times * count, times);
          continue;
        }
        tallies = this.#lengthen(column, term);
      }
      const tally = tallies[term];
      if ((tally >> 16) + count <= FULL_TALLY) tallies[term] = tally + (count << 16) + 1;
      else {
        this.#addToSlot(term, column, (tally >> 16) + count, (tally & 0xffff) + 1);
        tallies[term] = 0;
      }
    }
  }

  addCell(term: number, column: number, occurrences: number, documents: number): void {
    if (term < talliedTerms(column) && occurrences <= FULL_TALLY) {
      const known = this.#tallies[column] ?? NO_TALLIES;
      const tallies = term < known.length ? known : this.#lengthen(column, term);
      if ((tallies[term] >> 16) + occurrences <= FULL_TALLY) {
        tallies[term] += (occurrences << 16) + documents;
        return;
      }
    }
    this.#addToSlot(term, column, occurrences, documents);
  }

  /** Visits every cell that was added to, in no particular order. */
  forEach(visit: CellVisitor): void {
    // Few cells have both a tally and a slot. Those tallies move to their slots first, so that no cell is visited twice.
    const slots = this.#slots;
    for (let slot = 0; slot < slots.length; slot += SLOT) {
      if (slots[slot] === 0) continue;
      const [term, column] = [termOf(slots[slot]), columnOf(slots[slot])];
      const tallies = this.#tallies[column] ?? NO_TALLIES;
      if (term < tallies.length) {
        slots[slot + 1] += tallies[term] >> 16;
        slots[slot + 2] += tallies[term] & 0xffff;
        tallies[term] = 0;
      }
      visit(term, column, slots[slot + 1], slots[slot + 2]);
    }
    this.#tallies.forEach((tallies, column) => {
      for (let term = 0; term < tallies.length; term++)
        if (tallies[term] !== 0) visit(term, column, tallies[term] >> 16, tallies[term] & 0xffff);
    });
  }

  /** Makes room for a term. */
  #lengthen(column: number, term: number): Int32Array {
    const tallies = new Int32Array(Math.min(2 * term + 1024, talliedTerms(column)));
    tallies.set(this.#tallies[column] ?? NO_TALLIES);
    this.#tallies[column] = tallies;
    return tallies;
  }

  /** The cell's slot, or the free one that it would take. */
  #find(term: number, column: number): number {
    const slots = this.#slots;
    const key = keyOf(term, column);
    const mixed = Math.imul(term ^ Math.imul(column, this.#seed), 0x9e3779b1);
    let slot = SLOT * (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> this.#shift);
    while (slots[slot] !== key && slots[slot] !== 0) slot = slot + SLOT === slots.length ? 0 : slot + SLOT;
    return slot;
  }

  #addToSlot(term: number, column: number, occurrences: number, documents: number): void {
    const slots = this.#slots;
    const slot = this.#find(term, column);
    slots[slot + 1] += occurrences;
    slots[slot + 2] += documents;
    if (slots[slot] !== 0) return;
    slots[slot] = keyOf(term, column);
    if (SLOT * ++this.#used > 0.75 * slots.length) this.#grow();
  }

  #grow(): void {
    checkLimit(this.#used, LIMITS.cells);
    const old = this.#slots;
    this.#slots = new Float64Array(2 * old.length);
    this.#shift--;
    this.#used = 0;
    for (let slot = 0; slot < old.length; slot += SLOT)
      if (old[slot] !== 0) this.#addToSlot(termOf(old[slot]), columnOf(old[slot]), old[slot + 1], old[slot + 2]);
  }
}
