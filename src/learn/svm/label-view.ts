import { mapDocuments } from '../../weights/linear.js';
import type { Matrix } from './matrix.js';
import { COLUMN, COLUMN_SHIFT, LANES, type LaneRows, type Solver } from './solver.js';

/**
 * A matrix as one label sees it: what falls inside the label, and the two learners' inputs that follow from that. Most
 * labels have few of the columns, so the work runs over those.
 */
export class LabelView implements LaneRows {
  readonly #solver: Solver;
  readonly #matrix: Matrix;
  readonly #documents: Uint32Array;
  readonly #sums: Float64Array;
  readonly #ratios: Float32Array;
  /** The columns that the label's rows have are the first `#size` of these. */
  readonly #own: Uint32Array;
  #size = 0;
  #entries = 0;
  positives: readonly number[] = [];
  unjudged: readonly number[] = [];

  constructor(solver: Solver, matrix: Matrix) {
    this.#solver = solver;
    this.#matrix = matrix;
    this.#documents = solver.scratch.take(Uint32Array, matrix.columns);
    this.#sums = solver.scratch.take(Float64Array, matrix.columns);
    this.#ratios = solver.scratch.take(Float32Array, matrix.columns);
    this.#own = solver.scratch.take(Uint32Array, matrix.columns + 1);
  }

  turnTo({ positives, unjudged }: LaneRows): void {
    const { starts, offsets, values } = this.#solver;
    const [documents, sums, own] = [this.#documents.fill(0), this.#sums.fill(0), this.#own];
    let size = 0;
    this.#entries = 0;
    for (const row of positives) {
      const weight = this.#matrix.rowWeights[row];
      this.#entries += starts[row + 1] - starts[row] - 1;
      for (let entry = starts[row] + 1, end = starts[row + 1]; entry < end; entry++) {
        const column = offsets[2 * entry] >>> COLUMN_SHIFT;
        own[size] = column;
        size += 1 - Math.min(documents[column]++, 1);
        sums[column] += weight * values[2 * entry + 1];
      }
    }
    this.#size = size;
    this.positives = positives;
    this.unjudged = unjudged;
  }

  /** The document frequencies and the number of entries of the rows in which the label was judged. */
  #judged(): Pick<Matrix, 'documents' | 'logDocuments'> & { entries: number } {
    const { starts, offsets } = this.#solver;
    const matrix = this.#matrix;
    let entries = starts[matrix.trainingRows] - matrix.trainingRows;
    if (this.unjudged.length === 0) return { ...matrix, entries };
    const documents = matrix.documents.slice();
    for (const row of this.unjudged) {
      for (let entry = starts[row] + 1; entry < starts[row + 1]; entry++, entries--)
        documents[offsets[2 * entry] >>> COLUMN_SHIFT]--;
    }
    return { documents, logDocuments: mapDocuments(documents, Math.log1p), entries };
  }

  /**
   * Sets a lane's column scales to r², where r is the add-one log ratio of a term's documents inside and outside the label
   * (Wang and Manning 2012), rescaled so that the scaled rows have a mean squared length of 1.
   */
  scaleColumns(lane: number): void {
    const { columns, moments, trainingRows } = this.#matrix;
    const { documents, logDocuments, entries } = this.#judged();
    const [inside, own, ratios, target] = [this.#documents, this.#own, this.#ratios, this.#solver.columns];
    const shift = Math.log((entries - this.#entries + columns) / (this.#entries + columns));
    for (let column = 1; column < columns; column++) ratios[column] = shift - logDocuments[column];
    for (let at = 0, size = this.#size; at < size; at++) {
      const column = own[at];
      ratios[column] = shift + Math.log((1 + inside[column]) / (1 + documents[column] - inside[column]));
    }
    let length = 0;
    for (let column = 1; column < columns; column++)
      length += ratios[column] * ratios[column] * moments[2 * column + 1];
    const scale = length === 0 ? 0 : trainingRows / length;
    for (let column = 1; column < columns; column++)
      target[COLUMN * column + LANES + lane] = scale * ratios[column] * ratios[column];
  }

  /**
   * Multinomial Naive Bayes on the tf-idf values. Writes each term's own weight, and returns the weight that all terms
   * share. That is relative to a uniform distribution, which keeps the scores near zero.
   */
  writeBayes(weights: Float32Array, alpha: number): number {
    const [own, sums] = [this.#own, this.#sums];
    let total = 0;
    weights.fill(0);
    for (let at = 0, size = this.#size; at < size; at++) {
      total += sums[own[at]];
      weights[own[at]] = Math.log(1 + sums[own[at]] / alpha);
    }
    return -Math.log1p(total / (alpha * weights.length));
  }

  /** Takes away the same of the rows without the label. */
  subtractRest(weights: Float32Array, alpha: number): number {
    const [{ moments }, sums] = [this.#matrix, this.#sums];
    let total = 0;
    for (let column = 1; column < weights.length; column++) {
      const rest = Math.max(0, moments[2 * column] - sums[column]);
      total += rest;
      weights[column] -= Math.log(1 + rest / alpha);
    }
    return Math.log1p(total / (alpha * weights.length));
  }
}
