import { accumulate } from '../base/arrays.js';
import { byCodePoint } from '../base/labels.js';
import { checkLimit, LIMITS } from '../base/limits.js';
import type { Bag, Vocabulary } from '../text/vocabulary/bag.js';
import { inverse, type SortedTerms } from '../text/vocabulary/term-order.js';
import { CellTable } from './cell-table.js';
import { type Cells, type Counts, newCells, totalsOf } from './counts.js';
import { bagDigester, gatherDigests, keyOf, MOST_DIGESTS } from './row-digests.js';

/**
 * A document with k labels is in k columns. This column holds it 1 - k times, so that all columns add up to the totals,
 * and data with one label a document pays nothing for the chance of more.
 */
const CORRECTION = 0;

export interface CountedLabel {
  readonly column: number;
  documents: number;
  /** Of the documents that have this label alone. */
  readonly digests: number[];
}

/** Gathers documents, one at a time, into `Counts`. */
export class Counter {
  readonly #table = new CellTable();
  readonly #labels = new Map<string, CountedLabel>();
  readonly #digestOf: ((bag: Bag) => number) | undefined;
  /** By their labels' key. */
  readonly #digests = new Map<string, number[]>();
  #documents = 0;
  #multiLabel = false;

  /** Given the vocabulary that its bags come from, it keeps the digests of the documents too. */
  constructor(vocabulary?: Vocabulary) {
    this.#digestOf = vocabulary && bagDigester(vocabulary);
  }

  add(bag: Bag, labels: readonly string[]): void {
    const digest = this.#documents < MOST_DIGESTS ? (this.#digestOf?.(bag) ?? 0) : 0;
    for (const label of labels) this.#table.add(bag, this.labelOf(label).column, 1);
    if (labels.length === 1) {
      this.addDocument(this.labelOf(labels[0]), digest);
      return;
    }
    for (const label of labels) this.labelOf(label).documents++;
    if (++this.#documents <= MOST_DIGESTS && this.#digestOf !== undefined) {
      const key = keyOf(labels);
      if (!this.#digests.get(key)?.push(digest)) this.#digests.set(key, [digest]);
    }
    this.#multiLabel = true;
    this.#table.add(bag, CORRECTION, 1 - labels.length);
  }

  /** The column that a label has, or would get. */
  columnOf(label: string): number {
    return this.#labels.get(label)?.column ?? this.#labels.size + 1;
  }

  /** For a caller that counts documents itself, and then passes them to `addCell` and `addDocument`. */
  labelOf(label: string): CountedLabel {
    let entry = this.#labels.get(label);
    if (entry === undefined) {
      entry = { column: this.columnOf(label), documents: 0, digests: [] };
      checkLimit(entry.column, LIMITS.labels);
      this.#labels.set(label, entry);
      this.#digests.set(keyOf([label]), entry.digests);
    }
    return entry;
  }

  addCell(term: number, column: number, occurrences: number, documents: number): void {
    this.#table.addCell(term, column, occurrences, documents);
  }

  addDocument(label: CountedLabel, digest: number): void {
    label.documents++;
    if (++this.#documents <= MOST_DIGESTS) label.digests.push(digest);
  }

  /** It takes the bags' terms, sorted. */
  finish({ terms, order }: SortedTerms): Counts {
    const entries = [...this.#labels].sort(([a], [b]) => byCodePoint(a, b));
    const labelOf = new Uint16Array(entries.length + 1);
    for (const [label, [, { column }]] of entries.entries()) labelOf[column] = label;
    const rank = inverse(order);
    const cells = this.#sortedCells(rank, labelOf);
    const totals = totalsOf(cells);
    if (this.#multiLabel) {
      this.#table.forEach((term, column, occurrences, documents) => {
        if (column !== CORRECTION) return;
        totals.occurrences[rank[term]] += occurrences;
        totals.documents[rank[term]] += documents;
      });
    }
    return {
      labels: entries.map(([label]) => label),
      multiLabel: this.#multiLabel,
      documents: this.#documents,
      labelDocuments: Float64Array.from(entries, ([, { documents }]) => documents),
      terms,
      totals,
      cells,
      digests: this.#digestOf && this.#documents <= MOST_DIGESTS ? gatherDigests(this.#digests) : undefined,
    };
  }

  #sortedCells(rank: Uint32Array, labelOf: Uint16Array): Cells {
    const starts = new Uint32Array(rank.length + 1);
    this.#table.forEach((term, column) => {
      if (column !== CORRECTION) starts[rank[term] + 1]++;
    });
    const next = accumulate(starts).slice();
    checkLimit(starts[rank.length], LIMITS.cells);
    const cells = { ...newCells(0, starts[rank.length]), starts };
    this.#table.forEach((term, column, occurrences, documents) => {
      if (column === CORRECTION) return;
      const cell = next[rank[term]]++;
      cells.labels[cell] = labelOf[column];
      cells.occurrences[cell] = occurrences;
      cells.documents[cell] = documents;
    });
    sortByLabel(cells, labelOf.length);
    return cells;
  }
}

function sortByLabel({ starts, labels, occurrences, documents }: Cells, labelCount: number): void {
  const occurrencesUnder = new Float64Array(labelCount);
  const documentsUnder = new Float64Array(labelCount);
  for (let term = 0; term + 1 < starts.length; term++) {
    const from = starts[term];
    const to = starts[term + 1];
    let isSorted = true;
    for (let cell = from; cell < to; cell++) {
      occurrencesUnder[labels[cell]] = occurrences[cell];
      documentsUnder[labels[cell]] = documents[cell];
      isSorted &&= cell === from || labels[cell - 1] < labels[cell];
    }
    if (isSorted) continue;
    if (to - from === 2) {
      const first = labels[from];
      labels[from] = labels[from + 1];
      labels[from + 1] = first;
    } else labels.subarray(from, to).sort();
    for (let cell = from; cell < to; cell++) {
      occurrences[cell] = occurrencesUnder[labels[cell]];
      documents[cell] = documentsUnder[labels[cell]];
    }
  }
}
