// The digest under which a model stores a term of a single row. src/text/vocabulary/digests.ts is the specification.

const MARK: u32 = 4;
export const DIGEST = memory.data(32, 16);

/** A bit for each kind of term that the vocabulary has digests of: bit 0 for words, and otherwise the kind's prefix. */
let kinds: u32 = 0;

export function expectDigests(digestedKinds: u32): void {
  kinds = digestedKinds;
}

function halfSipHash(start: usize, length: u32): u32 {
  let a: u32 = 0x03020100;
  let b: u32 = 0x07060504;
  let c = a ^ 0x6c796765;
  let d = b ^ 0x74656462;
  const last = length & ~3;
  for (let at: u32 = 0; at <= last + 8; at += 4) {
    let word = at <= last ? load<u32>(start + at) : 0;
    if (at === last) word = (word & ((1 << (8 * (length & 3))) - 1)) | (length << 24);
    if (at === last + 4) c ^= 0xff;
    d ^= word;
    for (let round = 0; round < 2; round++) {
      a += b;
      b = rotl<u32>(b, 5) ^ a;
      c += d;
      d = rotl<u32>(d, 8) ^ c;
      a = rotl<u32>(a, 16) + d;
      d = rotl<u32>(d, 7) ^ a;
      c += b;
      b = rotl<u32>(b, 13) ^ c;
      c = rotl<u32>(c, 16);
    }
    a ^= word;
  }
  return b ^ d;
}

/** Writes a term's digest to `DIGEST` and returns its length, or 0 where the vocabulary has no digests of its kind. */
export function digest(start: usize, length: u32): u32 {
  const first = <u32>load<u8>(start);
  const kind = first < MARK ? first : 0;
  if (((kinds >> kind) & 1) === 0) return 0;
  const mark = DIGEST + <u32>(kind !== 0);
  store<u8>(DIGEST, kind);
  store<u8>(mark, MARK);
  let rest = halfSipHash(start, length);
  for (let digit: u32 = 1; digit <= 5; digit++) {
    store<u8>(mark + digit, 33 + (rest % 85));
    rest /= 85;
  }
  return <u32>(mark - DIGEST) + 6;
}
