// The forward pass of BERT (Devlin et al. 2019), which XLM-RoBERTa and MPNet share.
import { requiredKernel } from '../base/kernels/compile.js';
import { type Architecture, type Block, type Layout, type LinearLayer, layoutOf } from './architecture.js';
import { KERNEL_HEX } from './kernel.generated.js';

/** What kernel/encoder.ts exports. Its files say what each argument is. */
interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: bigint): number;
  roundRow(floats: number, integers: number, scale: number, width: number): void;
  multiplyPanel(
    weights: number,
    weightScales: number,
    biases: number,
    panel: number,
    inputs: number,
    inputScales: number,
    width: number,
    outputs: number,
    outputStride: number,
    tokens: number,
  ): void;
  gelu(row: number, width: number): void;
  addAndNormalise(row: number, addend: number, norm: number, width: number, epsilon: number): void;
  attend(
    queries: number,
    outputs: number,
    biases: number,
    scratch: number,
    tokens: number,
    width: number,
    size: number,
  ): void;
}

/** Tokens go through a linear layer this many at a time: enough to pay for fetching its weights, yet within the cache. */
export const TOKENS_AT_ONCE = 96;

const instantiate = requiredKernel<Kernel>(
  KERNEL_HEX,
  'an encoder',
  'Allow it, or use a model that was distilled from this one.',
);

/** One thread's copy of an encoder's layers, with room to work. */
export class Network {
  readonly #kernel = instantiate();
  readonly #architecture: Architecture;
  readonly #layout: Layout;
  readonly #embeddings: Int8Array;
  readonly #embeddingScales: Float32Array;
  /** Addresses in the kernel's memory. */
  readonly #at: Readonly<
    Record<'tensors' | 'states' | 'projected' | 'mixed' | 'inner' | 'integers' | 'scales' | 'scratch', number>
  >;
  readonly #states: Float32Array;

  constructor(architecture: Architecture, tensors: Uint8Array) {
    const { width, innerWidth, maxTokens } = architecture;
    this.#architecture = architecture;
    this.#layout = layoutOf(architecture);
    const { integers, scales, rows } = this.#layout.embeddings;
    this.#embeddings = new Int8Array(tensors.buffer, tensors.byteOffset + integers, rows * width);
    this.#embeddingScales = new Float32Array(tensors.buffer, tensors.byteOffset + scales, rows);

    const allocate = (bytes: number): number => this.#kernel.allocate(BigInt(bytes));
    const tokens = Math.max(maxTokens, TOKENS_AT_ONCE) + 1;
    const widest = Math.max(width, innerWidth);
    this.#at = {
      tensors: allocate(integers),
      states: allocate(4 * tokens * width),
      projected: allocate(4 * tokens * 3 * width),
      mixed: allocate(4 * tokens * width),
      inner: allocate(4 * TOKENS_AT_ONCE * widest),
      integers: allocate(2 * TOKENS_AT_ONCE * widest),
      scales: allocate(4 * TOKENS_AT_ONCE),
      scratch: allocate(Math.max(8 * widest, 4 * (2 * width + 4) * (maxTokens + 8))),
    };
    const { buffer } = this.#kernel.memory;
    new Uint8Array(buffer).set(tensors.subarray(0, integers), this.#at.tensors);
    this.#states = new Float32Array(buffer, this.#at.states, tokens * width);
  }

  /**
   * Runs one text, or several that have at most `TOKENS_AT_ONCE` tokens in all. After each layer, counted from 1,
   * `visit` sees a row for each token of each text.
   */
  run(texts: readonly (readonly number[])[], visit: (layer: number, states: Float32Array) => void): void {
    const tokens = this.#embed(texts);
    const { width } = this.#architecture;
    const { states, projected } = this.#at;
    for (const [index, block] of this.#layout.blocks.entries()) {
      for (let first = 0; first < tokens; first += TOKENS_AT_ONCE) {
        const count = Math.min(TOKENS_AT_ONCE, tokens - first);
        this.#multiply(block.projection, states + 4 * first * width, projected + 12 * first * width, count);
      }
      this.#attend(texts);
      for (let first = 0; first < tokens; first += TOKENS_AT_ONCE) {
        this.#feedForward(block, first, Math.min(TOKENS_AT_ONCE, tokens - first));
      }
      visit(index + 1, this.#states);
    }
  }

  #embed(texts: readonly (readonly number[])[]): number {
    const { width, epsilon } = this.#architecture;
    const { tensors, states: address } = this.#at;
    const { positions, embeddingNorm } = this.#layout;
    const states = this.#states;
    const embeddings = this.#embeddings;
    let token = 0;
    for (const ids of texts) {
      for (const [position, id] of ids.entries()) {
        const scale = this.#embeddingScales[id];
        for (let at = 0; at < width; at++) states[token * width + at] = scale * embeddings[id * width + at];
        const addend = tensors + positions + 4 * position * width;
        this.#kernel.addAndNormalise(address + 4 * token++ * width, addend, tensors + embeddingNorm, width, epsilon);
      }
    }
    return token;
  }

  #multiply({ rows, columns, ...layer }: LinearLayer, inputs: number, outputs: number, tokens: number): void {
    const { roundRow, multiplyPanel } = this.#kernel;
    const { tensors, integers, scales, scratch } = this.#at;
    for (let token = 0; token < tokens; token++) {
      roundRow(inputs + 4 * token * columns, integers + 2 * token * columns, scales + 4 * token, columns);
    }
    for (let row = 0; row < rows; row += 4) {
      multiplyPanel(
        tensors + layer.integers + row * columns,
        tensors + layer.scales + 4 * row,
        tensors + layer.biases + 4 * row,
        scratch,
        integers,
        scales,
        columns,
        outputs + 4 * row,
        4 * rows,
        tokens,
      );
    }
  }

  #attend(texts: readonly (readonly number[])[]): void {
    const { width, heads, maxTokens } = this.#architecture;
    const { tensors, projected, mixed, scratch } = this.#at;
    const size = width / heads;
    let first = 0;
    for (const { length } of texts) {
      for (let head = 0; head < heads; head++) {
        const queries = projected + 4 * (3 * first * width + head * size);
        const biases = tensors + this.#layout.distanceBiases + 4 * (2 * head + 1) * maxTokens;
        this.#kernel.attend(queries, mixed + 4 * (first * width + head * size), biases, scratch, length, width, size);
      }
      first += length;
    }
  }

  /** The rest of a block after attention, in which no token looks at another. */
  #feedForward(block: Block, first: number, tokens: number): void {
    const { width, innerWidth } = this.#architecture;
    const { inner } = this.#at;
    const states = this.#at.states + 4 * first * width;
    const mixed = this.#at.mixed + 4 * first * width;
    this.#multiply(block.attentionOutput, mixed, inner, tokens);
    this.#normalise(states, inner, block.attentionNorm, tokens);
    this.#multiply(block.expansion, states, inner, tokens);
    for (let token = 0; token < tokens; token++) this.#kernel.gelu(inner + 4 * token * innerWidth, innerWidth);
    this.#multiply(block.contraction, inner, mixed, tokens);
    this.#normalise(states, mixed, block.outputNorm, tokens);
  }

  #normalise(states: number, addends: number, norm: number, tokens: number): void {
    const { width, epsilon } = this.#architecture;
    for (let at = 0; at < 4 * tokens * width; at += 4 * width) {
      this.#kernel.addAndNormalise(states + at, addends + at, this.#at.tensors + norm, width, epsilon);
    }
  }
}
