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

/** The ids of distinct terms in the canonical order, by a radix sort from the first byte. */
export function sortedIds(terms: TermList): Uint32Array {
  const { bytes, starts } = terms;
  const ids = indices(termCount(terms));
  const spare = new Uint32Array(ids.length);
  const keys = new Uint8Array(ids.length);
  const buckets = new Uint32Array(256);
  const pending = [[0, ids.length, 0]];
  for (let range = pending.pop(); range !== undefined; range = pending.pop()) {
    const [from, to, depth] = range;
    buckets.fill(0);
    for (let at = from; at < to; at++) {
      const position = starts[ids[at]] + depth;
      // No term holds a zero byte, so zero can stand for a term's end.
      keys[at] = position < starts[ids[at] + 1] ? bytes[position] : 0;
      buckets[keys[at]]++;
    }
    for (let key = 0, next = from; key < 256; key++) {
      next += buckets[key];
      buckets[key] = next - buckets[key];
    }
    for (let at = from; at < to; at++) spare[buckets[keys[at]]++] = ids[at];
    ids.set(spare.subarray(from, to), from);
    for (let key = 1; key < 256; key++) {
      if (buckets[key] - buckets[key - 1] > SMALL_BUCKET) pending.push([buckets[key - 1], buckets[key], depth + 1]);
      else insertionSort(terms, ids, buckets[key - 1], buckets[key], depth + 1);
    }
  }
  return ids;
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
