import { gzipSync } from 'node:zlib';
import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import { systemError } from '../system-error.js';
import type { Produce } from './atomic-write.js';
import { isReplaceable, type OutputKind } from './output-kinds.js';
import { modeWithin } from './output-mode.js';
import { checkOutputPath, isStream, statOrNothing } from './output-path.js';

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
  readonly #inputs: readonly string[];

  /** Refuses a path that may not be written. */
  constructor(path: string, kind: OutputKind, { inputs, force }: OutputRules) {
    this.path = path;
    this.#inputs = inputs;
    checkOutputPath(path, inputs);
    try {
      if (force || !this.#isThere() || isStream(path) || isReplaceable(path, kind)) return;
    } catch (error) {
      throw systemError(error, path);
    }
    const remedy = `Choose another path, or pass ${option('force', true)} to replace it.`;
    throw new BagwiseError('bad-option', `${path} exists and is not ${kind.name}, so it would be lost. ${remedy}`);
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
    await this.write(async (append) => {
      await append(pack(''));
      result = await produce((text) => append(pack(text)));
    });
    return result;
  }
}
