// Finds texts that are nearly the same, in linear time. Two texts are near copies if their sets of words and word pairs
// have a Jaccard similarity of 0.6 or more. MinHash with banding proposes pairs (Broder 1997), and each is then checked.

import { BANDS, createSketcher, SKETCH } from './sketches.js';

const LEAST_SIMILARITY = 0.6;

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
    const sketchText = createSketcher(texts.reduce((longest, text) => Math.max(longest, text.length), 0));
    for (let at = 0; at < texts.length; at++) {
      const { sketch, keys } = sketchText(texts[at]);
      this.hashes.set(sketch, this.starts[at]);
      this.starts[at + 1] = this.starts[at] + sketch.length;
      for (let band = 0; band < BANDS; band++) this.keys[band * texts.length + at] = keys[band];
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
