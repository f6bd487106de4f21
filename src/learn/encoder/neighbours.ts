import { DenseMatrix } from './dense-matrix.js';
import type { VectorTable } from './head.js';

/**
 * Gives `visit` the cosines between each of the first `count` rows and each of the `others`: the one to `others[k]` is
 * at `cosines[start + k]`. Only a vector's first part counts, since that is the one that an encoder is trained to compare.
 */
function visitCosines(
  { values, width, parts }: VectorTable,
  count: number,
  others: readonly number[],
  visit: (row: number, cosines: Float32Array, start: number) => void,
): void {
  const length = width / parts.length;
  const matrix = new DenseMatrix(count, length, others.length);
  for (let row = 0; row < count; row++) matrix.row(row).set(values.subarray(row * width, row * width + length));
  for (const [output, row] of others.entries()) {
    for (let at = 0; at < length; at++) matrix.weights[matrix.indexOf(output, at)] = values[row * width + at];
  }
  matrix.sweep(visit);
}

/** Neighbours are sought among at most this many rows, so that the time grows only in step with the rows. */
const MOST_CANDIDATES = 8192;

/** For each of the first `count` rows, the `most` nearest of them. A row is its own nearest. */
export function nearestNeighbours(table: VectorTable, count: number, most: number): number[][] {
  const size = Math.min(count, MOST_CANDIDATES);
  const candidates = Array.from({ length: size }, (_, at) => Math.floor((at * count) / size));
  const neighbours: number[][] = [];
  visitCosines(table, count, candidates, (row, cosines, start) => {
    const nearest = [{ row, cosine: Number.POSITIVE_INFINITY }];
    let least = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < size; at++) {
      const cosine = cosines[start + at];
      if (cosine <= least || candidates[at] === row) continue;
      nearest.splice(nearest.findLastIndex((other) => other.cosine >= cosine) + 1, 0, { row: candidates[at], cosine });
      if (nearest.length > most) nearest.pop();
      if (nearest.length === most) least = nearest[most - 1].cosine;
    }
    neighbours.push(nearest.map((other) => other.row));
  });
  return neighbours;
}
