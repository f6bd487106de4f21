import { requiredKernel } from '../../base/kernels/compile.js';
import { KERNEL_HEX } from './kernel.generated.js';

/** What kernel/dense.ts exports. */
interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: bigint): number;
  multiply(
    a: number,
    aStride: number,
    aStep: number,
    b: number,
    bStride: number,
    c: number,
    cStride: number,
    rows: number,
    columns: number,
    depth: number,
    adds: boolean,
  ): void;
}

/** The weights of this many outputs lie side by side, so that the kernel reads them in order. */
const PANEL = 8;
/** Rows are multiplied this many at a time, which stay in the cache from one product to the next. */
const BLOCK = 48;

const instantiate = requiredKernel<Kernel>(KERNEL_HEX, 'fitting a head to vectors', 'Allow it.');

/** Rows of floats in WebAssembly's memory, with the two products that a linear model and its gradient need. */
export class DenseMatrix {
  readonly rows: number;
  /** Every output's weights, at `indexOf`. */
  readonly weights: Float32Array;
  /** Laid out as `weights` is. */
  readonly gradient: Float32Array;
  readonly #kernel: Kernel;
  readonly #width: number;
  /** The number of outputs, padded to whole panels. */
  readonly #outputs: number;
  readonly #values: Float32Array;
  readonly #scores: Float32Array;

  constructor(rows: number, width: number, outputs: number) {
    const kernel = instantiate();
    const padded = Math.ceil(outputs / PANEL) * PANEL;
    const lengths = [rows * width, BLOCK * padded, width * padded, width * padded];
    const addresses = lengths.map((length) => kernel.allocate(BigInt(4 * length)) >>> 0);
    [this.#values, this.#scores, this.weights, this.gradient] = lengths.map(
      (length, at) => new Float32Array(kernel.memory.buffer, addresses[at], length),
    );
    this.rows = rows;
    this.#kernel = kernel;
    this.#width = width;
    this.#outputs = padded;
  }

  /** A view, to be filled. */
  row(row: number): Float32Array {
    return this.#values.subarray(row * this.#width, (row + 1) * this.#width);
  }

  indexOf(output: number, column: number): number {
    return (output - (output % PANEL)) * this.#width + column * PANEL + (output % PANEL);
  }

  /**
   * Gives `visit` each row's products with the weights: output k's is at `scores[start + k]`. With `sumsGradient`, what
   * `visit` leaves there is multiplied by the row, and `gradient` becomes the sum of that over all rows.
   */
  sweep(visit: (row: number, scores: Float32Array, start: number) => void, sumsGradient: boolean = false): void {
    const { multiply } = this.#kernel;
    const [width, outputs] = [this.#width, this.#outputs];
    for (let first = 0; first < this.rows; first += BLOCK) {
      const count = Math.min(BLOCK, this.rows - first);
      const block = this.#values.byteOffset + 4 * first * width;
      for (let output = 0; output < outputs; output += PANEL) {
        const [weights, scores] = [this.weights.byteOffset + 4 * output * width, this.#scores.byteOffset + 4 * output];
        multiply(block, 4 * width, 4, weights, 4 * PANEL, scores, 4 * outputs, count, PANEL, width, false);
      }
      for (let row = 0; row < count; row++) visit(first + row, this.#scores, row * outputs);
      for (let output = 0; sumsGradient && output < outputs; output += PANEL) {
        const [sums, scores] = [this.gradient.byteOffset + 4 * output * width, this.#scores.byteOffset + 4 * output];
        multiply(block, 4, 4 * width, scores, 4 * outputs, sums, 4 * PANEL, width, PANEL, count, first > 0);
      }
    }
  }
}
