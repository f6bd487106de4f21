// Reads the safetensors format: the length of a JSON header in eight bytes, the header, and the tensors' bytes.
import { BagwiseError } from '../base/errors.js';

/** A file that is read a part at a time, so that a large one is never in memory whole. */
export interface RandomAccess {
  readonly name: string;
  readonly size: number;
  /** Returns new bytes, at the start of their own buffer. */
  read(start: number, length: number): Promise<Uint8Array>;
}

interface TensorEntry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

/** The header of the largest encoder is under 100 KB. */
const MOST_HEADER_BYTES = 2 ** 22;
const BYTES_PER_NUMBER: Readonly<Record<string, number>> = { F32: 4, F16: 2, BF16: 2 };

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  if (exponent === 31) return Number.NaN;
  const size = (exponent === 0 ? 2 * fraction : (1024 + fraction) * (1 << exponent)) / 33_554_432;
  return bits & 0x8000 ? -size : size;
}

function toFloats({ buffer, length }: Uint8Array, dtype: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(buffer, 0, length / 4);
  const halves = new Uint16Array(buffer, 0, length / 2);
  const floats = new Float32Array(halves.length);
  // A bfloat16 is the upper half of a float.
  const words = new Uint32Array(floats.buffer);
  for (let at = 0; at < halves.length; at++) {
    if (dtype === 'BF16') words[at] = halves[at] << 16;
    else floats[at] = fromHalf(halves[at]);
  }
  return floats;
}

function damaged({ name }: RandomAccess, what: string): BagwiseError {
  return new BagwiseError('bad-input', `the weights are damaged: ${what}. Download them again.`, { file: name });
}

/** Git leaves a short text in place of a large file where its LFS extension is not installed. */
export function isLfsPointer(head: Uint8Array): boolean {
  return new TextDecoder().decode(head.subarray(0, 23)) === 'version https://git-lfs';
}

export class Safetensors {
  readonly #file: RandomAccess;
  readonly #start: number;
  readonly #entries: ReadonlyMap<string, TensorEntry | null>;

  private constructor(file: RandomAccess, start: number, header: object) {
    this.#file = file;
    this.#start = start;
    this.#entries = new Map(Object.entries(header));
  }

  static async open(file: RandomAccess): Promise<Safetensors> {
    const head = await file.read(0, Math.min(file.size, 32));
    if (isLfsPointer(head)) {
      const problem = 'this is a Git LFS pointer, not the weights. Run `git lfs pull` in its folder.';
      throw new BagwiseError('bad-input', problem, { file: file.name });
    }
    if (head.length < 8) throw damaged(file, 'the file is cut short');
    const length = Number(new DataView(head.buffer).getBigUint64(0, true));
    if (length > Math.min(MOST_HEADER_BYTES, file.size - 8)) throw damaged(file, 'their header is impossibly long');
    const json = new TextDecoder().decode(await file.read(8, length));
    try {
      return new Safetensors(file, 8 + length, JSON.parse(json));
    } catch {
      throw damaged(file, 'their header is not a JSON object');
    }
  }

  names(): string[] {
    return [...this.#entries.keys()];
  }

  /** Refuses a tensor that is missing, has another shape, or does not lie within the file. */
  check(name: string, shape: readonly number[]): TensorEntry {
    const entry = this.#entries.get(name);
    if (!entry) throw damaged(this.#file, `the tensor ${name} is missing`);
    if (!Object.keys(BYTES_PER_NUMBER).includes(entry.dtype))
      throw damaged(this.#file, `${name} is not F32, F16 or BF16`);
    if (JSON.stringify(entry.shape) !== JSON.stringify(shape)) {
      throw damaged(this.#file, `${name} is not ${shape.join(' × ')}, as config.json says it is`);
    }
    const [start, end] = Array.isArray(entry.data_offsets) ? entry.data_offsets : [-1, -1];
    const bytes = shape.reduce((product, size) => product * size, BYTES_PER_NUMBER[entry.dtype]);
    if (!Number.isInteger(start) || start < 0 || end !== start + bytes || this.#start + end > this.#file.size) {
      throw damaged(this.#file, `${name} does not lie within the file`);
    }
    return entry;
  }

  /** Reads `count` rows of a tensor, from row `first`. Each number of a vector counts as a row. */
  async read(name: string, shape: readonly number[], first = 0, count: number = shape[0]): Promise<Float32Array> {
    const { dtype, data_offsets } = this.check(name, shape);
    const rowBytes = (shape[1] ?? 1) * BYTES_PER_NUMBER[dtype];
    const bytes = await this.#file.read(this.#start + data_offsets[0] + first * rowBytes, count * rowBytes);
    const floats = toFloats(bytes, dtype);
    for (let at = 0; at < floats.length; at++) {
      if (!Number.isFinite(floats[at])) throw damaged(this.#file, `${name} holds a value that is not a finite number`);
    }
    return floats;
  }
}
