import { picked, positionsAboveZero } from '../../base/arrays.js';
import { hasWordCharacter } from '../../text/evidence.js';
import { RULE } from '../../text/terms.js';
import { MOST_DIGEST_BYTES, writeDigest } from '../../text/vocabulary/digests.js';
import { compareTerms, pickTerms, type TermList } from '../../text/vocabulary/term-list.js';
import { sortTerms } from '../../text/vocabulary/term-order.js';
import { fromColumns } from '../../weights/columns.js';
import type { Linear } from '../../weights/linear.js';
import type { PrunedLinear } from './pruning.js';

/** A sorted list of terms, and the id that each has in the corpus. */
interface Stored {
  readonly terms: TermList;
  readonly ids: Uint32Array;
}

/** Some terms, with a digest in place of each that only one document has. Rules and punctuation hide nothing. */
function digested({ terms, termDocuments }: PrunedLinear, ids: Uint32Array): TermList {
  const bytes = new Uint8Array(terms.bytes.length + MOST_DIGEST_BYTES * ids.length);
  const starts = new Uint32Array(ids.length + 1);
  const rule = RULE.charCodeAt(0);
  for (let at = 0, to = 0; at < ids.length; starts[++at] = to) {
    const id = ids[at];
    const end = terms.starts[id + 1];
    let from = terms.starts[id];
    if (termDocuments[id] === 1 && terms.bytes[from] !== rule && hasWordCharacter(terms, id))
      to = writeDigest(terms.bytes, from, end, bytes, to);
    else while (from < end) bytes[to++] = terms.bytes[from++];
  }
  return { bytes, starts };
}

/** About one pair of 100,000 terms shares a digest. The first of the two keeps it. */
function withoutRepeats({ terms, ids }: Stored): Stored {
  const isFirst = new Uint32Array(ids.length);
  for (let at = 0; at < ids.length; at++)
    isFirst[at] = Number(at === 0 || compareTerms(terms, at - 1, terms, at) !== 0);
  if (!isFirst.includes(0)) return { terms, ids };
  const firsts = positionsAboveZero(isFirst);
  return { terms: pickTerms(terms, firsts), ids: picked(ids, firsts) };
}

function storedTerms(linear: PrunedLinear, hidesRareTerms: boolean): Stored {
  const ids = positionsAboveZero(linear.termDocuments);
  if (!hidesRareTerms) return { terms: pickTerms(linear.terms, ids), ids };
  const { terms, order } = sortTerms(digested(linear, ids));
  return withoutRepeats({ terms, ids: picked(ids, order) });
}

/**
 * A pruned model without its unknown terms, as it is stored. With `hidesRareTerms`, a term that only one row has can be
 * looked up but not read.
 */
export function storedLinear(pruned: PrunedLinear, hidesRareTerms: boolean): Linear {
  const { columns, space: _, ...linear } = pruned;
  const { terms, ids } = storedTerms(pruned, hidesRareTerms);
  // The weights of a term that lost its digest go to one more term at the end, which is then cut off.
  const newIds = new Uint32Array(linear.termDocuments.length).fill(ids.length);
  for (let at = 0; at < ids.length; at++) newIds[ids[at]] = at;
  const renumbered = columns.map(({ ids: own, values }) => ({ ids: picked(newIds, own), values }));
  const { starts, labels, values } = fromColumns(renumbered, ids.length + 1);
  const size = starts[ids.length];
  return {
    ...linear,
    terms,
    termDocuments: picked(linear.termDocuments, ids),
    sparse: { starts: starts.subarray(0, -1), labels: labels.subarray(0, size), values: values.subarray(0, size) },
  };
}
