// A prepared file holds all that an encoder needs. After the magic bytes come three parts, each behind its length:
// the name, the settings (both JSON) and `tokenizer.json`. The tensors follow. The name holds the SHA-256 of
// everything after it, so an encoder has one digest whether it came from a hub or from a folder.

import { BagwiseError } from '../base/errors.js';
import { type Architecture, flawOf, layoutOf } from './architecture.js';
import { type EncoderName, type EncoderOrigin, isEncoderName } from './name.js';
import type { TextSettings } from './tokeniser.js';

/** Plain data, which can go to another thread. */
export interface PreparedEncoder {
  readonly name: EncoderName;
  readonly architecture: Architecture;
  readonly text: TextSettings;
  readonly tokenizer: Uint8Array;
  readonly tensors: Uint8Array;
  /** The whole file, of which the other bytes are views. */
  readonly bytes: Uint8Array;
}

export const SIGNATURE = '\x89bagwise encode';
/** The signature, then the format's version. */
const MAGIC = Uint8Array.from(`${SIGNATURE}\x01`, (character) => character.charCodeAt(0));

/** Each part is padded, so that the tensors' floats are aligned. */
const spaceFor = (length: number): number => Math.ceil((4 + length) / 16) * 16;
const toJson = (value: object): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

async function sha256(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function writePrepared(
  {
    origin,
    architecture,
    text,
    tokenizer,
  }: Pick<PreparedEncoder, 'architecture' | 'text' | 'tokenizer'> & {
    origin?: EncoderOrigin;
  },
  fill: (tensors: Uint8Array) => Promise<void>,
): Promise<Uint8Array> {
  const nameWith = (digest: string): Uint8Array => toJson({ ...origin, digest });
  const settings = toJson({ architecture, text });
  const settingsAt = MAGIC.length + spaceFor(nameWith('0'.repeat(64)).length);
  const tokenizerAt = settingsAt + spaceFor(settings.length);
  const tensorsAt = tokenizerAt + spaceFor(tokenizer.length);
  const bytes = new Uint8Array(tensorsAt + layoutOf(architecture).end);
  function put(part: Uint8Array, at: number): void {
    new DataView(bytes.buffer).setUint32(at, part.length, true);
    bytes.set(part, at + 4);
  }
  bytes.set(MAGIC);
  put(settings, settingsAt);
  put(tokenizer, tokenizerAt);
  await fill(bytes.subarray(tensorsAt));
  put(nameWith(await sha256(bytes.subarray(settingsAt))), MAGIC.length);
  return bytes;
}

/** Refuses bytes that do not start as a prepared file does. */
export function checkMagic(bytes: Uint8Array): void {
  if (!MAGIC.subarray(0, -1).every((byte, at) => bytes[at] === byte)) {
    const remedy = 'Give a file that `bagwise encoder NAME -o FILE` wrote.';
    throw new BagwiseError('bad-model', `this is not a prepared encoder. ${remedy}`);
  }
  if (bytes[MAGIC.length - 1] > MAGIC[MAGIC.length - 1]) {
    throw new BagwiseError('newer-model', 'a newer bagwise prepared this encoder. Upgrade bagwise.');
  }
}

function check(isSound: boolean): asserts isSound {
  if (isSound) return;
  const remedy = 'Copy it again, or write it again with `bagwise encoder`.';
  throw new BagwiseError('bad-model', `the encoder's file was cut short or altered. ${remedy}`);
}

function parseJson<T>(part: Uint8Array): Partial<T> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(part)));
  } catch {
    return {};
  }
}

/** Checks a prepared file, and copies it into memory that threads can share, where the runtime has that. */
export async function readPrepared(given: Uint8Array): Promise<PreparedEncoder> {
  checkMagic(given);
  const bytes = new Uint8Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(given.length));
  bytes.set(given);
  let at = MAGIC.length;
  function nextPart(): Uint8Array {
    check(at + 4 <= bytes.length);
    const start = at + 4;
    const length = new DataView(bytes.buffer).getUint32(at, true);
    at += spaceFor(length);
    check(at <= bytes.length);
    return bytes.subarray(start, start + length);
  }
  // A browser's `TextDecoder` refuses shared memory, hence the copies.
  const name = parseJson<EncoderName>(nextPart().slice());
  check(isEncoderName(name) && name.digest === (await sha256(given.subarray(at))));
  const { architecture, text } = parseJson<PreparedEncoder>(nextPart().slice());
  check(!!architecture && flawOf(architecture) === undefined && typeof text?.prefix === 'string');
  const tokenizer = nextPart();
  check(bytes.length === at + layoutOf(architecture).end);
  return { name, architecture, text, tokenizer, tensors: bytes.subarray(at), bytes };
}
