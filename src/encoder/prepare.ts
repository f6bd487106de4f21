// From a repository's floats to the 8-bit tensors of a prepared file. Saved models name an encoder by the digest of
// what this makes, so its bytes must never change.

import { type LinearLayer, layoutOf, type Matrix } from './architecture.js';
import type { EncoderOrigin } from './name.js';
import { writePrepared } from './prepared-file.js';
import { openRequired, type Repository, type RepositorySettings, readSettings, unusable } from './repository.js';
import { Safetensors } from './safetensors.js';
import { Tokeniser } from './tokeniser.js';

/** A tensor of the repository, and how it is written among the prepared ones. */
interface Transfer {
  readonly name: string;
  readonly shape: readonly number[];
  /** Receives a run of the tensor's rows, from row `first`. */
  write(tensors: Uint8Array, floats: Float32Array, first: number): void;
}

const ROWS_AT_ONCE = 4096;
const WORDS = 'embeddings.word_embeddings.weight';

const floatsAt = ({ buffer, byteOffset }: Uint8Array, at: number, length: number): Float32Array =>
  new Float32Array(buffer, byteOffset + at, length);

function copied(name: string, length: number, at: number): Transfer {
  return { name, shape: [length], write: (tensors, floats, first) => floatsAt(tensors, at, length).set(floats, first) };
}

function rounded(name: string, matrix: Matrix, rows: number = matrix.rows, firstRow = 0): Transfer {
  const { columns } = matrix;
  function write(tensors: Uint8Array, floats: Float32Array, first: number): void {
    const integers = new Int8Array(tensors.buffer, tensors.byteOffset + matrix.integers);
    const scales = floatsAt(tensors, matrix.scales, matrix.rows);
    for (let from = 0, row = firstRow + first; from < floats.length; from += columns, row++) {
      let largest = 1e-20;
      for (let at = from; at < from + columns; at++) largest = Math.max(largest, Math.abs(floats[at]));
      scales[row] = largest / 127;
      const factor = 127 / largest;
      for (let at = 0; at < columns; at++) integers[row * columns + at] = Math.floor(floats[from + at] * factor + 0.5);
    }
  }
  return { name, shape: [rows, columns], write };
}

/** Several of the repository's layers on one input become one layer, with their outputs side by side. */
function linear(names: readonly string[], layer: LinearLayer): Transfer[] {
  const rows = layer.rows / names.length;
  return names.flatMap((name, part) => [
    rounded(`${name}.weight`, layer, rows, part * rows),
    copied(`${name}.bias`, rows, layer.biases + 4 * part * rows),
  ]);
}

/** The distances at which MPNet's buckets 8 to 15 start: 8·√2ⁿ, rounded up. Shorter ones have a bucket each. */
const FAR_BUCKETS = [8, 12, 16, 23, 32, 46, 64, 91];
const BUCKETS = 32;

/** MPNet's bucket for a key that comes `distance` tokens after its query (Song et al. 2020, after T5). */
function bucketOf(distance: number): number {
  const size = Math.abs(distance);
  return (distance > 0 ? BUCKETS / 2 : 0) + (size < 8 ? size : 8 + FAR_BUCKETS.findLastIndex((start) => size >= start));
}

function transfersOf({ architecture, isMpnet, positions, types, firstPosition }: RepositorySettings): Transfer[] {
  const { width, heads, maxTokens } = architecture;
  const layout = layoutOf(architecture);
  const norm = (name: string, at: number): Transfer[] => [
    copied(`${name}.weight`, width, at),
    copied(`${name}.bias`, width, at + 4 * width),
  ];
  const positionRows: Transfer = {
    name: 'embeddings.position_embeddings.weight',
    shape: [positions, width],
    write(tensors, floats, first) {
      const used = floats.subarray(firstPosition * width, (firstPosition + maxTokens) * width);
      if (first === 0) floatsAt(tensors, layout.positions, used.length).set(used);
    },
  };
  // Every token of a single text has the first type, so that row is added to each position's.
  const tokenTypes: Transfer = {
    name: 'embeddings.token_type_embeddings.weight',
    shape: [types, width],
    write(tensors, floats, first) {
      const rows = floatsAt(tensors, layout.positions, first === 0 ? maxTokens * width : 0);
      for (let at = 0; at < rows.length; at++) rows[at] += floats[at % width];
    },
  };
  const distanceBiases: Transfer = {
    name: 'encoder.relative_attention_bias.weight',
    shape: [BUCKETS, heads],
    write(tensors, floats) {
      const biases = floatsAt(tensors, layout.distanceBiases, heads * 2 * maxTokens);
      for (let at = 0; at < biases.length; at++) {
        biases[at] = floats[bucketOf((at % (2 * maxTokens)) - maxTokens) * heads + Math.floor(at / (2 * maxTokens))];
      }
    },
  };
  const [query, key, value, output, attentionNorm] = isMpnet
    ? ['attn.q', 'attn.k', 'attn.v', 'attn.o', 'LayerNorm']
    : ['self.query', 'self.key', 'self.value', 'output.dense', 'output.LayerNorm'];
  return [
    rounded(WORDS, layout.embeddings),
    positionRows,
    isMpnet ? distanceBiases : tokenTypes,
    ...norm('embeddings.LayerNorm', layout.embeddingNorm),
    ...layout.blocks.flatMap((block, index) => {
      const layer = `encoder.layer.${index}`;
      const attention = (name: string): string => `${layer}.attention.${name}`;
      return [
        ...linear([query, key, value].map(attention), block.projection),
        ...linear([attention(output)], block.attentionOutput),
        ...norm(attention(attentionNorm), block.attentionNorm),
        ...linear([`${layer}.intermediate.dense`], block.expansion),
        ...linear([`${layer}.output.dense`], block.contraction),
        ...norm(`${layer}.output.LayerNorm`, block.outputNorm),
      ];
    }),
  ];
}

/** Makes the prepared file of a sentence-transformers repository. */
export async function prepare(repository: Repository, origin?: EncoderOrigin): Promise<Uint8Array> {
  const settings = await readSettings(repository);
  const { architecture, text, tokenizer } = settings;
  try {
    new Tokeniser(tokenizer, text, architecture).cut('a trial');
  } catch (error) {
    throw unusable(repository, `its tokenizer.json is not understood (${(error as Error).message})`);
  }
  const weights = await Safetensors.open(await openRequired(repository, settings.weightsPath));
  // A model that was saved with a head has its own name before each tensor's, such as `bert.`.
  const prefix =
    weights
      .names()
      .find((name) => name.endsWith(WORDS))
      ?.slice(0, -WORDS.length) ?? '';
  const transfers = transfersOf(settings);
  for (const { name, shape } of transfers) weights.check(prefix + name, shape);

  return writePrepared({ origin, architecture, text, tokenizer }, async (tensors) => {
    for (const { name, shape, write } of transfers) {
      for (let first = 0; first < shape[0]; first += ROWS_AT_ONCE) {
        write(
          tensors,
          await weights.read(prefix + name, shape, first, Math.min(ROWS_AT_ONCE, shape[0] - first)),
          first,
        );
      }
    }
  });
}
