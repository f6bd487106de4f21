import { indices } from '../base/arrays.js';
import { termCount } from '../text/vocabulary/term-list.js';
import { type Counts, cellsByLabel } from './counts.js';
import { type Measure, parseSelection, type SelectionSettings } from './options.js';
import { chiSquare, mutualInformation } from './statistics.js';

export interface Ranking {
  /** Best first; ties go to the first term by code point. */
  readonly ids: Uint32Array;
  readonly scores: Float64Array;
}

/** The `size` best of some terms. `scores[i]` belongs to `ids[i]`. */
function best(ids: ArrayLike<number>, scores: Float64Array, size: number): Ranking {
  const cutoff = size < scores.length ? scores.toSorted()[scores.length - size] : -Infinity;
  const order = indices(scores.length)
    .filter((at) => scores[at] >= cutoff)
    .sort((a, b) => scores[b] - scores[a] || ids[a] - ids[b])
    .subarray(0, size);
  return { ids: order.map((at) => ids[at]), scores: Float64Array.from(order, (at) => scores[at]) };
}

/** Each label's `size` most telling terms. Frequency counts occurrences within the label. */
export function rankTerms(counts: Counts, measure: Measure, size: number): Ranking[] {
  const { totals, cells, documents, labelDocuments } = counts;
  const byLabel = cellsByLabel(counts);
  const all = indices(termCount(counts.terms));
  // Among the terms that a label lacks, both statistics grow with the number of documents, so few need a look.
  const absentOrder = measure === 'frequency' ? all : best(all, totals.documents, all.length).ids;
  const statistic = measure === 'mi' ? mutualInformation : chiSquare;
  const lastLabelWith = new Int32Array(all.length).fill(-1);
  return counts.labels.map((_, label) => {
    const [ids, scores]: number[][] = [[], []];
    function consider(term: number, occurrences: number, both: number): void {
      const termOnly = totals.documents[term] - both;
      const labelOnly = labelDocuments[label] - both;
      const neither = documents - both - termOnly - labelOnly;
      ids.push(term);
      scores.push(measure === 'frequency' ? occurrences : statistic({ both, termOnly, labelOnly, neither }));
    }
    for (let at = byLabel.starts[label]; at < byLabel.starts[label + 1]; at++) {
      lastLabelWith[byLabel.terms[at]] = label;
      consider(byLabel.terms[at], cells.occurrences[byLabel.cells[at]], cells.documents[byLabel.cells[at]]);
    }
    for (let at = 0, wanted = ids.length + size; at < all.length && ids.length < wanted; at++) {
      if (lastLabelWith[absentOrder[at]] !== label) consider(absentOrder[at], 0, 0);
    }
    return best(ids, Float64Array.from(scores), size);
  });
}

/** The ids of the terms that pass `minCount` and `dropShared`. */
export function eligibleTerms(counts: Counts, { minCount, dropShared }: SelectionSettings): Uint32Array {
  const { totals, cells, labels } = counts;
  const isShared = (term: number): boolean => cells.starts[term + 1] - cells.starts[term] === labels.length;
  const all = indices(termCount(counts.terms));
  if (minCount === 1 && !dropShared) return all;
  return all.filter((term) => totals.occurrences[term] >= minCount && !(dropShared && isShared(term)));
}

/** The ascending ids that occur in any of the lists. */
export function unionOf(lists: readonly Uint32Array[], terms: number): Uint32Array {
  const isIn = new Uint8Array(terms);
  for (const ids of lists) for (const id of ids) isIn[id] = 1;
  return indices(terms).filter((id) => isIn[id]);
}

/**
 * What `select` keeps: a list of ids for each one-against-the-rest classifier, or lists whose union a single
 * classifier keeps. `undefined` is everything.
 */
export function selectedTerms(
  counts: Counts,
  select: string | undefined,
  perLabel: boolean,
): Uint32Array[] | undefined {
  if (select === undefined) return undefined;
  const { measure, size } = parseSelection(select);
  const terms = termCount(counts.terms);
  if (size >= terms) return undefined;
  if (measure === 'frequency' && !perLabel) return [best(indices(terms), counts.totals.occurrences, size).ids];
  return rankTerms(counts, measure, size).map(({ ids }) => ids);
}
