import { compileKernel } from '../../base/kernels/compile.js';
import type { Records } from '../../formats/bytes/records.js';
import { randomSeed } from '../../text/vocabulary/kernel-vocabulary.js';
import { foldingOf } from './folding.js';
import { KERNEL_HEX } from './kernel.generated.js';

/** What kernel/records.ts exports. */
interface Kernel {
  memory: WebAssembly.Memory;
  allocate(bytes: bigint): number;
  configure(seedLow: bigint, seedHigh: bigint, longestLabel: number, mostLabels: number, mostBytes: number): void;
  reserve(labels: number, bytes: number): void;
  reserveFoldings(): void;
  setKeys(address: number): void;
  setDialect(delimiter: number, readsQuotes: boolean): void;
  setSchema(format: number, columns: number, label: number, texts: number, count: number, nameLength: number): void;
  readRecords(block: number, spans: number, count: number, results: number, texts: number, copies: number): void;
}

const FORMATS = ['json', 'table', 'fasttext', 'lines'] as const;

/** Where the kernel finds the parts of a record. It calls each a column, also in formats that have none. */
export interface RecordShape {
  readonly format: (typeof FORMATS)[number];
  readonly columns: number;
  readonly label?: number;
  readonly text: readonly number[];
  /** Of JSON: the column of each key that matters, or `REFUSED_KEY`. */
  readonly keys?: readonly (readonly [string, number])[];
  /** Of a table. */
  readonly delimiter?: string;
  readonly readsQuotes?: boolean;
  /** What the header of a table calls the first column of text. */
  readonly textName?: string;
}

export const REFUSED_KEY = -2;
export const DECLINED = -1;

/** What the kernel made of a block. The next block reuses its memory. */
export interface ReadRecords {
  /** Three numbers a record: its label's number or `DECLINED`, and where its parts of `texts` and `copies` end. */
  readonly results: Int32Array;
  readonly texts: Uint8Array;
  readonly copies: Uint8Array;
}

/** A record whose label is past these limits is declined. */
const LABELS = { longest: 2 ** 10, most: 2 ** 16, bytes: 2 ** 24 };
const LINE_FEED = 0x0a;
/** The kernel reads and writes whole vectors past the end of its data. */
const SLACK = 128;
const encoder = new TextEncoder();

let compiled: WebAssembly.Module | undefined;

function encodeKeys(keys: NonNullable<RecordShape['keys']>): Uint8Array {
  const numbers = (...values: number[]): Uint8Array => new Uint8Array(Int32Array.from(values).buffer);
  const parts = keys.flatMap(([key, column]) => [numbers(Buffer.byteLength(key), column), encoder.encode(key)]);
  return Buffer.concat([...parts, numbers(-1)]);
}

/** One instance of the records kernel. */
export class RecordsKernel {
  readonly #kernel: Kernel;
  #shape = '';
  #address = 0;
  #capacity = 0;

  constructor() {
    compiled ??= compileKernel(KERNEL_HEX);
    const imports = { fold: { foldingOf }, vocabulary: { pastLimit() {} } };
    const kernel = new WebAssembly.Instance(compiled, imports).exports as unknown as Kernel;
    kernel.configure(randomSeed(), randomSeed(), LABELS.longest, LABELS.most, LABELS.bytes);
    kernel.reserve(256, 0);
    kernel.reserveFoldings();
    this.#kernel = kernel;
  }

  #store(content: Uint8Array): number {
    const address = this.#kernel.allocate(BigInt(content.length));
    new Uint8Array(this.#kernel.memory.buffer).set(content, address);
    return address;
  }

  #setShape(shape: RecordShape): void {
    const description = JSON.stringify(shape);
    if (description === this.#shape) return;
    this.#shape = description;
    const { format, columns, label = -1, text, keys = [], delimiter = '', readsQuotes = false, textName } = shape;
    const texts = this.#store(new Uint8Array(Uint32Array.from(text).buffer));
    const nameLength = textName === undefined ? -1 : Buffer.byteLength(textName);
    this.#kernel.setSchema(FORMATS.indexOf(format), columns, label, texts, text.length, nameLength);
    this.#kernel.setKeys(this.#store(encodeKeys(keys)));
    this.#kernel.setDialect(delimiter.charCodeAt(0), readsQuotes);
  }

  /** The records must be valid UTF-8. With `copiesCells`, a table's cells are written as `delimitedLine` writes them. */
  read({ lead, bytes, spans }: Records, shape: RecordShape, copiesCells: boolean): ReadRecords {
    const kernel = this.#kernel;
    this.#setShape(shape);
    const size = lead.length + bytes.length + SLACK;
    // One area holds the spans, their results, the block, and two outputs of up to twice its size.
    const needed = 2 * spans.byteLength + 5 * size;
    if (needed > this.#capacity) {
      this.#capacity = 2 * needed;
      this.#address = kernel.allocate(BigInt(this.#capacity));
    }
    const spansAt = this.#address;
    const resultsAt = spansAt + spans.byteLength;
    const leadAt = resultsAt + spans.byteLength;
    const [bytesAt, textsAt, copiesAt] = [leadAt + lead.length, leadAt + size, leadAt + 3 * size];
    const memory = new Uint8Array(kernel.memory.buffer);
    new Int32Array(memory.buffer, spansAt).set(spans);
    memory.set(lead, leadAt);
    memory.set(bytes, bytesAt);
    memory[bytesAt + bytes.length] = LINE_FEED;
    kernel.readRecords(bytesAt, spansAt, spans.length / 3, resultsAt, textsAt, copiesCells ? copiesAt : 0);

    const { buffer } = kernel.memory;
    const results = new Int32Array(buffer, resultsAt, spans.length);
    const [textBytes, copyBytes] = results.subarray(-2);
    return {
      results,
      texts: new Uint8Array(buffer, textsAt, textBytes),
      copies: new Uint8Array(buffer, copiesAt, copyBytes),
    };
  }
}
