// The digest of the last bag. `bagDigester` in src/counts/row-digests.ts is the specification.
import { bagCounts } from './bag';
import { enlarge, setU32, u32At } from './memory';
import { bagIds, capacity, size, termBytes, termStarts } from './vocabulary';

/** The hash of each of the first `hashed` terms. */
let hashes: usize = 0;
let hashed: u32 = 0;
let hashCapacity: u32 = 0;

function hashOf(id: u32): u32 {
  let hash: u32 = 0x811c9dc5;
  for (let at = u32At(termStarts, id); at < u32At(termStarts, id + 1); at++)
    hash = (hash ^ load<u8>(termBytes + at)) * 0x01000193;
  hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
  return hash ^ (hash >> 13);
}

export function digestBag(distinct: u32): u32 {
  if (hashCapacity < capacity) {
    hashCapacity = capacity;
    hashes = enlarge(hashes, 4 * hashed, 4 * capacity);
  }
  for (; hashed < size; hashed++) setU32(hashes, hashed, hashOf(hashed));
  const table = hashes;
  const ids = bagIds;
  const counts = bagCounts;
  let sum: u32 = 0;
  for (let at: u32 = 0; at < distinct; at++) sum += u32At(counts, at) * u32At(table, u32At(ids, at));
  return sum;
}
