import { indices } from '../base/arrays.js';
import type { Row } from '../base/documents.js';
import { mix32 } from '../base/hash.js';
import { copyKey } from '../learn/folds/groups.js';

/** One row in this many is drawn at random, and only those rows are scored. */
export const RANDOM_EVERY = 5;

/** The picker works on a sample, which keeps its time and memory the same on any pile. */
const MOST_CANDIDATES = 10_000;
const MOST_CHARACTERS = 3_000_000;
const FEWEST_CANDIDATES = 500;

const mixed = (word: number): number => mix32(word) >>> 0;

/** A 52-bit number that stands for a row's text. Journals store it, so it must never change. */
export function fingerprintOf(row: Row): number {
  const text = copyKey(row);
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ unit, 0x9e3779b1);
  }
  return (mixed(high + low) >>> 12) * 2 ** 32 + mixed(low ^ mixed(high));
}

const lotOf = (fingerprint: number, seed: number): number => mixed(fingerprint ^ mixed(seed));
const RESERVED_BELOW = 2 ** 32 / RANDOM_EVERY;

/** Whether a row is in the fifth of the pile that the random rows come from. */
export const isReserved = (row: Row, seed: number): boolean => lotOf(fingerprintOf(row), seed) < RESERVED_BELOW;

/**
 * A pile in a random order that depends only on the texts and the seed. Its first fifth is reserved for the random
 * rows. If the model could pick among those too, it would take the hard ones, and the rest would flatter the estimate.
 */
export class Draw {
  readonly fingerprints: Float64Array;
  /** For each row, the first row that has the same text. */
  readonly firstCopyOf: Uint32Array;
  /** The first copy of each text that is not blank. */
  readonly order: Uint32Array;
  readonly #rows: readonly Row[];
  readonly #reserved: number;

  constructor(rows: readonly Row[], seed: number) {
    const firstWith = new Map<number, number>();
    this.#rows = rows;
    this.fingerprints = Float64Array.from(rows, fingerprintOf);
    this.firstCopyOf = indices(rows.length).map((row) => {
      const first = firstWith.get(this.fingerprints[row]) ?? row;
      firstWith.set(this.fingerprints[row], first);
      return first;
    });
    const lots = Uint32Array.from(this.fingerprints, (print) => lotOf(print, seed));
    this.order = Uint32Array.from(firstWith.values())
      .filter((row) => rows[row].text.trim() !== '')
      .sort((a, b) => lots[a] - lots[b]);
    this.#reserved = this.order.filter((row) => lots[row] < RESERVED_BELOW).length;
  }

  /** The first copies of the texts of these rows. */
  textsOf(rows: Iterable<number>): Set<number> {
    return new Set(Array.from(rows, (row) => this.firstCopyOf[row]));
  }

  /**
   * The first row in the random order that is not `taken`. Past the reserved rows, it is a fair sample only if no row
   * has been chosen in another way.
   */
  nextRandom(taken: ReadonlySet<number>, anyChosen: boolean): { row: number; isFair: boolean } | undefined {
    const at = this.order.findIndex((row) => !taken.has(row));
    return at < 0 ? undefined : { row: this.order[at], isFair: at < this.#reserved || !anyChosen };
  }

  /** The rows among which the model may pick. */
  candidates(taken: ReadonlySet<number>): number[] {
    const sample: number[] = [];
    let characters = 0;
    for (const row of this.order.subarray(this.#reserved).toReversed()) {
      if (sample.length >= (characters < MOST_CHARACTERS ? MOST_CANDIDATES : FEWEST_CANDIDATES)) break;
      if (taken.has(row)) continue;
      sample.push(row);
      characters += this.#rows[row].text.length;
    }
    return sample;
  }
}
