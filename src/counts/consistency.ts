import { sum } from '../base/arrays.js';
import { quoted } from '../base/phrases.js';
import { displayTerm } from '../text/terms.js';
import { termAt, termCount } from '../text/vocabulary/term-list.js';
import type { Counts } from './counts.js';

/** Whether a term can occur this often, in this many of `among` documents. */
function canOccur(occurrences: number, documents: number, among: number): boolean {
  return documents >= 0 && documents <= among && occurrences >= documents && (documents > 0 || occurrences === 0);
}

/** Names a count that no set of documents could give, if there is one. */
export function findImpossible(counts: Counts): string | undefined {
  const { labels, labelDocuments, documents, terms, totals, cells } = counts;
  const odd = labelDocuments.findIndex((count) => count < 0 || count > documents);
  const negative = labelDocuments.findIndex((count) => count < 0);
  if (odd >= 0) return `the number of documents labelled ${quoted(labels[negative >= 0 ? negative : odd])}`;
  if (!counts.multiLabel && sum(labelDocuments) !== documents) return 'the number of documents';
  const countOf = (term: number): string => `the count of ${quoted(displayTerm(termAt(terms, term)))}`;
  for (let term = 0; term < termCount(terms); term++) {
    for (let cell = cells.starts[term]; cell < cells.starts[term + 1]; cell++) {
      if (canOccur(cells.occurrences[cell], cells.documents[cell], labelDocuments[cells.labels[cell]])) continue;
      // A count below zero points at the very word that was never learned, which other faults do not.
      const belowZero = cells.occurrences.findIndex((count) => count < 0);
      const blamed = belowZero < 0 ? cell : belowZero;
      const blamedTerm = cells.starts.findLastIndex((start) => start <= blamed);
      return `${countOf(blamedTerm)} under ${quoted(labels[cells.labels[blamed]])}`;
    }
    if (!canOccur(totals.occurrences[term], totals.documents[term], documents)) return countOf(term);
  }
  return counts.multiLabel ? findImpossibleRest(counts, countOf) : undefined;
}

/** With many labels a row, the documents without a label have counts of their own: the total less the label's. */
function findImpossibleRest(counts: Counts, countOf: (term: number) => string): string | undefined {
  const { labelDocuments, documents, totals, cells } = counts;
  const largestFirst = Array.from(labelDocuments.keys()).sort((a, b) => labelDocuments[b] - labelDocuments[a]);
  const lastTermUnder = new Int32Array(labelDocuments.length).fill(-1);
  for (let term = 0; term < totals.documents.length; term++) {
    for (let cell = cells.starts[term]; cell < cells.starts[term + 1]; cell++) {
      const rest = documents - labelDocuments[cells.labels[cell]];
      const occurrences = totals.occurrences[term] - cells.occurrences[cell];
      if (!canOccur(occurrences, totals.documents[term] - cells.documents[cell], rest)) return countOf(term);
      lastTermUnder[cells.labels[cell]] = term;
    }
    const largestWithout = largestFirst.find((label) => lastTermUnder[label] !== term);
    if (largestWithout !== undefined && totals.documents[term] > documents - labelDocuments[largestWithout])
      return countOf(term);
  }
  return undefined;
}
