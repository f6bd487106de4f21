import { closeSync, createReadStream, fstatSync, open, openSync, readSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { joinBytes } from '../../formats/bytes/join-bytes.js';
import { Lookahead } from '../../formats/bytes/lookahead.js';
import { type RandomAccess, randomAccessTo } from '../../formats/bytes/random-access.js';
import { BLOCK_BYTES } from '../../formats/pipeline/blocks.js';
import { systemError } from '../system-error.js';
import { type Input, nameOf, STANDARD_INPUT } from './input.js';
import { decompressed } from './packed/compression.js';
import { randomAccessToFile } from './packed/random-access.js';

/** Each block has a fixed cost, so a large file is cut into fewer. */
const LARGE_FILE = { bytes: 2 ** 27, chunkBytes: 3 * BLOCK_BYTES };

/** Each chunk has a buffer of its own, which can move to a worker. Reading in step costs less than the thread pool. */
function* chunksOfFile(descriptor: number, size: number): Iterable<Uint8Array> {
  const chunkBytes = size < LARGE_FILE.bytes ? BLOCK_BYTES : LARGE_FILE.chunkBytes;
  for (let left = size; ; ) {
    // A file may have grown since it was measured.
    const chunk =
      left > 0 ? Buffer.allocUnsafeSlow(Math.min(left, chunkBytes)) : Buffer.allocUnsafe(left < 0 ? BLOCK_BYTES : 1);
    const length = readSync(descriptor, chunk);
    if (length === 0) return;
    left -= length;
    yield chunk.subarray(0, length);
  }
}

/** An archive's member arrives in small pieces, each of which would become a block. */
async function* inBlocks(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array, undefined> {
  const held: Uint8Array[] = [];
  let length = 0;
  for await (const piece of pieces) {
    held.push(piece);
    length += piece.length;
    if (length < BLOCK_BYTES) continue;
    length = 0;
    yield joinBytes(held.splice(0));
  }
  if (length > 0) yield joinBytes(held);
}

/** A named pipe is read as a socket: a file stream would block a thread, and the exit, until the writer spoke again. */
async function openPipe(path: string): Promise<Readable> {
  const fd = await promisify(open)(path, 'r');
  if (!fstatSync(fd).isFIFO()) return createReadStream('', { fd });
  const { Socket } = await import('node:net');
  return new Socket({ fd, readable: true, writable: false });
}

export interface Opened {
  /** The content, unpacked if it was compressed. */
  readonly bytes: Lookahead;
  /** Whether the content lies on the disk as it is. */
  readonly isSeekable: boolean;
  close(): void;
}

/** Opens a file or pipe. `onRead` hears of each chunk as it lies on the disk. */
export async function openBytes(input: Input, onRead?: (bytes: number) => void): Promise<Opened> {
  let close = (): void => {};
  async function source(): Promise<Iterable<Uint8Array> | AsyncIterable<Uint8Array>> {
    if (input.member !== undefined) {
      const chunks = inBlocks(input.member.read());
      close = () => void chunks.return(undefined);
      return chunks;
    }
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
  const unpacked = await decompressed(raw, nameOf(input)).catch((error) => {
    close();
    throw error;
  });
  const isSeekable = input.size !== undefined && input.member === undefined && unpacked === undefined;
  return { bytes: unpacked ?? raw, isSeekable, close: () => close() };
}

/** All of a stream, up to a limit. */
export async function readWhole(
  bytes: Lookahead,
  file: string,
  limit: Parameters<typeof pastLimit>[0],
): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const part of bytes) {
    length += part.length;
    if (length > limit.most) throw locate(pastLimit(limit), { file });
    parts.push(part);
  }
  return joinBytes(parts);
}

const WHOLE_FILE_LIMIT = {
  most: 2 ** 29,
  what: 'bytes in a workbook, Word document or Parquet file that is piped, compressed or in an archive',
  remedy: 'Unpack it, and name it by its path.',
} as const;

/** For the formats that keep their index at the end. Only a plain file can be read a part at a time. */
export async function randomAccessOf(input: Input, { bytes, isSeekable }: Opened): Promise<RandomAccess> {
  if (isSeekable) return randomAccessToFile(input.path, input.size ?? 0);
  return randomAccessTo(await readWhole(bytes, nameOf(input), WHOLE_FILE_LIMIT));
}
