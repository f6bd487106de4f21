import { picked, positionsAboveZero } from '../../base/arrays.js';
import { pickTerms } from '../../text/vocabulary/term-list.js';
import type { Linear } from '../../weights/linear.js';
import { importanceOf, importancesOf } from './importance.js';

/** The least weight that a typical term keeps is about this many steps, so most weights fit in one byte. */
const STEPS_IN_LEAST = 6;
/** Weights are in units of log odds. Common terms are in every document, and need a step this fine. */
const COARSEST_STEP = 0.1;

/**
 * Drops the weights whose importance is below `least`, rounds the others to whole steps, and leaves a term that has no
 * weight with no documents, which makes it unknown.
 */
export function prune(linear: Linear, least: number): Linear {
  const { documents, sparse } = linear;
  const step = Math.min(COARSEST_STEP, least / importanceOf(Math.sqrt(documents), documents) / STEPS_IN_LEAST);
  const termDocuments = new Uint32Array(linear.termDocuments.length);
  const starts = new Uint32Array(sparse.starts.length);
  const labels = new Uint16Array(sparse.labels.length);
  const values = new Float64Array(sparse.values.length);
  const importances = importancesOf(linear.termDocuments, documents);
  let kept = 0;
  for (let term = 0; term < termDocuments.length; starts[++term] = kept) {
    if (sparse.starts[term] === sparse.starts[term + 1]) continue;
    const smallest = Math.max(least / importances[term], step);
    for (let entry = sparse.starts[term]; entry < sparse.starts[term + 1]; entry++) {
      if (Math.abs(sparse.values[entry]) < smallest) continue;
      labels[kept] = sparse.labels[entry];
      values[kept++] = Math.round(sparse.values[entry] / step) * step;
    }
    if (kept > starts[term]) termDocuments[term] = linear.termDocuments[term];
  }
  return {
    ...linear,
    termDocuments,
    step,
    sparse: { starts, labels: labels.subarray(0, kept), values: values.subarray(0, kept) },
  };
}

/** A pruned model without its unknown terms, as it is stored. */
export function compact(linear: Linear): Linear {
  const { terms, termDocuments, sparse } = linear;
  const ids = positionsAboveZero(termDocuments);
  const starts = new Uint32Array(ids.length + 1);
  for (let at = 0; at < ids.length; at++) starts[at + 1] = sparse.starts[ids[at] + 1];
  return {
    ...linear,
    terms: pickTerms(terms, ids),
    termDocuments: picked(termDocuments, ids),
    sparse: { starts, labels: sparse.labels.slice(), values: sparse.values.slice() },
  };
}
