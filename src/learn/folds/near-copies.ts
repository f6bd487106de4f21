// Finds texts that are nearly the same, in linear time. Two texts are near copies if their sets of words and word pairs
// have a Jaccard similarity of 0.6 or more. MinHash with banding proposes pairs (Broder 1997), and each is then checked.
//
// Words are only hashed here, and never become terms: folds must be the same whatever a method's text settings are.

import { mix32 } from '../../base/hash.js';

const LEAST_SIMILARITY = 0.6;
/** A text is known by this many of its smallest hashes. For a sentence or two, that is all of them. */
const SKETCH = 48;
/** With three hashes in each of 16 bands, a pair at the least similarity meets in some band 98% of the time. */
const BANDS = 16;
const BAND_SIZE = 3;
/** Odd numbers, so that multiplying by one reorders the hashes. */
const MULTIPLIERS = Int32Array.from({ length: BANDS * BAND_SIZE }, (_, at) => mix32(at + 1) | 1);
/** From here up, scripts put no spaces between words, so each character counts as one. */
const FIRST_IDEOGRAPH = 0x2e80;
const [FIRST_CASELESS, FIRST_SYMBOL] = [0x590, 0x2000];

/** Each character's lower case, or 0 for one that is not part of a word. Only the alphabets that have cases are looked up. */
function letterTable(): Uint16Array {
  const letters = new Uint16Array(FIRST_IDEOGRAPH);
  for (let code = 0; code < FIRST_CASELESS; code++) {
    const character = String.fromCharCode(code);
    if (code >= 0xc0 || /[a-z\d]/i.test(character)) letters[code] = character.toLowerCase().charCodeAt(0);
  }
  for (let code = FIRST_CASELESS; code < FIRST_SYMBOL; code++) letters[code] = code;
  return letters;
}

let letterOf: Uint16Array | undefined;

/** Writes a rough hash of each of a text's words, and returns their number. */
function hashWords(text: string, letters: Uint16Array, hashes: Int32Array): number {
  let size = 0;
  let word = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= FIRST_IDEOGRAPH) {
      hashes[size++] = Math.imul(word, 0x01000193) + code;
      word = 0;
      continue;
    }
    // Where a word ends cannot be predicted, so there is no branch on it. The mask is all ones for a letter.
    const mask = (0 - letters[code]) >> 31;
    hashes[size] = word;
    size += ((word | (0 - word)) & ~mask) >>> 31;
    word = (Math.imul(word, 0x01000193) + letters[code]) & mask;
  }
  if (word !== 0) hashes[size++] = word;
  return size;
}

/** Mixes the hashes of the words, and adds those of the word pairs. Returns the number of both. */
function addPairs(hashes: Int32Array, words: number): number {
  for (let at = 0; at < words; at++) hashes[at] = mix32(hashes[at]);
  for (let at = 1; at < words; at++) hashes[words + at - 1] = mix32(Math.imul(hashes[at - 1], 31) + hashes[at]);
  return Math.max(0, 2 * words - 1);
}

/** The smallest distinct hashes, in order. */
function sketchOf(hashes: Int32Array, size: number): Int32Array {
  // Hashes are uniform, so a long text's smallest lie below this bound, and the others need no sorting.
  const bound = -(2 ** 31) + 2 ** 32 * Math.min(1, (1.5 * SKETCH) / size);
  let kept = 0;
  for (let at = 0; at < size; at++) {
    hashes[kept] = hashes[at];
    kept += Number(hashes[at] < bound);
  }
  const sorted = hashes.subarray(0, kept).sort();
  let distinct = 0;
  for (let at = 0; at < kept && distinct < SKETCH; at++)
    if (at === 0 || sorted[at] !== sorted[distinct - 1]) sorted[distinct++] = sorted[at];
  return sorted.subarray(0, distinct);
}

/** For numbers of 30 bits. `Math.min` would branch, and here a branch cannot be predicted. */
function lesser(a: number, b: number): number {
  const difference = (b - a) | 0;
  return (a + (difference & (difference >> 31))) | 0;
}

/** Writes one key for each band. Texts have the same key with a chance of their similarity cubed. */
function writeKeys(sketch: Int32Array, keys: Int32Array, first: number, stride: number): void {
  for (let band = 0; band < BANDS; band++) {
    const a = MULTIPLIERS[BAND_SIZE * band];
    const b = MULTIPLIERS[BAND_SIZE * band + 1];
    const c = MULTIPLIERS[BAND_SIZE * band + 2];
    let leastA = 2 ** 30;
    let leastB = leastA;
    let leastC = leastA;
    for (let at = 0; at < sketch.length; at++) {
      const hash = sketch[at];
      leastA = lesser(leastA, Math.imul(hash, a) >>> 2);
      leastB = lesser(leastB, Math.imul(hash, b) >>> 2);
      leastC = lesser(leastC, Math.imul(hash, c) >>> 2);
    }
    keys[first + band * stride] = mix32(mix32(mix32(leastA) + leastB) + leastC);
  }
}

/** The sketches of all texts, end to end: text t's runs from `starts[t]` to `starts[t + 1]`. */
class Sketches {
  readonly starts: Uint32Array;
  readonly hashes: Int32Array;
  /** Band after band, a key for each text. */
  readonly keys: Int32Array;

  constructor(texts: readonly string[]) {
    this.starts = new Uint32Array(texts.length + 1);
    this.hashes = new Int32Array(texts.reduce((room, text) => room + Math.min(SKETCH, 2 * text.length + 2), 0));
    this.keys = new Int32Array(BANDS * texts.length);
    let all = new Int32Array();
    letterOf ??= letterTable();
    for (const [at, text] of texts.entries()) {
      if (all.length < 2 * text.length) all = new Int32Array(4 * text.length);
      const sketch = sketchOf(all, addPairs(all, hashWords(text, letterOf, all)));
      this.hashes.set(sketch, this.starts[at]);
      this.starts[at + 1] = this.starts[at] + sketch.length;
      writeKeys(sketch, this.keys, at, texts.length);
    }
  }

  /** Jaccard's similarity, estimated on the smallest hashes of the union. */
  similarity(first: number, second: number): number {
    const { starts, hashes } = this;
    let a = starts[first];
    let b = starts[second];
    let shared = 0;
    let union = 0;
    for (; union < SKETCH && (a < starts[first + 1] || b < starts[second + 1]); union++) {
      const left = a < starts[first + 1] ? hashes[a] : Infinity;
      const right = b < starts[second + 1] ? hashes[b] : Infinity;
      if (left === right) shared++;
      if (left <= right) a++;
      if (right <= left) b++;
    }
    return union === 0 ? 0 : shared / union;
  }
}

/** Calls `link` with pairs of near copies: not every pair, but enough to chain them. It may be given a pair again. */
export function findNearCopies(texts: readonly string[], link: (first: number, second: number) => void): void {
  const sketches = new Sketches(texts);
  const latest = new Int32Array(2 ** Math.ceil(Math.log2(8 * texts.length + 1)));
  for (let band = 0; band < BANDS; band++) {
    const keys = sketches.keys.subarray(band * texts.length, (band + 1) * texts.length);
    latest.fill(-1);
    for (let text = 0; text < keys.length; text++) {
      // A text is checked against the latest one with its key, and no others, so that a common key costs no more.
      const slot = keys[text] & (latest.length - 1);
      const other = latest[slot];
      latest[slot] = text;
      if (other >= 0 && keys[other] === keys[text] && sketches.similarity(other, text) >= LEAST_SIMILARITY)
        link(other, text);
    }
  }
}
