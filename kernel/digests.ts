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
  for (let at: u32 = 0; at <= last + 12; at += 4) {
    const loaded = load<u32>(start + at);
    const tail = (loaded & ((1 << (8 * (length & 3))) - 1)) | (length << 24);
    // The length of a term cannot be predicted, so there is no branch on it but the loop's.
    const word = select<u32>(loaded, select<u32>(tail, 0, at === last), at < last);
    c ^= select<u32>(0xff, 0, at === last + 4);
    d ^= word;
    a += b;
    b = rotl<u32>(b, 5) ^ a;
    c += d;
    d = rotl<u32>(d, 8) ^ c;
    a = rotl<u32>(a, 16) + d;
    d = rotl<u32>(d, 7) ^ a;
    c += b;
    b = rotl<u32>(b, 13) ^ c;
    c = rotl<u32>(c, 16);
    a ^= word;
  }
  return b ^ d;
}

/** Writes a term's digest to `DIGEST` and returns its length, or 0 where the vocabulary has no digests of its kind. */
export function digest(start: usize, length: u32): u32 {
  const first = <u32>load<u8>(start);
  const kind = first < MARK ? first : 0;
  if (((kinds >> kind) & 1) === 0) return 0;
  const hash = inline.always(halfSipHash(start, length));
  const digits =
    <u64>(hash % 85) |
    ((<u64>((hash / 85) % 85)) << 8) |
    ((<u64>((hash / 7225) % 85)) << 16) |
    ((<u64>((hash / 614125) % 85)) << 24) |
    ((<u64>(hash / 52200625)) << 32);
  const marked = ((digits + 0x2121212121) << 8) | MARK;
  // One store of a whole vector, because the look-up loads one, and would wait for narrower stores to reach the cache.
  v128.store(DIGEST, i64x2(kind === 0 ? marked : (marked << 8) | kind, 0));
  return kind === 0 ? 6 : 7;
}
