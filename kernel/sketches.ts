// A text's MinHash sketch and its keys. src/learn/folds/sketches.ts is the specification, and says what the numbers mean.
import { setU32, u32At } from './memory';
import { codePointAt, widthAt } from './tokens';

export { allocate } from './memory';

const SKETCH: u32 = 48;
const BANDS: u32 = 16;
const BAND_SIZE: u32 = 3;
const FIRST_IDEOGRAPH: u32 = 0x2e80;
const PRIME: u32 = 0x01000193;
/** For each hash function, the least value that it gives the sketch. */
const LEASTS = memory.data(4 * BANDS * BAND_SIZE, 16);

let letters: usize = 0;
let multipliers: usize = 0;

export function setTables(letterTable: usize, multiplierTable: usize): void {
  letters = letterTable;
  multipliers = multiplierTable;
}

function mix(value: u32): u32 {
  const once = (value ^ (value >> 16)) * 0x85ebca6b;
  const twice = (once ^ (once >> 13)) * 0xc2b2ae35;
  return twice ^ (twice >> 16);
}

function hashWords(start: usize, end: usize, hashes: usize): u32 {
  const table = letters;
  let size: u32 = 0;
  let word: u32 = 0;
  for (let at = start; at < end; at++) {
    let point = <u32>load<u8>(at);
    if (point >= 0x80) {
      const width = inline.always(widthAt(at));
      point = inline.always(codePointAt(at, width));
      at += width - 1;
      if (point > 0xffff) {
        setU32(hashes, size++, word * PRIME + 0xd7c0 + (point >> 10));
        word = 0;
        point = 0xdc00 + (point & 0x3ff);
      }
      if (point >= FIRST_IDEOGRAPH) {
        setU32(hashes, size++, word * PRIME + point);
        word = 0;
        continue;
      }
    }
    // Where a word ends cannot be predicted, so there is no branch on it. The mask is all ones for a letter.
    const letter = <u32>load<u16>(table + 2 * point);
    const mask = <u32>(-(<i32>letter) >> 31);
    setU32(hashes, size, word);
    size += <u32>((word & ~mask) !== 0);
    word = (word * PRIME + letter) & mask;
  }
  setU32(hashes, size, word);
  return size + <u32>(word !== 0);
}

/** Puts a hash in its place in a sketch of `size` hashes, and returns the new size. The sketch has room for one too many. */
function insert(sketch: usize, size: u32, hash: i32): u32 {
  const hashes = i32x4.splat(hash);
  let place: u32 = 0;
  for (let at: u32 = 0; at < size; at += 4)
    place += popcnt(i32x4.bitmask(i32x4.lt_s(v128.load(sketch + 4 * at), hashes)));
  if (place < size && <i32>u32At(sketch, place) === hash) return size;
  for (let at = size; at > place; at--) setU32(sketch, at, u32At(sketch, at - 1));
  setU32(sketch, place, hash);
  return min(size + 1, SKETCH);
}

function writeKeys(sketch: usize, size: u32, keys: usize): void {
  for (let at: u32 = 0; at < 4 * BANDS * BAND_SIZE; at += 16) {
    const four = v128.load(multipliers + at);
    let least = i32x4.splat(1 << 30);
    for (let hash: u32 = 0; hash < size; hash++)
      least = i32x4.min_u(least, i32x4.shr_u(i32x4.mul(v128.load32_splat(sketch + 4 * hash), four), 2));
    v128.store(LEASTS + at, least);
  }
  for (let band: u32 = 0; band < BANDS; band++) {
    let key: u32 = 0;
    for (let at: u32 = 0; at < BAND_SIZE; at++) key = mix(key + u32At(LEASTS, BAND_SIZE * band + at));
    setU32(keys, band, key);
  }
}

/** Returns the size of the sketch. `hashes` is room for two numbers for each UTF-16 unit of the text, and one more. */
export function sketchText(text: usize, bytes: u32, hashes: usize, sketch: usize, keys: usize): u32 {
  const words = hashWords(text, text + bytes, hashes);
  for (let at: u32 = 0; at < words; at++) setU32(hashes, at, inline.always(mix(u32At(hashes, at))));
  for (let at: u32 = 1; at < words; at++)
    setU32(hashes, words + at - 1, inline.always(mix(31 * u32At(hashes, at - 1) + u32At(hashes, at))));

  const count: u32 = words === 0 ? 0 : 2 * words - 1;
  const bound = <i64>ceil(-2147483648.0 + 4294967296.0 * min(1.0, (1.5 * SKETCH) / count));
  let kept: u32 = 0;
  for (let at: u32 = 0; at < count; at++) {
    const hash = <i32>u32At(hashes, at);
    setU32(hashes, kept, hash);
    kept += <u32>(<i64>hash < bound);
  }
  let size: u32 = 0;
  for (let at: u32 = 0; at < SKETCH; at++) setU32(sketch, at, i32.MAX_VALUE);
  for (let at: u32 = 0; at < kept; at++) size = insert(sketch, size, u32At(hashes, at));
  writeKeys(sketch, size, keys);
  return size;
}
