import { indices } from '../../base/arrays.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import { compareTerms, type TermList, termCount } from './term-list.js';

const SMALL_BUCKET = 24;

function insertionSort(terms: TermList, ids: Uint32Array, from: number, to: number, depth: number): void {
  for (let next = from + 1; next < to; next++) {
    const id = ids[next];
    let at = next;
    for (; at > from && compareTerms(terms, ids[at - 1], terms, id, depth) > 0; at--) ids[at] = ids[at - 1];
    ids[at] = id;
  }
}

/** A radix sort from the first byte. */
class TermSort {
  readonly ids: Uint32Array;
  /** The ranges that are still to sort: where each starts and ends, and how many bytes its terms share. */
  readonly pending: [from: number, to: number, depth: number][];
  readonly #terms: TermList;
  readonly #spare: Uint32Array;
  readonly #keys: Uint8Array;
  readonly #buckets = new Uint32Array(256);

  constructor(terms: TermList) {
    this.#terms = terms;
    this.ids = indices(termCount(terms));
    this.#spare = new Uint32Array(this.ids.length);
    this.#keys = new Uint8Array(this.ids.length);
    this.pending = [[0, this.ids.length, 0]];
  }

  /** Orders a range by one byte. Small buckets are finished at once. */
  split(from: number, to: number, depth: number): void {
    this.#count(from, to, depth);
    this.#distribute(from, to);
    const ends = this.#buckets;
    for (let key = 1; key < 256; key++) {
      const size = ends[key] - ends[key - 1];
      if (size > SMALL_BUCKET) this.pending.push([ends[key - 1], ends[key], depth + 1]);
      else if (size > 1) insertionSort(this.#terms, this.ids, ends[key - 1], ends[key], depth + 1);
    }
  }

  #count(from: number, to: number, depth: number): void {
    const { bytes, starts } = this.#terms;
    const buckets = this.#buckets.fill(0);
    for (let at = from; at < to; at++) {
      const id = this.ids[at];
      // No term holds a zero byte, so zero can stand for a term's end.
      const key = starts[id] + depth < starts[id + 1] ? bytes[starts[id] + depth] : 0;
      this.#keys[at] = key;
      this.#spare[at] = id;
      buckets[key]++;
    }
  }

  /** Turns each bucket's size into its end. */
  #distribute(from: number, to: number): void {
    const buckets = this.#buckets;
    for (let key = 0, next = from; key < 256; key++) {
      next += buckets[key];
      buckets[key] = next - buckets[key];
    }
    for (let at = from; at < to; at++) this.ids[buckets[this.#keys[at]]++] = this.#spare[at];
  }
}

/** The ids of distinct terms in the canonical order. */
export function sortedIds(terms: TermList): Uint32Array {
  const sort = new TermSort(terms);
  for (let range = sort.pending.pop(); range !== undefined; range = sort.pending.pop()) sort.split(...range);
  return sort.ids;
}

/** Turns "which id is at each position" into "at which position is each id". */
export function inverse(ids: Uint32Array, idCount: number = ids.length): Uint32Array {
  const positions = new Uint32Array(idCount);
  for (let at = 0; at < ids.length; at++) positions[ids[at]] = at;
  return positions;
}

export interface Union {
  readonly terms: TermList;
  /** For each of the two lists, the id in `terms` of each of its terms. */
  readonly ids: readonly [Uint32Array, Uint32Array];
}

/** Merges two sorted lists. */
export function unite(a: TermList, b: TermList): Union {
  const aIds = new Uint32Array(termCount(a));
  const bIds = new Uint32Array(termCount(b));
  const bytes = new Uint8Array(a.bytes.length + b.bytes.length);
  const starts = new Uint32Array(aIds.length + bIds.length + 1);
  let size = 0;
  for (let aId = 0, bId = 0, end = 0; aId < aIds.length || bId < bIds.length; starts[++size] = end) {
    const order = aId === aIds.length ? 1 : bId === bIds.length ? -1 : compareTerms(a, aId, b, bId);
    const list = order <= 0 ? a : b;
    const id = order <= 0 ? aId : bId;
    for (let at = list.starts[id]; at < list.starts[id + 1]; at++) bytes[end++] = list.bytes[at];
    if (order <= 0) aIds[aId++] = size;
    if (order >= 0) bIds[bId++] = size;
  }
  checkLimit(size, LIMITS.terms);
  checkLimit(starts[size], LIMITS.termBytes);
  return { terms: { bytes: bytes.subarray(0, starts[size]), starts: starts.subarray(0, size + 1) }, ids: [aIds, bIds] };
}
