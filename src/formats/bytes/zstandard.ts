// Zstandard, by the reference decoder in WebAssembly. Its calls and error codes are those of libzstd's `zstd.h`.
import { ZSTDDecoder } from 'zstddec/stream';
import { pastLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

interface Libzstd {
  readonly memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(address: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): void;
  /** Gives 0 at the end of a frame, more inside one, and less for an error. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

let libzstd: Libzstd;

/** The package's own stream ignores libzstd's errors and loops on them, so this keeps libzstd to call it directly. */
class Decoder extends ZSTDDecoder {
  override _init(source: WebAssembly.WebAssemblyInstantiatedSource): void {
    super._init(source);
    libzstd = source.instance.exports as unknown as Libzstd;
  }
}

const decoder = new Decoder();

export function loadZstandard(): Promise<void> {
  return decoder.init();
}

/** Unpacks bytes whose unpacked size is known, after `loadZstandard`. Damaged ones give fewer bytes than that. */
export function unpackZstandard(packed: Uint8Array, size: number): Uint8Array {
  // The package takes a size of 0 to mean any size.
  return size === 0 ? new Uint8Array() : decoder.decode(packed, size);
}

const WINDOW_TOO_LARGE = -16;
const WRONG_CHECKSUM = -22;
const BUFFER_BYTES = 2 ** 17;
/** libzstd describes a buffer by three 32-bit words: its address, its size and the position reached. */
const DESCRIPTOR_BYTES = 12;

/** Unpacks any number of frames that come in chunks, after `loadZstandard`. It must be freed. */
export class ZstandardStream {
  /** How many packed bytes the pieces so far came from. */
  bytesRead = 0;
  /** Whether the bytes so far end with a whole frame. */
  isWhole = false;
  readonly #context = libzstd.ZSTD_createDCtx();
  readonly #descriptors = libzstd.malloc(2 * DESCRIPTOR_BYTES);
  readonly #input = libzstd.malloc(BUFFER_BYTES);
  readonly #output = libzstd.malloc(BUFFER_BYTES);

  /** Unpacks only as pieces are taken, since a few bytes can stand for very many. */
  *unpack(chunk: Uint8Array): Iterable<Uint8Array> {
    for (let at = 0; at < chunk.length; at += BUFFER_BYTES) {
      const step = chunk.subarray(at, at + BUFFER_BYTES);
      new Uint8Array(libzstd.memory.buffer).set(step, this.#input);
      yield* this.#unpackInput(step.length);
    }
  }

  *#unpackInput(length: number): Iterable<Uint8Array> {
    // libzstd leaves a frame's last byte unread until it has given all of that frame's content.
    for (let at = 0; at < length; ) {
      this.#words().set([this.#input + at, length - at, 0, this.#output, BUFFER_BYTES, 0]);
      const status = libzstd.ZSTD_decompressStream(
        this.#context,
        this.#descriptors + DESCRIPTOR_BYTES,
        this.#descriptors,
      );
      if (status === WINDOW_TOO_LARGE) throw pastLimit(DOCUMENT_LIMITS.zstdWindow);
      if (status < 0) throw new Error(status === WRONG_CHECKSUM ? 'wrong checksum' : `libzstd error ${-status}`);
      const [, , read, , , written] = this.#words();
      at += read;
      this.bytesRead += read;
      this.isWhole = status === 0;
      if (written > 0) yield new Uint8Array(libzstd.memory.buffer, this.#output, written).slice();
    }
  }

  /** Made anew for each use, because a view is lost when the memory grows. */
  #words(): Uint32Array {
    return new Uint32Array(libzstd.memory.buffer, this.#descriptors, (2 * DESCRIPTOR_BYTES) / 4);
  }

  free(): void {
    libzstd.ZSTD_freeDCtx(this.#context);
    for (const address of [this.#descriptors, this.#input, this.#output]) libzstd.free(address);
  }
}
