import type { Corpus } from '../../learn/data/corpus.js';
import type { Bag } from '../../text/vocabulary/bag.js';
import { compareTerms, type TermList, termCount } from '../../text/vocabulary/term-list.js';

/** For each of `terms`, its id among `others`, or -1. Both lists are sorted, and each may have terms that the other lacks. */
function idsAmong(terms: TermList, others: TermList): Int32Array {
  const ids = new Int32Array(termCount(terms)).fill(-1);
  for (let id = 0, other = 0; id < ids.length && other < termCount(others); ) {
    const order = compareTerms(terms, id, others, other);
    if (order === 0) ids[id] = other;
    if (order <= 0) id++;
    if (order >= 0) other++;
  }
  return ids;
}

/** A corpus's rows as a model with these `terms` would see them, without tokenising. The next call reuses the bag. */
export function knownBags({ terms: all, starts, ids, counts }: Corpus, terms: TermList): (row: number) => Bag {
  const known = idsAmong(all, terms);
  const bag: Bag = {
    size: 0,
    ids: new Uint32Array(termCount(terms)),
    counts: new Uint32Array(termCount(terms)),
    unknown: 0,
  };
  return (row) => {
    let size = 0;
    let unknown = 0;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++) {
      const id = known[ids[at]];
      if (id < 0) unknown += counts[at];
      else {
        bag.ids[size] = id;
        bag.counts[size++] = counts[at];
      }
    }
    bag.size = size;
    bag.unknown = unknown;
    return bag;
  };
}
