import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import crc32 from 'crc-32';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { BagwiseError, locate } from '../../../base/errors.js';
import { checkLimit } from '../../../base/limits.js';
import { reasonOf } from '../../../base/phrases.js';
import type { ArchiveMember, RandomAccess } from '../../../formats/bytes/random-access.js';
import { checkExpansion, DOCUMENT_LIMITS } from '../../../formats/document-limits.js';

const PIECE_BYTES = 2 ** 16;
const WINDOW_BYTES = 2 ** 12;

class Reader extends yauzl.RandomAccessReader {
  /** The bytes that were read last. The index of an archive is read in many small steps. */
  #window = { start: 0, bytes: Buffer.alloc(0) };

  constructor(private readonly bytes: RandomAccess) {
    super();
  }

  async *#pieces(start: number, end: number): AsyncIterable<Buffer> {
    for (let at = start; at < Math.min(end, this.bytes.byteLength); at += PIECE_BYTES) {
      yield Buffer.from(await this.bytes.slice(at, Math.min(end, at + PIECE_BYTES)));
    }
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#pieces(start, end), { objectMode: false });
  }

  /** The library's own would start a stream for each header. */
  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, length?: number) => void,
  ): void {
    this.#bytesAt(position, length).then((bytes) => done(null, bytes.copy(target, offset)), done);
  }

  async #bytesAt(position: number, length: number): Promise<Buffer> {
    const { start, bytes } = this.#window;
    if (position >= start && position + length <= start + bytes.length)
      return bytes.subarray(position - start, position - start + length);
    const read = Buffer.from(await this.bytes.slice(position, position + Math.max(length, WINDOW_BYTES)));
    this.#window = { start: position, bytes: read };
    return read.subarray(0, length);
  }
}

const UTF8_FLAG = 0x800;
const MOST_FOLDERS = 100;

/** macOS writes names in UTF-8 without the flag that says so. Windows writes `\` between folders, and tar `./` before them. */
function nameOf({ generalPurposeBitFlag: flags, fileNameRaw: raw, extraFields }: Entry): string {
  const parts = yauzl.getFileNameLowLevel(isUtf8(raw) ? flags | UTF8_FLAG : flags, raw, extraFields, false).split('/');
  if (parts.length > MOST_FOLDERS) throw new Error('a path is impossibly deep');
  return parts.filter((part, at) => at === parts.length - 1 || !/^\.{0,2}$/.test(part)).join('/');
}

/** The library checks a member's size as it unpacks, but not its checksum. */
async function* contentOf(zip: ZipFile, entry: Entry): AsyncIterable<Uint8Array> {
  if (entry.isEncrypted()) throw new Error('it has a password');
  let checksum = 0;
  for await (const piece of await zip.openReadStreamPromise(entry)) {
    checksum = crc32.buf(piece, checksum);
    yield piece;
  }
  if (checksum >>> 0 !== entry.crc32) throw new Error('a part fails its checksum');
}

const isLink = ({ externalFileAttributes }: Entry): boolean => externalFileAttributes >>> 28 === 0xa;

/** The members of a zip, where a folder's name ends in `/`. Nothing is unpacked until it is read. Damage is a plain error. */
export async function membersOf(bytes: RandomAccess): Promise<ArchiveMember[]> {
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(bytes), bytes.byteLength, options);
  checkLimit(zip.entryCount, DOCUMENT_LIMITS.archiveMembers);
  const members: ArchiveMember[] = [];
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    unpacked += entry.uncompressedSize;
    checkExpansion(bytes.byteLength, unpacked);
    if (!isLink(entry))
      members.push({ name: nameOf(entry), size: entry.uncompressedSize, read: () => contentOf(zip, entry) });
  }
  return members;
}

/** `membersOf` for an archive of the user's own files, with errors that say what to do. */
export async function openArchive(bytes: RandomAccess, file: string): Promise<ArchiveMember[]> {
  function worded(error: unknown): unknown {
    if (error instanceof BagwiseError) return locate(error, { file });
    const problem = `this zip archive cannot be read (${reasonOf(error)}).`;
    return new BagwiseError('bad-input', `${problem} Unpack it with another program, or copy it again.`, { file });
  }
  const members = await membersOf(bytes).catch((error) => Promise.reject(worded(error)));
  return members.map((member) => ({
    ...member,
    async *read() {
      try {
        yield* member.read();
      } catch (error) {
        throw worded(error);
      }
    },
  }));
}
