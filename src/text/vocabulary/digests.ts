// A term that only one training row has may be a password or a name, so a model stores a digest in its place. The
// digest is a term like any other: its kind's prefix, a mark, and 32 bits of hash as five characters.
// kernel/digests.ts makes the same ones.
import type { TextSettings } from '../options.js';
import { CHARACTERS, FIELD } from '../terms.js';
import { lowerBound, type TermList } from './term-list.js';

const MARK = 4;
const [FIRST_DIGIT, BASE, DIGITS] = [33, 85, 5];

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/**
 * HalfSipHash-1-3 (Aumasson and Bernstein) under the key 0, 1, … 7. Its state is four times as wide as its result, so
 * unlike FNV or MurmurHash it cannot be run backwards.
 */
export function halfSipHash(bytes: Uint8Array, start: number, end: number): number {
  let [a, b] = [0x03020100, 0x07060504];
  let [c, d] = [a ^ 0x6c796765, b ^ 0x74656462];
  // After the last word, which carries the length, come three rounds without one.
  const last = end - ((end - start) & 3);
  for (let at = start; at <= last + 12; at += 4) {
    let word = at === last ? (end - start) << 24 : 0;
    for (let byte = 0; byte < 4 && at + byte < end; byte++) word |= bytes[at + byte] << (8 * byte);
    if (at === last + 4) c ^= 0xff;
    d ^= word;
    a = (a + b) | 0;
    b = rotate(b, 5) ^ a;
    c = (c + d) | 0;
    d = rotate(d, 8) ^ c;
    a = (rotate(a, 16) + d) | 0;
    d = rotate(d, 7) ^ a;
    c = (c + b) | 0;
    b = rotate(b, 13) ^ c;
    c = rotate(c, 16);
    a ^= word;
  }
  return (b ^ d) >>> 0;
}

/** Writes the digest of the term from `start` to `end` into `target`, and returns where it ends there. */
export function writeDigest(bytes: Uint8Array, start: number, end: number, target: Uint8Array, from: number): number {
  let at = from;
  if (bytes[start] < MARK) target[at++] = bytes[start];
  target[at++] = MARK;
  for (let digit = 0, rest = halfSipHash(bytes, start, end); digit < DIGITS; digit++, rest = Math.floor(rest / BASE))
    target[at++] = FIRST_DIGIT + (rest % BASE);
  return at;
}

export const MOST_DIGEST_BYTES: number = 2 + DIGITS;

export function digestOf(term: string): string {
  const bytes = new TextEncoder().encode(term);
  const digest = new Uint8Array(MOST_DIGEST_BYTES);
  return String.fromCharCode(...digest.subarray(0, writeDigest(bytes, 0, bytes.length, digest, 0)));
}

export function isDigest({ bytes, starts }: TermList, id: number): boolean {
  return bytes[starts[id] + (bytes[starts[id]] < MARK ? 1 : 0)] === MARK;
}

/** The kinds of term that a sorted list has digests of, a bit each: words, character n-grams, the tokens of fields. */
export function digestedKinds(terms: TermList, { mask }: TextSettings): number {
  const has = (prefix: string): number => +(lowerBound(terms, `${prefix}\x04`) < lowerBound(terms, `${prefix}\x05`));
  return mask ? has('') | (has(CHARACTERS) << 1) | (has(FIELD) << 2) : 0;
}
