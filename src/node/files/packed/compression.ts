// Gzip and Zstandard, which are known by their first bytes and unpacked as streams.
import { pipeline, Readable } from 'node:stream';
import { BagwiseError, locate } from '../../../base/errors.js';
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

async function* unzstd(packed: Lookahead, file: string): AsyncIterable<Uint8Array> {
  const { loadZstandard, ZstandardStream } = await import('../../../formats/bytes/zstandard.js');
  await loadZstandard();
  const stream = new ZstandardStream();
  const pieces: Uint8Array[] = [];
  let [unpacked, passedOn] = [0, 0];
  // What may turn out to be past the limit is held back, so that no time goes into reading its rows.
  const isSuspect = (): boolean => unpacked > DOCUMENT_LIMITS.expansion.most * stream.bytesRead;
  function* take(): Iterable<Uint8Array> {
    const taken = pieces.splice(0);
    for (let at = 0; at < taken.length; at += 8) yield joinBytes(taken.slice(at, at + 8));
    passedOn = unpacked;
  }
  try {
    for await (const chunk of packed) {
      for (const piece of stream.unpack(chunk)) {
        unpacked += piece.length;
        checkExpansion(stream.bytesRead, unpacked);
        pieces.push(piece);
        if (!isSuspect() && unpacked - passedOn >= BLOCK_BYTES) yield* take();
      }
      if (!isSuspect()) yield* take();
    }
    if (!stream.isWhole) throw new Error('unexpected end of file');
    yield* take();
  } catch (error) {
    throw error instanceof BagwiseError ? locate(error, { file }) : damaged('Zstandard', error, file);
  } finally {
    stream.free();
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
