// What an encoder's network looks like, and where each of its tensors lies among the bytes of a prepared file.

export interface Architecture {
  /** The number of rows in the table of token embeddings. */
  readonly vocabulary: number;
  /** The length of a token's vector. */
  readonly width: number;
  /** The length of a token's vector inside a feed-forward block. */
  readonly innerWidth: number;
  readonly layers: number;
  readonly heads: number;
  /** A text is cut after this many tokens, special ones included. */
  readonly maxTokens: number;
  /** What layer normalisation adds to the variance. */
  readonly epsilon: number;
}

/** The kernel's sums have room for 8,192 products. The other limits keep a network within WebAssembly's memory. */
const MOST = { vocabulary: 2 ** 20, width: 2048, innerWidth: 8192, layers: 48, heads: 256, maxTokens: 512 };
const MOST_BYTES = 1.5 * 2 ** 30;

export const MOST_TOKENS: number = MOST.maxTokens;

/** Why the kernel cannot run this architecture, if it cannot. */
export function flawOf(architecture: Architecture): string | undefined {
  for (const [name, most] of Object.entries(MOST)) {
    const value = architecture[name as keyof Architecture];
    if (!Number.isInteger(value) || value < 1 || value > most) return `its ${name} is not a number from 1 to ${most}`;
  }
  const { width, innerWidth, heads, epsilon } = architecture;
  if ((width / heads) % 8 !== 0 || innerWidth % 8 !== 0) return 'its heads or layers are not a multiple of 8 wide';
  if (!(typeof epsilon === 'number' && epsilon > 0 && epsilon < 1)) return 'its epsilon is not between 0 and 1';
  return layoutOf(architecture).end > MOST_BYTES ? 'it has more than 1.5 billion weights' : undefined;
}

/** A matrix of 8-bit integers, with a scale for each row. Positions are in bytes. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly integers: number;
  readonly scales: number;
}

/** A row for each output, and a column for each input. */
export interface LinearLayer extends Matrix {
  readonly biases: number;
}

export interface Block {
  /** Queries, keys and values, one after another. */
  readonly projection: LinearLayer;
  readonly attentionOutput: LinearLayer;
  /** A norm is its gains and then its biases. */
  readonly attentionNorm: number;
  readonly expansion: LinearLayer;
  readonly contraction: LinearLayer;
  readonly outputNorm: number;
}

export interface Layout {
  /** A row of floats for each position. */
  readonly positions: number;
  readonly embeddingNorm: number;
  /** For each head, the attention bias of each distance from −`maxTokens` up to `maxTokens`. Only MPNet's are not 0. */
  readonly distanceBiases: number;
  readonly blocks: readonly Block[];
  /** Last, because it is the one tensor that threads share and do not copy. */
  readonly embeddings: Matrix;
  readonly end: number;
}

export function layoutOf({ vocabulary, width, innerWidth, layers, heads, maxTokens }: Architecture): Layout {
  let end = 0;
  function take(bytes: number): number {
    const start = end;
    end += Math.ceil(bytes / 16) * 16;
    return start;
  }
  const floats = (count: number): number => take(4 * count);
  const matrix = (rows: number, columns: number): Matrix => ({
    rows,
    columns,
    integers: take(rows * columns),
    scales: floats(rows),
  });
  const linear = (rows: number, columns: number): LinearLayer => ({ ...matrix(rows, columns), biases: floats(rows) });
  return {
    positions: floats(maxTokens * width),
    embeddingNorm: floats(2 * width),
    distanceBiases: floats(heads * 2 * maxTokens),
    blocks: Array.from({ length: layers }, () => ({
      projection: linear(3 * width, width),
      attentionOutput: linear(width, width),
      attentionNorm: floats(2 * width),
      expansion: linear(innerWidth, width),
      contraction: linear(width, innerWidth),
      outputNorm: floats(2 * width),
    })),
    embeddings: matrix(vocabulary, width),
    end,
  };
}
