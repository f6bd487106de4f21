import { BagwiseError } from '../base/errors.js';
import type { Cost } from '../base/jobs.js';
import { layoutOf } from './architecture.js';
import type { EncoderName } from './name.js';
import { Network, TOKENS_AT_ONCE } from './network.js';
import { type PreparedEncoder, readPrepared } from './prepared-file.js';
import { Tokeniser } from './tokeniser.js';

/** Rough figures, from which an executor decides how many threads to start. */
const PRODUCTS_PER_MILLISECOND = 25e6;
const TOKENS_PER_MEGABYTE = 250_000;
const TOKENISER_MEMORY_PER_BYTE = 10;

/** Sums `count` rows from row `first` into `target`, and scales that to a length of 1. Returns the factor. */
function pool(states: Float32Array, first: number, count: number, target: Float32Array): number {
  const width = target.length;
  for (let row = first; row < first + count; row++) {
    for (let at = 0; at < width; at++) target[at] += states[row * width + at];
  }
  let squares = 0;
  for (let at = 0; at < width; at++) squares += target[at] * target[at];
  const factor = squares > 0 && squares < Number.POSITIVE_INFINITY ? 1 / Math.sqrt(squares) : 0;
  for (let at = 0; at < width; at++) target[at] = factor === 0 ? 0 : factor * target[at];
  return factor;
}

/** A pretrained sentence encoder. `loadEncoder` and `getEncoder` make one, and `train` and `load` take it. */
export class Encoder {
  /** What a model remembers of it. */
  readonly name: EncoderName;
  /** The length of the vectors that `encode` returns. */
  readonly dimensions: number;
  /** @internal What another thread needs to make the same encoder. */
  readonly prepared: PreparedEncoder;
  #tokeniser: Tokeniser | undefined;
  #network: Network | undefined;

  /** @internal */
  constructor(prepared: PreparedEncoder) {
    this.prepared = prepared;
    this.name = prepared.name;
    this.dimensions = prepared.architecture.width;
  }

  /**
   * A text's vector as sentence-transformers gives it: the mean over its tokens after the last layer, of length 1.
   *
   * @example
   * const vector = encoder.encode('my parcel has not arrived');
   */
  encode(text: string): Float32Array {
    if (typeof text !== 'string') throw new BagwiseError('bad-row', 'encode takes a string.');
    return this.vectorsOf([text]).slice(0, this.dimensions);
  }

  /**
   * @internal What a model learns from, for one text after another: the vector of `encode`, and then the same from the
   * middle layer, which keeps more of a text's form.
   */
  vectorsOf(texts: readonly string[]): Float32Array<ArrayBuffer> {
    const width = this.dimensions;
    const vectors = new Float32Array(2 * width * texts.length);
    const tokenised = texts.map((text) => this.#tokens.cut(text));
    for (let first = 0, end = 0; first < texts.length; first = end) {
      let tokens = 0;
      do tokens += tokenised[end++].length;
      while (end < texts.length && tokens + tokenised[end].length <= TOKENS_AT_ONCE);
      this.#run(tokenised.slice(first, end), (half, states) => {
        for (let text = first, row = 0; text < end; row += tokenised[text++].length) {
          const at = (2 * text + half) * width;
          pool(states, row, tokenised[text].length, vectors.subarray(at, at + width));
        }
      });
    }
    return vectors;
  }

  /**
   * @internal Splits the product of `direction` and a text's vector among its tokens, which is exact because the vector
   * is a sum over them. Returns a share for each token of `tokensOf`.
   */
  sharesOf(text: string, direction: Float64Array): Float64Array {
    const width = this.dimensions;
    const ids = this.#tokens.cut(text);
    const shares = new Float64Array(ids.length);
    this.#run([ids], (half, states) => {
      const factor = pool(states, 0, ids.length, new Float32Array(width));
      for (let token = 0; token < ids.length; token++) {
        for (let at = 0; at < width; at++) {
          shares[token] += factor * direction[half * width + at] * states[token * width + at];
        }
      }
    });
    return shares;
  }

  /** @internal Where in a text each of its tokens lies. Special tokens lie nowhere. */
  tokensOf(text: string): ([start: number, end: number] | undefined)[] {
    return this.#tokens.locate(text);
  }

  /** @internal What it takes to encode a megabyte of short texts. */
  get cost(): Required<Pick<Cost, 'millisecondsPerMegabyte' | 'bytesPerThread'>> {
    const { architecture, tokenizer } = this.prepared;
    const layerBytes = layoutOf(architecture).embeddings.integers;
    return {
      millisecondsPerMegabyte: (TOKENS_PER_MEGABYTE * layerBytes) / PRODUCTS_PER_MILLISECOND,
      bytesPerThread: layerBytes + TOKENISER_MEMORY_PER_BYTE * tokenizer.length,
    };
  }

  /** Made on first use, since a thread that only hands texts out never needs it. */
  get #tokens(): Tokeniser {
    const { tokenizer, text, architecture } = this.prepared;
    this.#tokeniser ??= new Tokeniser(tokenizer, text, architecture);
    return this.#tokeniser;
  }

  /** `visit` sees the last layer as the vector's half 0, and the middle layer as its half 1. */
  #run(texts: readonly (readonly number[])[], visit: (half: number, states: Float32Array) => void): void {
    const { architecture, tensors } = this.prepared;
    this.#network ??= new Network(architecture, tensors);
    this.#network.run(texts, (layer, states) => {
      if (layer === architecture.layers) visit(0, states);
      if (layer === Math.ceil(architecture.layers / 2)) visit(1, states);
    });
  }
}

/**
 * Opens an encoder from the bytes of the file that `bagwise encoder NAME -o FILE` writes.
 *
 * @example
 * const encoder = await loadEncoder(await (await fetch('english.encoder')).arrayBuffer());
 * const model = await load(await (await fetch('tickets.bagwise')).arrayBuffer(), { encoder });
 */
export async function loadEncoder(bytes: Uint8Array | ArrayBuffer): Promise<Encoder> {
  if (typeof bytes?.byteLength !== 'number') {
    const remedy = "For a name or a path, use getEncoder of 'bagwise/node'.";
    throw new BagwiseError('bad-option', `loadEncoder takes a Uint8Array or an ArrayBuffer. ${remedy}`);
  }
  return new Encoder(await readPrepared(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes)));
}
