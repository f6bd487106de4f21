import { accumulate } from '../base/arrays.js';
import { byCodePoint } from '../base/labels.js';
import { checkLimit, LIMITS } from '../base/limits.js';
import type { Bag, Vocabulary } from '../text/vocabulary/bag.js';
import { pickTerms, type TermList } from '../text/vocabulary/term-list.js';
import { inverse, sortedIds } from '../text/vocabulary/term-order.js';
import { CellTable } from './cell-table.js';
import { type Cells, type Counts, newCells, totalsOf } from './counts.js';
import { bagDigester, gatherDigests, keyOf, MOST_DIGESTS } from './row-digests.js';

/**
 * A document with k labels is in k columns. This column holds it 1 - k times, so that all columns add up to the totals,
 * and data with one label a document pays nothing for the chance of more.
 */
const CORRECTION = 0;

/** Gathers documents, one at a time, into `Counts`. */
export class Counter {
  readonly #table = new CellTable();
  readonly #labels = new Map<string, { column: number; documents: number; key: string }>();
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
    let key = '';
    for (const label of labels) {
      let entry = this.#labels.get(label);
      if (entry === undefined) {
        entry = { column: this.#labels.size + 1, documents: 0, key: keyOf([label]) };
        checkLimit(entry.column, LIMITS.labels);
        this.#labels.set(label, entry);
      }
      entry.documents++;
      key = entry.key;
      this.#table.add(bag, entry.column, 1);
    }
    if (++this.#documents <= MOST_DIGESTS && this.#digestOf !== undefined) {
      if (labels.length !== 1) key = keyOf(labels);
      const digest = bag.digest?.() ?? this.#digestOf(bag);
      if (!this.#digests.get(key)?.push(digest)) this.#digests.set(key, [digest]);
    }
    if (labels.length === 1) return;
    this.#multiLabel = true;
    this.#table.add(bag, CORRECTION, 1 - labels.length);
  }

  /** `terms` are the bags' terms by id, and `order` is their ids in code point order. */
  finish(terms: TermList, order: Uint32Array = sortedIds(terms)): Counts {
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
      terms: pickTerms(terms, order),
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
    if (to - from === 2) [labels[from], labels[from + 1]] = [labels[from + 1], labels[from]];
    else labels.subarray(from, to).sort();
    for (let cell = from; cell < to; cell++) {
      occurrences[cell] = occurrencesUnder[labels[cell]];
      documents[cell] = documentsUnder[labels[cell]];
    }
  }
}
