import { pickTerms, type TermList, termCount } from '../text/vocabulary/term-list.js';
import type { RowDigests } from './row-digests.js';

/** How often something was seen, and in how many documents. Doubles hold whole numbers exactly up to 2^53. */
export interface Tallies {
  readonly occurrences: Float64Array;
  readonly documents: Float64Array;
}

/** Term t's cells run from `starts[t]` to `starts[t + 1]`, in the order of their labels. No cell is empty. */
export interface Cells extends Tallies {
  readonly starts: Uint32Array;
  readonly labels: Uint16Array;
}

/** Everything that Naive Bayes learns, in one canonical form: equal data gives equal counts, in any order. */
export interface Counts {
  /** In code point order. */
  readonly labels: readonly string[];
  /** Whether a document may have any number of labels. */
  readonly multiLabel: boolean;
  readonly documents: number;
  readonly labelDocuments: Float64Array;
  /** In code point order. */
  readonly terms: TermList;
  /** For each term, over all documents, each counted once however many labels it has. */
  readonly totals: Tallies;
  readonly cells: Cells;
  /** Of every document. Only the counts of an open model have them, and not past `MOST_DIGESTS`. */
  readonly digests?: RowDigests;
}

export function newTallies(length: number): Tallies {
  return { occurrences: new Float64Array(length), documents: new Float64Array(length) };
}

export function newCells(terms: number, cells: number): Cells {
  return { starts: new Uint32Array(terms + 1), labels: new Uint16Array(cells), ...newTallies(cells) };
}

/** The totals of documents that have one label each. */
export function totalsOf({ starts, occurrences, documents }: Cells): Tallies {
  return { occurrences: sumByTerm(starts, occurrences), documents: sumByTerm(starts, documents) };
}

function sumByTerm(starts: Uint32Array, values: Float64Array): Float64Array {
  const sums = new Float64Array(starts.length - 1);
  for (let term = 0, cell = 0; term < sums.length; term++) {
    let sum = 0;
    for (const end = starts[term + 1]; cell < end; cell++) sum += values[cell];
    sums[term] = sum;
  }
  return sums;
}

/** For each label, the sum over its cells of `values`, or their number. */
export function sumByLabel({ labels, cells }: Counts, values?: Float64Array): Float64Array {
  const sums = new Float64Array(labels.length);
  for (let cell = 0; cell < cells.labels.length; cell++) sums[cells.labels[cell]] += values ? values[cell] : 1;
  return sums;
}

/** The counts of some terms alone. `ids` ascend. */
export function keepTerms(counts: Counts, ids: Uint32Array): Counts {
  if (ids.length === termCount(counts.terms)) return counts;
  const from = counts.cells;
  let size = 0;
  for (let term = 0; term < ids.length; term++) size += from.starts[ids[term] + 1] - from.starts[ids[term]];
  const cells = newCells(ids.length, size);
  const totals = newTallies(ids.length);
  for (let term = 0, to = 0; term < ids.length; cells.starts[++term] = to) {
    totals.occurrences[term] = counts.totals.occurrences[ids[term]];
    totals.documents[term] = counts.totals.documents[ids[term]];
    for (let cell = from.starts[ids[term]]; cell < from.starts[ids[term] + 1]; cell++, to++) {
      cells.labels[to] = from.labels[cell];
      cells.occurrences[to] = from.occurrences[cell];
      cells.documents[to] = from.documents[cell];
    }
  }
  return { ...counts, terms: pickTerms(counts.terms, ids), totals, cells };
}

/** The cells of each label: label l's are `cells[starts[l]]` up to `cells[starts[l + 1]]`, with their `terms`. */
export function cellsByLabel(counts: Counts): Record<'starts' | 'cells' | 'terms', Uint32Array> {
  const from = counts.cells;
  const starts = new Uint32Array(counts.labels.length + 1);
  sumByLabel(counts).forEach((size, label) => {
    starts[label + 1] = starts[label] + size;
  });
  const next = starts.slice();
  const cells = new Uint32Array(from.labels.length);
  const terms = new Uint32Array(from.labels.length);
  for (let term = 0; term < termCount(counts.terms); term++) {
    for (let cell = from.starts[term]; cell < from.starts[term + 1]; cell++) {
      cells[next[from.labels[cell]]] = cell;
      terms[next[from.labels[cell]]++] = term;
    }
  }
  return { starts, cells, terms };
}
