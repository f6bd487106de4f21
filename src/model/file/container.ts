import crc32 from 'crc-32';
import { BagwiseError } from '../../base/errors.js';

const FORMAT_VERSION = 2;
/** The first byte is no text, so that a transfer that rewrites text is caught at once. */
const MAGIC = Uint8Array.from('\x89BAGWISE', (character) => character.charCodeAt(0));
const PREAMBLE_BYTES = MAGIC.length + 4;

export function damaged(what: string): BagwiseError {
  return new BagwiseError('bad-model', `the model is damaged: ${what}. Copy it again, or train it again.`);
}

export function check(isSound: boolean, what: string): asserts isSound {
  if (!isSound) throw damaged(what);
}

/** The parts of each section, by the section's name. */
export type Sections = Readonly<Record<string, Uint8Array[] | undefined>>;

const MOST_PARTS = 256;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Each part behind its length, with room for `before` and `after` bytes around them all. */
function joinParts(parts: readonly Uint8Array[], before: number = 0, after: number = 0): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + 4 + part.length, before + after));
  let at = before;
  for (const part of parts) {
    viewOf(bytes).setUint32(at, part.length, true);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  return bytes;
}

function splitParts(bytes: Uint8Array): Uint8Array[] {
  const parts: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; ) {
    const next = at + 4 + (at + 4 <= bytes.length ? viewOf(bytes).getUint32(at, true) : 0);
    check(next <= bytes.length && parts.length < MOST_PARTS, 'it is cut short or altered');
    parts.push(bytes.subarray(at + 4, next));
    at = next;
  }
  return parts;
}

/** The magic bytes, the format's version, the parts, and a checksum of all that. */
export function pack(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = joinParts(parts, PREAMBLE_BYTES, 4);
  bytes.set(MAGIC);
  viewOf(bytes).setUint32(MAGIC.length, FORMAT_VERSION, true);
  viewOf(bytes).setInt32(bytes.length - 4, crc32.buf(bytes.subarray(0, -4)), true);
  return bytes;
}

export const versionOf = (bytes: Uint8Array): number => viewOf(bytes).getUint32(MAGIC.length, true);
export const checksumOf = (bytes: Uint8Array): number => viewOf(bytes).getUint32(bytes.length - 4, true);

/** Refuses bytes that do not start as a model does. */
export function checkMagic(bytes: Uint8Array): void {
  if (bytes.length === 0 || !MAGIC.subarray(0, bytes.length).every((byte, at) => bytes[at] === byte)) {
    throw new BagwiseError('bad-model', 'this is not a bagwise model. Give a file that `bagwise train` wrote.');
  }
}

/** Verifies a file's version and checksum, and returns its parts. */
export function unpack(bytes: Uint8Array): Uint8Array[] {
  checkMagic(bytes);
  check(bytes.length >= PREAMBLE_BYTES + 4, 'it is cut short');
  const version = versionOf(bytes);
  if (version > FORMAT_VERSION) {
    const problem = `the model is in format ${version}, which is newer than this bagwise's format ${FORMAT_VERSION}`;
    throw new BagwiseError('newer-model', `${problem}. Upgrade bagwise.`);
  }
  const isIntact = version > 0 && checksumOf(bytes) === crc32.buf(bytes.subarray(0, -4)) >>> 0;
  check(isIntact, 'its checksum does not match, so it was cut short or altered');
  return splitParts(bytes.subarray(PREAMBLE_BYTES, -4));
}

/** A section takes two of a file's parts: its name, then its own parts, joined. */
export function fromSections(sections: Sections): Uint8Array[] {
  return Object.entries(sections).flatMap(([name, parts]) =>
    parts === undefined ? [] : [new TextEncoder().encode(name), joinParts(parts)],
  );
}

export function toSections(parts: readonly Uint8Array[]): Sections {
  check(parts.length % 2 === 0, 'a section has no content');
  const entries: [string, Uint8Array[]][] = [];
  for (let at = 0; at < parts.length; at += 2)
    entries.push([new TextDecoder().decode(parts[at]), splitParts(parts[at + 1])]);
  return Object.fromEntries(entries);
}

export function encodeJson(value: object): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function decodeJson(part: Uint8Array | undefined): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(part));
  } catch {
    throw damaged('a header is not JSON');
  }
}
