import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import { systemError } from '../system-error.js';
import type { Produce } from './atomic-write.js';
import { isReplaceable, type OutputKind } from './output-kinds.js';
import { modeWithin } from './output-mode.js';
import { checkOutputPath, isStream, statOrNothing } from './output-path.js';
import { hasStamp, stamp } from './output-stamp.js';

export type Write = (lines: string | Uint8Array) => void | Promise<void>;

interface OutputRules {
  /** Every file that the run reads. */
  readonly inputs: readonly string[];
  readonly force?: boolean;
}

/**
 * The one way to write a file. It is never one of the inputs, and it replaces only an empty file or an earlier output
 * of its kind, unless it is forced: a shell turns `-o a*.csv` into the name of a data file. It appears whole or not at
 * all. A replaced file keeps its mode, and a new one is no more readable than the inputs.
 */
export class OutputFile {
  readonly path: string;
  readonly #kind: OutputKind;
  readonly #inputs: readonly string[];
  /** The file that is there may be someone's data, so only the same bytes may replace it. */
  readonly #mustRepeat: boolean = false;

  /** Refuses a path that may not be written. */
  constructor(path: string, kind: OutputKind, { inputs, force }: OutputRules) {
    this.path = path;
    this.#kind = kind;
    this.#inputs = inputs;
    checkOutputPath(path, inputs);
    if (force || !this.#isThere() || isStream(path)) return;
    try {
      this.#mustRepeat = kind.isLikeData === true && statSync(path).size > 0 && !hasStamp(path);
      if (isReplaceable(path, kind)) return;
    } catch (error) {
      throw systemError(error, path);
    }
    throw this.#wouldBeLost();
  }

  #wouldBeLost(): BagwiseError {
    const problem = `${this.path} exists and is not ${this.#kind.name}, so it would be lost.`;
    return new BagwiseError(
      'bad-option',
      `${problem} Choose another path, or pass ${option('force', true)} to replace it.`,
    );
  }

  #isThere(): boolean {
    return statOrNothing(this.path) !== undefined;
  }

  /** Where `holdsText` is false, the file shows nothing of the inputs' text, and gets the usual mode. */
  async write(content: Uint8Array | string | Produce, { holdsText = true } = {}): Promise<void> {
    const mode = holdsText && !this.#isThere() ? modeWithin(this.path, this.#inputs) : undefined;
    const { writeAtomically } = await import('./atomic-write.js');
    await writeAtomically(this.path, typeof content === 'function' ? content : (append) => append(content), mode);
  }

  /** Streams the lines that `produce` writes, and gives its result. A name that ends in .gz is gzipped. */
  async writeRows<Result>(produce: (write: Write) => Promise<Result>): Promise<Result> {
    // Gzip members may follow one another, so each piece is packed by itself.
    const pack = /\.gz$/i.test(this.path) ? gzipSync : (lines: string | Uint8Array) => lines;
    let result!: Result;
    const producePacked = async (append: Write): Promise<void> => {
      await append(pack(''));
      result = await produce((text) => append(pack(text)));
    };
    await (this.#mustRepeat ? this.#checkRepeats(producePacked) : this.write(producePacked));
    if (!this.#mustRepeat && !isStream(this.path)) stamp(this.path);
    return result;
  }

  /** Leaves the file as it is, and stops at the first difference between it and what would be written. */
  async #checkRepeats(produce: (write: Write) => Promise<void>): Promise<void> {
    const file = openSync(this.path, 'r');
    const compare = (piece: string | Uint8Array): void => {
      const wanted = Buffer.from(piece);
      const found = Buffer.alloc(wanted.length);
      if (readSync(file, found) < wanted.length || !found.equals(wanted)) throw this.#wouldBeLost();
    };
    try {
      await produce(compare);
      if (readSync(file, Buffer.alloc(1)) > 0) throw this.#wouldBeLost();
    } finally {
      closeSync(file);
    }
  }
}
