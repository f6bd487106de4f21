/** A piece of a word, and the logarithm of its probability. */
export type ScoredPiece = readonly [piece: string, score: number];

/** SentencePiece scores an unknown character this far below its least likely piece. */
const UNKNOWN_PENALTY = 10;

/**
 * Cuts words into their most likely pieces, by Viterbi's algorithm (Kudo 2018). The tokeniser library does this too,
 * but first builds a trie, which for a multilingual vocabulary takes seconds and 160 MB on each thread.
 */
export class UnigramModel {
  readonly ids = new Map<string, number>();
  readonly #scores: Float64Array;
  readonly #unknown: string;
  readonly #unknownScore: number;
  readonly #longest: number;

  constructor(vocabulary: readonly ScoredPiece[], unknownId: number) {
    this.#scores = Float64Array.from(vocabulary, ([, score]) => score);
    for (let id = 0; id < vocabulary.length; id++) this.ids.set(vocabulary[id][0], id);
    this.#unknown = vocabulary[unknownId][0];
    this.#unknownScore = this.#scores.reduce((least, score) => Math.min(least, score), 0) - UNKNOWN_PENALTY;
    this.#longest = vocabulary.reduce((longest, [piece]) => Math.max(longest, piece.length), 0);
  }

  cut(word: string): string[] {
    // The score of the best way to cut the word up to each position, and where its last piece starts.
    const best = new Float64Array(word.length + 1).fill(Number.NEGATIVE_INFINITY, 1);
    const starts = new Uint32Array(word.length + 1);
    for (let start = 0, next = 0; start < word.length; start = next) {
      next = start + ((word.codePointAt(start) as number) > 0xffff ? 2 : 1);
      for (let end = next; end <= Math.min(word.length, start + this.#longest); end++) {
        const id = this.ids.get(word.slice(start, end));
        if (id === undefined && end > next) continue;
        const score = best[start] + (id === undefined ? this.#unknownScore : this.#scores[id]);
        if (score > best[end]) {
          best[end] = score;
          starts[end] = start;
        }
      }
    }
    const pieces: string[] = [];
    for (let end = word.length; end > 0; end = starts[end]) {
      const piece = word.slice(starts[end], end);
      if (this.ids.has(piece)) pieces.push(piece);
      else if (pieces.at(-1) !== this.#unknown) pieces.push(this.#unknown);
    }
    return pieces.reverse();
  }
}
