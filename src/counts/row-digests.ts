// An open model keeps 32 bits for each row that it has learned, so that it can refuse to unlearn any other. A row's
// digest is the sum of a hash of each of its terms, which is all that the counts know of it.
import { enlarged } from '../base/arrays.js';
import type { Bag, Vocabulary } from '../text/vocabulary/bag.js';
import type { TermList } from '../text/vocabulary/term-list.js';

/** For each set of labels, as `keyOf` writes it, the digests of its rows in ascending order. No list is empty. */
export type RowDigests = ReadonlyMap<string, Uint32Array>;

/** A model that has held more rows than this keeps no digests. */
export const MOST_DIGESTS = 1_000_000;

export function keyOf(labels: Iterable<string>): string {
  return JSON.stringify([...new Set(labels)].sort());
}

/** FNV-1a, and then a step of MurmurHash3's mixer, without which sums of the hashes of like terms would be equal. */
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** Gives the digests of a vocabulary's bags. They do not depend on the ids that the vocabulary gives its terms. */
export function bagDigester(vocabulary: Pick<Vocabulary, 'terms'>): (bag: Bag) => number {
  // A term is hashed when a bag first has it, because the kernel digests most rows itself. Until then its hash is 0.
  let hashes = new Int32Array(0);
  return ({ size, ids, counts }) => {
    let terms: TermList | undefined;
    let sum = 0;
    for (let at = 0; at < size; at++) {
      const id = ids[at];
      if (id >= hashes.length || hashes[id] === 0) {
        terms ??= vocabulary.terms();
        hashes = enlarged(hashes, id + 1);
        hashes[id] = hashOf(terms.bytes, terms.starts[id], terms.starts[id + 1]);
      }
      sum = (sum + Math.imul(counts[at], hashes[id])) | 0;
    }
    return sum >>> 0;
  };
}

/** Gathers lists of digests by their keys. A list without a key is left out. */
export function gatherDigests(lists: Iterable<readonly [string | undefined, ArrayLike<number>]>): RowDigests {
  const gathered = new Map<string, ArrayLike<number>[]>();
  for (const [key, list] of lists)
    if (key !== undefined && list.length > 0 && !gathered.get(key)?.push(list)) gathered.set(key, [list]);
  function joined(parts: readonly ArrayLike<number>[]): Uint32Array {
    const all = new Uint32Array(parts.reduce((length, part) => length + part.length, 0));
    let at = 0;
    for (const part of parts) {
      all.set(part, at);
      at += part.length;
    }
    return all.sort();
  }
  return new Map([...gathered].map(([key, parts]) => [key, joined(parts)]));
}

/** The digests under other labels. Where `change` gives none, the rows are left out. */
export function relabelDigests(
  digests: RowDigests | undefined,
  change: (labels: string[]) => string[] | undefined,
): RowDigests | undefined {
  const newKey = (labels: string[] | undefined): string | undefined => labels && keyOf(labels);
  return digests && gatherDigests([...digests].map(([key, list]) => [newKey(change(JSON.parse(key))), list]));
}

/** The digests that `a` has more often than `b` has them. */
export function subtractDigests(a: RowDigests, b: RowDigests): RowDigests {
  return gatherDigests(
    [...a].map(([key, list]) => {
      const taken = b.get(key);
      if (taken === undefined) return [key, list];
      let next = 0;
      const isLeft = (digest: number): boolean => {
        while (taken[next] < digest) next++;
        if (taken[next] !== digest) return true;
        next++;
        return false;
      };
      return [key, list.filter(isLeft)];
    }),
  );
}
