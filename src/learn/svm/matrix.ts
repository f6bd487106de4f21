import { accumulate } from '../../base/arrays.js';
import { type Frequencies, mapDocuments, tfIdfOf } from '../../weights/linear.js';
import { valuesOf } from '../../weights/scorer.js';
import { type Bags, bagAt, entriesIn } from '../data/corpus.js';
import { BIAS, COLUMN_SHIFT, type Solver } from './solver.js';

/** What is known of the columns of a matrix in the solver, from its training rows. */
export interface Matrix {
  readonly trainingRows: number;
  readonly allRows: number;
  /** How much each training row counts. */
  readonly rowWeights: Float32Array;
  readonly columns: number;
  /** Each column's id in the corpus. */
  readonly termOf: Uint32Array;
  readonly documents: Uint32Array;
  /** ln(1 + documents), which every label needs. */
  readonly logDocuments: Float32Array;
  /** For each column, the weighted sum of its values, and then the plain sum of their squares. */
  readonly moments: Float64Array;
}

/**
 * Writes each known term's column, and returns the number of columns. The commonest terms come first, which keeps their
 * weights together in the cache.
 */
function numberColumns({ documents, termDocuments }: Frequencies, columnOf: Uint32Array): number {
  const next = new Uint32Array(documents + 1);
  next[0] = 1;
  for (let term = 0; term < termDocuments.length; term++)
    if (termDocuments[term] > 0) next[documents - termDocuments[term] + 1]++;
  const columns = accumulate(next)[documents];
  for (let term = 0; term < termDocuments.length; term++)
    if (termDocuments[term] > 0) columnOf[term] = next[documents - termDocuments[term]]++;
  return columns;
}

/** Writes the tf-idf vectors of the training rows, then those of the held-out rows, into the solver. */
export function fillMatrix(
  solver: Solver,
  corpus: Bags,
  frequencies: Frequencies,
  training: Uint32Array,
  heldOut: Uint32Array,
  weights: Float32Array,
): Matrix {
  const rowWeights = Float32Array.from(training, (row) => weights[row]);
  const valuation = tfIdfOf(frequencies);
  const rows = Uint32Array.from([...training, ...heldOut]);
  solver.scratch.releaseAll();
  const columnOf = solver.scratch.take(Uint32Array, frequencies.termDocuments.length);
  const columns = numberColumns(frequencies, columnOf);
  solver.reserve(rows.length, columns, rows.length + entriesIn(corpus, rows));
  const moments = solver.scratch.take(Float64Array, 2 * columns);
  for (let position = 0; position < rows.length; position++) {
    const bag = bagAt(corpus, rows[position]);
    solver.setRow(position, bag, columnOf, valuesOf(valuation, bag));
    if (position < training.length) addMoments(solver, position, rowWeights[position], moments);
  }
  const [termOf, documents] = [solver.scratch.take(Uint32Array, columns), solver.scratch.take(Uint32Array, columns)];
  for (let term = 0; term < columnOf.length; term++) {
    if (columnOf[term] === BIAS) continue;
    termOf[columnOf[term]] = term;
    documents[columnOf[term]] = frequencies.termDocuments[term];
  }
  const logDocuments = mapDocuments(documents, Math.log1p, solver.scratch.take(Float32Array, columns));
  return {
    trainingRows: training.length,
    allRows: rows.length,
    rowWeights,
    columns,
    termOf,
    documents,
    logDocuments,
    moments,
  };
}

function addMoments({ starts, offsets, values }: Solver, row: number, weight: number, moments: Float64Array): void {
  for (let entry = starts[row] + 1, end = starts[row + 1]; entry < end; entry++) {
    const column = offsets[2 * entry] >>> COLUMN_SHIFT;
    const value = values[2 * entry + 1];
    moments[2 * column] += weight * value;
    moments[2 * column + 1] += value * value;
  }
}
