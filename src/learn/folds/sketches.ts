// A text's MinHash sketch, from the hashes of its words and word pairs, and the keys by which like sketches meet.
//
// Words are only hashed here, and never become terms: folds must be the same whatever a method's text settings are.

import { mix32 } from '../../base/hash.js';
import { optionalKernel } from '../../base/kernels/compile.js';
import { type Allocator, KernelMemory } from '../../base/kernels/memory.js';
import { KERNEL_HEX } from './kernel.generated.js';

/** A text is known by this many of its smallest hashes. For a sentence or two, that is all of them. */
export const SKETCH = 48;
/** With three hashes in each of 16 bands, a pair at the least similarity meets in some band 98% of the time. */
export const BANDS = 16;
const BAND_SIZE = 3;
/** Odd numbers, so that multiplying by one reorders the hashes. */
const MULTIPLIERS = Int32Array.from({ length: BANDS * BAND_SIZE }, (_, at) => mix32(at + 1) | 1);
/** From here up, scripts put no spaces between words, so each character counts as one. */
const FIRST_IDEOGRAPH = 0x2e80;
const [FIRST_CASELESS, FIRST_SYMBOL] = [0x590, 0x2000];

let letters: Uint16Array | undefined;

/** Each character's lower case, or 0 for one that is not part of a word. Only the alphabets that have cases are looked up. */
function letterTable(): Uint16Array {
  if (letters !== undefined) return letters;
  letters = new Uint16Array(FIRST_IDEOGRAPH);
  for (let code = 0; code < FIRST_CASELESS; code++) {
    const character = String.fromCharCode(code);
    if (code >= 0xc0 || /[a-z\d]/i.test(character)) letters[code] = character.toLowerCase().charCodeAt(0);
  }
  for (let code = FIRST_CASELESS; code < FIRST_SYMBOL; code++) letters[code] = code;
  return letters;
}

/** Writes a rough hash of each of a text's words, and returns their number. */
function hashWords(text: string, hashes: Int32Array): number {
  const table = letterTable();
  let size = 0;
  let word = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const letter = code < FIRST_IDEOGRAPH ? table[code] : code;
    if (letter !== 0) word = (Math.imul(word, 0x01000193) + letter) | 0;
    if (letter !== 0 && code < FIRST_IDEOGRAPH) continue;
    if (letter !== 0 || word !== 0) hashes[size++] = word;
    word = 0;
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

/** Writes one key for each band. Texts have the same key with a chance of their similarity cubed. */
function writeKeys(sketch: Int32Array, keys: Int32Array): void {
  keys.fill(0);
  for (const [at, multiplier] of MULTIPLIERS.entries()) {
    const least = sketch.reduce((lowest, hash) => Math.min(lowest, Math.imul(hash, multiplier) >>> 2), 2 ** 30);
    const band = Math.floor(at / BAND_SIZE);
    keys[band] = mix32(keys[band] + least);
  }
}

/** Gives a text's sketch, and a key for each band. The next call reuses their memory. */
type Sketcher = (text: string) => { readonly sketch: Int32Array; readonly keys: Int32Array };

/** The specification, for texts of up to `longest` characters. */
export function plainSketcher(longest: number): Sketcher {
  const hashes = new Int32Array(2 * longest);
  const keys = new Int32Array(BANDS);
  return (text) => {
    const sketch = sketchOf(hashes, addPairs(hashes, hashWords(text.toWellFormed(), hashes)));
    writeKeys(sketch, keys);
    return { sketch, keys };
  };
}

/** What kernel/sketches.ts exports. */
interface Kernel extends Allocator {
  setTables(letters: number, multipliers: number): void;
  sketchText(text: number, bytes: number, hashes: number, sketch: number, keys: number): number;
}

const sketchKernel = optionalKernel(KERNEL_HEX);

/** The same in the kernel, where that runs. */
export function createSketcher(longest: number): Sketcher {
  const module = sketchKernel();
  if (module === null) return plainSketcher(longest);
  const kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;
  const memory = new KernelMemory(kernel);
  kernel.setTables(memory.put(letterTable()), memory.put(MULTIPLIERS));
  const sizes = [3 * longest, 4 * (2 * longest + 1), 4 * (SKETCH + 1), 4 * BANDS];
  const [textAt, hashesAt, sketchAt, keysAt] = sizes.map((bytes) => memory.allocate(bytes));
  const bytes = memory.view(Uint8Array, textAt, 3 * longest);
  const [sketch, keys] = [memory.view(Int32Array, sketchAt, SKETCH), memory.view(Int32Array, keysAt, BANDS)];
  const encoder = new TextEncoder();
  return (text) => {
    const size = kernel.sketchText(textAt, encoder.encodeInto(text, bytes).written, hashesAt, sketchAt, keysAt);
    return { sketch: sketch.subarray(0, size), keys };
  };
}
