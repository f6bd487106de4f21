import { closeSync, createReadStream, fstatSync, open, openSync, readSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { BagwiseError } from '../../base/errors.js';
import { startsWith } from '../../formats/bytes/encodings.js';
import { Lookahead } from '../../formats/bytes/lookahead.js';
import { BLOCK_BYTES } from '../../formats/pipeline/blocks.js';
import { systemError } from '../system-error.js';
import { type Input, nameOf, STANDARD_INPUT } from './inputs.js';

const GZIP = [0x1f, 0x8b];

/** Each chunk has a buffer of its own, which can move to a worker. Reading in step costs less than the thread pool. */
function* chunksOfFile(descriptor: number, size: number): Iterable<Uint8Array> {
  for (let left = size; ; ) {
    // A file may have grown since it was measured.
    const chunk =
      left > 0 ? Buffer.allocUnsafeSlow(Math.min(left, BLOCK_BYTES)) : Buffer.allocUnsafe(left < 0 ? BLOCK_BYTES : 1);
    const length = readSync(descriptor, chunk);
    if (length === 0) return;
    left -= length;
    yield chunk.subarray(0, length);
  }
}

/** A named pipe is read as a socket: a file stream would block a thread, and the exit, until the writer spoke again. */
async function openPipe(path: string): Promise<Readable> {
  const fd = await promisify(open)(path, 'r');
  if (!fstatSync(fd).isFIFO()) return createReadStream('', { fd });
  const { Socket } = await import('node:net');
  return new Socket({ fd, readable: true, writable: false });
}

async function* gunzipped(packed: Lookahead, file: string): AsyncIterable<Uint8Array> {
  const { createGunzip } = await import('node:zlib');
  try {
    yield* pipeline(
      Readable.from(packed, { highWaterMark: 1 }),
      createGunzip({ chunkSize: BLOCK_BYTES / 4 }),
      () => {},
    );
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    const problem = `this gzip file is cut or damaged (${(error as Error).message}).`;
    throw new BagwiseError('bad-input', `${problem} Copy or download it again.`, { file });
  }
}

export interface Opened {
  /** The content, unpacked if it was gzipped. */
  readonly bytes: Lookahead;
  readonly isPacked: boolean;
  close(): void;
}

/** Opens a file or pipe. `onRead` hears of each chunk as it lies on the disk. */
export async function openBytes(input: Input, onRead?: (bytes: number) => void): Promise<Opened> {
  let close = (): void => {};
  async function source(): Promise<Iterable<Uint8Array> | AsyncIterable<Uint8Array>> {
    if (input.size !== undefined) {
      const descriptor = openSync(input.path, 'r');
      close = () => closeSync(descriptor);
      return chunksOfFile(descriptor, input.size);
    }
    const stream = input.path === STANDARD_INPUT ? process.stdin : await openPipe(input.path);
    close = () => stream.destroy();
    return stream;
  }
  async function* chunks(): AsyncIterable<Uint8Array> {
    try {
      for await (const chunk of await source()) {
        onRead?.(chunk.length);
        yield chunk;
      }
    } catch (error) {
      throw systemError(error, nameOf(input));
    }
  }
  const raw = new Lookahead(chunks());
  const isPacked = (await raw.peek(1))[0] === GZIP[0] && startsWith(await raw.peek(2), GZIP);
  return { bytes: isPacked ? new Lookahead(gunzipped(raw, nameOf(input))) : raw, isPacked, close: () => close() };
}
