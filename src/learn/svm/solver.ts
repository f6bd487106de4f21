import { option } from '../../base/remedies.js';
import { requiredKernel } from '../../base/wasm.js';
import type { Bag } from '../../text/vocabulary/bag.js';
import { KERNEL_BASE64 } from './kernel.generated.js';
import { Scratch } from './scratch.js';

/** What kernel/solver.ts exports. It states the objective and the layout of each array. */
interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: bigint): number;
  releaseAll(): void;
  setProblem(entries: number, starts: number, columns: number, states: number, order: number): void;
  solve(rows: number, tolerance: number, seed: number): number;
  score(first: number, end: number, scores: number): void;
}

export const LANES = 4;
/** A column is a weight for each lane, then a scale for each. */
export const COLUMN = 2 * LANES;
/** From a column's number to its offset in bytes. */
export const COLUMN_SHIFT = 5;
/** The bias is a column that every row has, as its first entry, with the value 1. */
export const BIAS = 0;
const STATE = 4 * LANES;
/** Where a row's state holds 1 / (2 C times its weight). */
const RIDGE = 3 * LANES;

export interface SolverSettings {
  /** The SVM's C: the price of a row's squared shortfall. */
  readonly cost: number;
  readonly tolerance: number;
  readonly seed: number;
}

/** One lane's rows, by their positions in the matrix. Every other row is a negative. */
export interface LaneRows {
  readonly positives: readonly number[];
  /** These are left out. */
  readonly unjudged: readonly number[];
}

const instantiate = requiredKernel<Kernel>(
  KERNEL_BASE64,
  'training auto or svm',
  `Allow it, or train a count model such as ${option('method', 'multinomial')}.`,
);

/** A sparse matrix inside the solver's kernel, and four SVMs on it. One matrix follows another in the same memory. */
export class Solver {
  readonly #kernel = instantiate();
  /** For arrays that are needed only as long as the matrix. */
  readonly scratch: Scratch = new Scratch();
  #states: Float32Array = new Float32Array();
  #scores: Float32Array = new Float32Array();
  /** Row r's entries run from `starts[r]` to `starts[r + 1]`. */
  starts: Uint32Array = new Uint32Array();
  /** Entry e is at 2e in both: in one its column's offset in bytes, and after it in the other its value. */
  offsets: Uint32Array = new Uint32Array();
  values: Float32Array = new Float32Array();
  columns: Float32Array = new Float32Array();

  /** Makes room for a matrix of at most this size, which the caller then fills with `setRow`, in order. */
  reserve(rows: number, columns: number, entries: number): void {
    const kernel = this.#kernel;
    kernel.releaseAll();
    const lengths = [2 * entries, rows + 1, COLUMN * columns, STATE * rows, rows, LANES * rows];
    const [entriesAt, startsAt, columnsAt, statesAt, orderAt, scoresAt] = lengths.map(
      (length) => kernel.allocate(BigInt(4 * length)) >>> 0,
    );
    kernel.setProblem(entriesAt, startsAt, columnsAt, statesAt, orderAt);
    const { buffer } = kernel.memory;
    this.offsets = new Uint32Array(buffer, entriesAt, 2 * entries);
    this.values = new Float32Array(buffer, entriesAt, 2 * entries);
    this.starts = new Uint32Array(buffer, startsAt, rows + 1).fill(0);
    this.columns = new Float32Array(buffer, columnsAt, COLUMN * columns);
    this.#states = new Float32Array(buffer, statesAt, STATE * rows);
    this.#scores = new Float32Array(buffer, scoresAt, LANES * rows);
  }

  /** A term whose column is 0 is left out. */
  setRow(row: number, { size, ids }: Pick<Bag, 'size' | 'ids'>, columnOf: Uint32Array, termValues: Float64Array): void {
    const { offsets, values } = this;
    let entry = this.starts[row];
    offsets[2 * entry] = BIAS;
    values[2 * entry++ + 1] = 1;
    for (let at = 0; at < size; at++) {
      const column = columnOf[ids[at]];
      offsets[2 * entry] = column << COLUMN_SHIFT;
      values[2 * entry + 1] = termValues[at];
      entry += Math.min(column, 1);
    }
    this.starts[row + 1] = entry;
  }

  /** Sets every weight to 0 and every column scale to 1. */
  clear(): void {
    const { columns } = this;
    columns.fill(0, 0, LANES).fill(1, LANES, COLUMN);
    for (let done = COLUMN; done < columns.length; done *= 2) columns.copyWithin(done, 0, done);
  }

  /** Fits as many rows as have `weights`, after `clear` and with any column scales set since. Says whether it converged. */
  solve(weights: Float32Array, lanes: readonly LaneRows[], { cost, tolerance, seed }: SolverSettings): boolean {
    const states = this.#states.fill(0);
    for (let row = 0; row < weights.length; row++) {
      for (let lane = 0; lane < LANES; lane++) states[STATE * row + lane] = -1;
      states[STATE * row + RIDGE] = 1 / (2 * cost * weights[row]);
    }
    for (const [lane, { positives, unjudged }] of lanes.entries()) {
      for (const row of positives) states[STATE * row + lane] = 1;
      for (const row of unjudged) states[STATE * row + lane] = 0;
    }
    return this.#kernel.solve(weights.length, tolerance, seed) === 1;
  }

  /** The lanes' scores of each row from `first` up to `end`, under the weights now in `columns`. The next call reuses them. */
  score(first: number, end: number): Float32Array {
    this.#kernel.score(first, end, this.#scores.byteOffset);
    return this.#scores.subarray(0, LANES * (end - first));
  }
}
