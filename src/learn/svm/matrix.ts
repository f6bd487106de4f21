import { blocksOf, type Frequencies, inverseFrequency } from '../../weights/linear.js';
import type { TfIdf } from '../../weights/weights.js';
import { type Bags, entriesIn } from '../data/corpus.js';
import { importanceOf } from './importance.js';
import type { SvmKernel } from './svm-kernel.js';

/** All that turns bags into tf-idf vectors. It lacks the terms' text, so it is cheap to send to a thread. */
export interface TermSpace extends Omit<TfIdf, 'idf'> {
  /** A term that is left out has 0. */
  readonly termDocuments: Uint32Array;
  /** These two are indexed by a term's number of documents. */
  readonly idfs: Float32Array;
  readonly importances: Float32Array;
}

export function spaceOf(frequencies: Frequencies): TermSpace {
  const { documents, termDocuments } = frequencies;
  const [idfs, importances] = [new Float32Array(documents + 1), new Float32Array(documents + 1)];
  for (let own = 1; own <= documents; own++) {
    idfs[own] = inverseFrequency(own, documents);
    importances[own] = importanceOf(own, documents);
  }
  return { ...blocksOf(frequencies), termDocuments, idfs, importances };
}

/**
 * Where a row's figures lie among the `length` that it has: the squared lengths of its known character n-grams and of its
 * other known terms before they are normalised, the occurrences of unknown ones of each kind, and the sum of its values.
 */
export const FIGURES = { characters: 0, words: 1, unknownCharacters: 2, unknownWords: 3, total: 4, length: 5 };

/** Clears the kernel, writes some rows' tf-idf vectors into it as its matrix, and returns their figures. */
export function fillMatrix(kernel: SvmKernel, corpus: Bags, space: TermSpace, rows: Uint32Array): Float64Array {
  const { exports, memory } = kernel;
  const { termDocuments, idfs, firstExtra, firstWord, blockLengths } = space;
  const { starts, ids, counts } = corpus;
  kernel.clear();
  const figures = exports.reserveMatrix(
    rows.length,
    entriesIn(corpus, rows),
    memory.put(termDocuments),
    termDocuments.length,
    idfs.length - 1,
    memory.put(idfs),
    firstExtra,
    firstWord,
    memory.put(Float64Array.from(blockLengths)),
  );
  const longest = rows.reduce((most, row) => Math.max(most, starts[row + 1] - starts[row]), 0);
  const address = memory.allocate(8 * longest);
  const bag = memory.view(Uint32Array, address, 2 * longest);
  for (const row of rows) {
    bag.set(ids.subarray(starts[row], starts[row + 1]));
    bag.set(counts.subarray(starts[row], starts[row + 1]), longest);
    exports.appendRow(address, address + 4 * longest, starts[row + 1] - starts[row]);
  }
  return memory.view(Float64Array, figures, FIGURES.length * rows.length).slice();
}
