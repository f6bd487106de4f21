import { indices } from '../../base/arrays.js';
import { withoutZeros } from '../../counts/arithmetic.js';
import { Counter } from '../../counts/counter.js';
import type { Counts } from '../../counts/counts.js';
import { termCount } from '../../text/vocabulary/term-list.js';
import { bagAt, type Corpus } from '../data/corpus.js';
import type { Dataset } from '../data/dataset.js';

/** The counts of some rows over all the corpus's terms, also those that the rows lack. */
export function countOverCorpus(dataset: Dataset, corpus: Corpus, rows: Iterable<number>): Counts {
  const counter = new Counter();
  for (const row of rows) counter.add(bagAt(corpus, row), dataset.rows[row].labels);
  const counts = counter.finish({ terms: corpus.terms, order: indices(termCount(corpus.terms)) });
  return { ...counts, multiLabel: dataset.multiLabel };
}

/** The counts of some rows: the very ones that reading those rows alone would give. */
export function countRows(dataset: Dataset, corpus: Corpus, rows: Iterable<number>): Counts {
  return withoutZeros(countOverCorpus(dataset, corpus, rows));
}
