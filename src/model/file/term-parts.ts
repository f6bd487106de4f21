// The parts that both components of terms have: sorted terms, and the shape of a sparse matrix by terms. A decoder takes
// its parts off the front of the list.
import { sum } from '../../base/arrays.js';
import { LIMITS } from '../../base/limits.js';
import { compareTerms, type TermList, termCount } from '../../text/vocabulary/term-list.js';
import type { SparseWeights } from '../../weights/weights.js';
import { check } from './container.js';
import { decodeNumbers, encodeNumbers } from './numbers.js';

type Shape = Pick<SparseWeights, 'starts' | 'labels'>;

/** It bounds how much larger than its file a list of terms can be. */
const LONGEST_PREFIX = 127;

/** For each term, how many bytes it shares with the one before; how many others it has; and all those others. */
export function encodeTerms(terms: TermList): Uint8Array[] {
  const { bytes, starts } = terms;
  const shared = new Uint8Array(termCount(terms));
  const own = new Uint32Array(termCount(terms));
  const suffixes = new Uint8Array(bytes.length);
  let size = 0;
  for (let id = 0; id < shared.length; id++) {
    const most = id === 0 ? 0 : Math.min(LONGEST_PREFIX, starts[id] - starts[id - 1]);
    const end = starts[id + 1];
    let at = starts[id];
    for (let before = starts[Math.max(0, id - 1)], last = at + most; at < last && bytes[before++] === bytes[at]; ) at++;
    shared[id] = at - starts[id];
    own[id] = end - at;
    while (at < end) suffixes[size++] = bytes[at++];
  }
  return [shared, encodeNumbers(own), suffixes.subarray(0, size)];
}

export function decodeTerms(parts: Uint8Array[]): TermList {
  const [shared, ownPart, suffixes] = parts.splice(0, 3);
  check(suffixes !== undefined && shared.length <= LIMITS.terms.most, 'its terms are missing');
  const own = decodeNumbers(ownPart, shared.length, LIMITS.term.most);
  const size = sum(shared) + suffixes.length;
  const isText = !suffixes.includes(0) && !suffixes.includes(0xff);
  check(isText && sum(own) === suffixes.length && size <= LIMITS.termBytes.most, 'its terms do not add up');
  const terms = { bytes: new Uint8Array(size), starts: new Uint32Array(shared.length + 1) };
  const { bytes, starts } = terms;
  for (let id = 0, from = 0, to = 0; id < shared.length; id++) {
    check(own[id] > 0 && shared[id] <= (id === 0 ? 0 : to - starts[id - 1]), 'a term is malformed');
    for (let at = 0; at < shared[id]; at++) bytes[to++] = bytes[starts[id - 1] + at];
    for (const end = from + own[id]; from < end; ) bytes[to++] = suffixes[from++];
    starts[id + 1] = to;
    check(id === 0 || compareTerms(terms, id - 1, terms, id, shared[id]) < 0, 'its terms are out of order');
  }
  return terms;
}

/** For each term, its number of entries; for each entry, how many labels it skips. */
export function encodeShape({ starts, labels }: Shape): Uint8Array[] {
  const sizes = new Uint32Array(starts.length - 1);
  const skips = new Uint16Array(labels.length);
  for (let term = 0; term < sizes.length; term++) {
    sizes[term] = starts[term + 1] - starts[term];
    for (let entry = starts[term], next = 0; entry < starts[term + 1]; next = labels[entry++] + 1)
      skips[entry] = labels[entry] - next;
  }
  return [encodeNumbers(sizes), encodeNumbers(skips)];
}

export function decodeShape(parts: Uint8Array[], terms: number, labelCount: number): Shape {
  const sizes = decodeNumbers(parts.shift(), terms, labelCount);
  const skips = decodeNumbers(parts.shift(), sum(sizes), labelCount);
  const starts = new Uint32Array(terms + 1);
  const labels = new Uint16Array(skips.length);
  for (let term = 0, entry = 0; term < terms; starts[++term] = entry) {
    let next = 0;
    for (const end = entry + sizes[term]; entry < end; entry++) {
      labels[entry] = next + skips[entry];
      next += skips[entry] + 1;
    }
    check(next <= labelCount, 'an entry has no label');
  }
  return { starts, labels };
}
