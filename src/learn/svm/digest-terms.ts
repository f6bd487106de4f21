import { picked } from '../../base/arrays.js';
import { hasWordCharacter } from '../../text/evidence.js';
import { RULE } from '../../text/terms.js';
import { MOST_DIGEST_BYTES, writeDigest } from '../../text/vocabulary/digests.js';
import { compareTerms, pickTerms, type TermList } from '../../text/vocabulary/term-list.js';
import { sortedIds } from '../../text/vocabulary/term-order.js';
import type { Linear } from '../../weights/linear.js';
import type { SparseWeights } from '../../weights/weights.js';

/** The same list, no longer sorted, with a digest for each term of one document. Rules and punctuation hide nothing. */
function digested({ terms, termDocuments }: Linear): TermList {
  const bytes = new Uint8Array(terms.bytes.length + MOST_DIGEST_BYTES * termDocuments.length);
  const starts = new Uint32Array(terms.starts.length);
  for (let id = 0, at = 0; id < termDocuments.length; starts[++id] = at) {
    const [start, end] = [terms.starts[id], terms.starts[id + 1]];
    if (termDocuments[id] === 1 && terms.bytes[start] !== RULE.charCodeAt(0) && hasWordCharacter(terms, id))
      at = writeDigest(terms.bytes, start, end, bytes, at);
    else for (let from = start; from < end; ) bytes[at++] = terms.bytes[from++];
  }
  return { bytes, starts };
}

/** The weights of the terms with these ids, in this order. */
function pickWeights(sparse: SparseWeights, ids: Uint32Array): SparseWeights {
  const starts = new Uint32Array(ids.length + 1);
  const labels = new Uint16Array(sparse.labels.length);
  const values = new Float64Array(sparse.values.length);
  for (let at = 0, size = 0; at < ids.length; starts[++at] = size) {
    for (let entry = sparse.starts[ids[at]]; entry < sparse.starts[ids[at] + 1]; entry++) {
      labels[size] = sparse.labels[entry];
      values[size++] = sparse.values[entry];
    }
  }
  return { starts, labels: labels.subarray(0, starts[ids.length]), values: values.subarray(0, starts[ids.length]) };
}

/** The same model, in which a term that only one row has can be looked up but not read. */
export function withDigests(linear: Linear): Linear {
  const terms = digested(linear);
  // About one pair of 100,000 terms shares a digest. The first of the two keeps it.
  const ids = sortedIds(terms).filter((id, at, all) => at === 0 || compareTerms(terms, all[at - 1], terms, id) !== 0);
  return {
    ...linear,
    terms: pickTerms(terms, ids),
    termDocuments: picked(linear.termDocuments, ids),
    sparse: pickWeights(linear.sparse, ids),
  };
}
