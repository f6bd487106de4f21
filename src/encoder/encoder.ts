import { sum } from '../base/arrays.js';
import { BagwiseError } from '../base/errors.js';
import type { Cost } from '../base/jobs.js';
import { layoutOf } from './architecture.js';
import type { EncoderName } from './name.js';
import { Network, TOKENS_AT_ONCE } from './network.js';
import { type PreparedEncoder, readPrepared } from './prepared-file.js';
import { Tokeniser, type TokenPlace } from './tokeniser.js';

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
  readonly #engine: { tokeniser?: Tokeniser; network?: Network };
  readonly #memory: Map<string, Float32Array> | undefined;
  #expected = new Map<string, Float32Array>();

  /** @internal */
  constructor(prepared: PreparedEncoder, original?: Encoder) {
    this.prepared = prepared;
    this.name = prepared.name;
    this.dimensions = prepared.architecture.width;
    this.#engine = original === undefined ? {} : original.#engine;
    this.#memory = original && new Map();
  }

  /**
   * A text's vector as sentence-transformers gives it: the mean over its tokens after the last layer, of length 1.
   *
   * @example
   * const vector = encoder.encode('my parcel has not arrived');
   */
  encode(text: string): Float32Array {
    if (typeof text !== 'string') throw new BagwiseError('bad-row', 'encode takes a string.');
    return this.vectorOf(text).slice(0, this.dimensions);
  }

  /** @internal The same encoder, but it keeps every text's vector, for work that comes back to the same texts. */
  remembering(): Encoder {
    return this.#memory === undefined ? new Encoder(this.prepared, this) : this;
  }

  /** @internal */
  get memory(): Map<string, Float32Array> | undefined {
    return this.#memory;
  }

  /** @internal Encodes the texts that `vectorOf` is about to be asked for, since that is quicker together. */
  expect(texts: readonly string[]): void {
    this.#expected = this.#memory ?? new Map();
    const fresh = [...new Set(texts)].filter((text) => !this.#expected.has(text));
    for (const [at, vector] of this.vectorsOf(fresh).entries()) this.#expected.set(fresh[at], vector);
  }

  /**
   * @internal What a model learns from: the vector of `encode`, and then the same from the middle layer, which keeps
   * more of a text's form. The caller must not change it.
   */
  vectorOf(text: string): Float32Array {
    const vector = (this.#memory ?? this.#expected).get(text) ?? this.vectorsOf([text])[0];
    this.#memory?.set(text, vector);
    return vector;
  }

  /** @internal Computes `vectorOf` for each text. */
  vectorsOf(texts: readonly string[]): Float32Array[] {
    const width = this.dimensions;
    const vectors = texts.map(() => new Float32Array(2 * width));
    const tokenised = texts.map((text) => this.#tokeniser.cut(text));
    for (let first = 0, end = 0; first < texts.length; first = end) {
      let tokens = 0;
      do tokens += tokenised[end++].length;
      while (end < texts.length && tokens + tokenised[end].length <= TOKENS_AT_ONCE);
      this.#run(tokenised.slice(first, end), (offset, states) => {
        for (let text = first, row = 0; text < end; row += tokenised[text++].length) {
          pool(states, row, tokenised[text].length, vectors[text].subarray(offset, offset + width));
        }
      });
    }
    return vectors;
  }

  /**
   * @internal Splits direction · (a text's vector − centre) among the text's tokens, which is exact because the vector
   * is a sum over them. Special tokens have no place in the text.
   */
  sharesOf(text: string, direction: Float64Array, centre: Float64Array): { share: number; place?: TokenPlace }[] {
    const width = this.dimensions;
    const ids = this.#tokeniser.cut(text);
    const shares = new Float64Array(ids.length);
    this.#run([ids], (offset, states) => {
      const factor = pool(states, 0, ids.length, new Float32Array(width));
      for (let token = 0; token < ids.length; token++) {
        for (let at = 0; at < width; at++) {
          shares[token] +=
            direction[offset + at] * (factor * states[token * width + at] - centre[offset + at] / ids.length);
        }
      }
    });
    // The vector itself is rounded to floats. The first token takes that difference, so that the shares add up.
    const whole = this.vectorOf(text).reduce((total, value, at) => total + direction[at] * (value - centre[at]), 0);
    shares[0] += whole - sum(shares);
    return this.#tokeniser.locate(text).map((place, token) => ({ share: shares[token], place }));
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
  get #tokeniser(): Tokeniser {
    const { tokenizer, text, architecture } = this.prepared;
    this.#engine.tokeniser ??= new Tokeniser(tokenizer, text, architecture);
    return this.#engine.tokeniser;
  }

  /** `visit` sees the last layer and the middle one, each with where its half of the vector starts. */
  #run(texts: readonly (readonly number[])[], visit: (offset: number, states: Float32Array) => void): void {
    const { architecture, tensors } = this.prepared;
    this.#engine.network ??= new Network(architecture, tensors);
    this.#engine.network.run(texts, (layer, states) => {
      if (layer === architecture.layers) visit(0, states);
      if (layer === Math.ceil(architecture.layers / 2)) visit(this.dimensions, states);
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
