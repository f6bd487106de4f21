// Gzip and Zstandard, which are known by their first bytes and unpacked as streams.
import { pipeline, Readable } from 'node:stream';
import { BagwiseError, locate } from '../../../base/errors.js';
import { checkLimit } from '../../../base/limits.js';
import { reasonOf } from '../../../base/phrases.js';
import { startsWith } from '../../../formats/bytes/encodings.js';
import { joinBytes } from '../../../formats/bytes/join-bytes.js';
import { Lookahead } from '../../../formats/bytes/lookahead.js';
import { checkExpansion, DOCUMENT_LIMITS } from '../../../formats/document-limits.js';
import { BLOCK_BYTES } from '../../../formats/pipeline/blocks.js';

function damaged(kind: string, error: unknown, file: string): BagwiseError {
  const problem = `this ${kind} file is cut or damaged (${reasonOf(error)}).`;
  return new BagwiseError('bad-input', `${problem} Copy or download it again.`, { file });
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
    throw (error as NodeJS.ErrnoException).code?.startsWith('Z_') ? damaged('gzip', error, file) : error;
  }
}

/** Four bytes can stand for 128 KiB, and the decoder unpacks all that it is given at once. */
const ZSTD_STEP = 2048;

async function* unzstd(packed: Lookahead, file: string): AsyncIterable<Uint8Array> {
  const { Decompress } = await import('fzstd');
  const pieces: Uint8Array[] = [];
  let [read, unpacked, passedOn] = [0, 0, 0];
  const decoder = new Decompress((piece) => {
    // The decoder has no limit of its own for the window, and first touches that memory after this call.
    checkLimit((decoder as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0, DOCUMENT_LIMITS.zstdWindow);
    unpacked += piece.length;
    checkExpansion(read, unpacked);
    pieces.push(piece);
  });
  function* take(): Iterable<Uint8Array> {
    const taken = pieces.splice(0);
    for (let at = 0; at < taken.length; at += 8) yield joinBytes(taken.slice(at, at + 8));
    passedOn = unpacked;
  }
  try {
    for await (const chunk of packed) {
      for (let at = 0; at < chunk.length; at += ZSTD_STEP) {
        const step = chunk.subarray(at, at + ZSTD_STEP);
        read += step.length;
        decoder.push(step);
        // What may turn out to be past the limit is held back, so that no time goes into reading its rows.
        const isSuspect = unpacked > DOCUMENT_LIMITS.expansion.most * read;
        if (!isSuspect && (unpacked - passedOn >= BLOCK_BYTES || at + ZSTD_STEP >= chunk.length)) yield* take();
      }
    }
    decoder.push(new Uint8Array(), true);
    yield* take();
  } catch (error) {
    throw error instanceof BagwiseError ? locate(error, { file }) : damaged('Zstandard', error, file);
  }
}

const PACKINGS = [
  { start: [0x1f, 0x8b], unpack: gunzipped },
  { start: [0x28, 0xb5, 0x2f, 0xfd], unpack: unzstd },
  // pzstd starts with a frame that decoders skip.
  { start: [0x50, 0x2a, 0x4d, 0x18], unpack: unzstd },
];

/** The content of a compressed stream, or nothing for any other. */
export async function decompressed(raw: Lookahead, file: string): Promise<Lookahead | undefined> {
  for (const { start, unpack } of PACKINGS) {
    // It waits for a further byte only while all have matched, so that a short line on a pipe is not held up.
    let length = 1;
    while (length <= start.length && startsWith(await raw.peek(length), start.slice(0, length))) length++;
    if (length > start.length) return new Lookahead(unpack(raw, file));
  }
  return undefined;
}
