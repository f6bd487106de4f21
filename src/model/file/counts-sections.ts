import { type Counts, type Tallies, totalsOf } from '../../counts/counts.js';
import { termCount } from '../../text/vocabulary/term-list.js';
import { decodeNumbers, encodeNumbers } from './numbers.js';
import { decodeShape, decodeTerms, encodeShape, encodeTerms, type Sections } from './sections.js';

function encodeTallies({ documents, occurrences }: Tallies): Uint8Array[] {
  return [encodeNumbers(documents), encodeNumbers(occurrences)];
}

function decodeTallies(sections: Sections, count: number): Tallies {
  return { documents: decodeNumbers(sections.shift(), count), occurrences: decodeNumbers(sections.shift(), count) };
}

/** All of the counts but their labels and task. With one label a document, the totals follow from the cells. */
export function encodeCounts(counts: Counts): Uint8Array[] {
  return [
    encodeNumbers([counts.documents, ...counts.labelDocuments]),
    ...encodeTerms(counts.terms),
    ...encodeShape(counts.cells),
    ...encodeTallies(counts.cells),
    ...(counts.multiLabel ? encodeTallies(counts.totals) : []),
  ];
}

export function decodeCounts(
  sections: Sections,
  { labels, multiLabel }: Pick<Counts, 'labels' | 'multiLabel'>,
): Counts {
  const documents = decodeNumbers(sections.shift(), labels.length + 1);
  const terms = decodeTerms(sections);
  const shape = decodeShape(sections, termCount(terms), labels.length);
  const cells = { ...shape, ...decodeTallies(sections, shape.labels.length) };
  const totals = multiLabel ? decodeTallies(sections, termCount(terms)) : totalsOf(cells);
  return { labels, multiLabel, documents: documents[0], labelDocuments: documents.subarray(1), terms, totals, cells };
}
