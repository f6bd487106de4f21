// Cuts a text into an encoder's tokens. `@huggingface/tokenizers` neither truncates nor says where a token came from,
// so it is given one word at a time: the tokenisers of these encoders never join text across white space.
import { Tokenizer } from '@huggingface/tokenizers';
import type { Architecture } from './architecture.js';
import { type ScoredPiece, UnigramModel } from './unigram.js';

export interface TextSettings {
  /** Goes before every text. */
  readonly prefix: string;
  /** Whether a text is put in lower case before the tokeniser's own normalising. */
  readonly lowerCase: boolean;
}

/** The part of the library's class that is used here. Its own declarations do not resolve under Node's rules. */
interface Library {
  model: (words: string[]) => string[];
  tokenize(text: string, options?: { add_special_tokens: boolean }): string[];
  token_to_id(piece: string): number | undefined;
}

export type TokenPlace = [start: number, end: number];

const WORD = /[^ \t\n\r]+/g;
/** A run without white space is cut off after this many characters for each token that there is room for. */
const CHARACTERS_PER_TOKEN = 16;
/** Chinese characters beyond the first plane, each of which BERT takes as a word. */
const RARE_CHINESE = /[\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;
const MOST_CACHED_WORDS = 50_000;
const LONGEST_CACHED_WORD = 32;

export class Tokeniser {
  readonly #library: Library;
  readonly #unigram: UnigramModel | undefined;
  readonly #lowerCase: boolean;
  readonly #normaliser: { lowercase?: boolean; handle_chinese_chars?: boolean } | null;
  readonly #architecture: Architecture;
  /** The tokens before and after every text. */
  readonly #opening: number[];
  readonly #closing: number;
  readonly #cache = new Map<string, string[]>();

  constructor(tokenizerJson: Uint8Array, { prefix, lowerCase }: TextSettings, architecture: Architecture) {
    const json = JSON.parse(new TextDecoder().decode(tokenizerJson.slice()));
    const { type, vocab, unk_id: unknownId } = json.model as { type: string; vocab: ScoredPiece[]; unk_id: number };
    const unigram = type === 'Unigram' ? new UnigramModel(vocab, unknownId) : undefined;
    if (unigram !== undefined) json.model.vocab = vocab.slice(0, unknownId + 1);
    this.#library = new Tokenizer(json, {});
    if (unigram !== undefined) this.#library.model = (words) => words.flatMap((word) => unigram.cut(word));
    this.#unigram = unigram;
    this.#lowerCase = lowerCase;
    this.#normaliser = json.normalizer;
    this.#architecture = architecture;
    const frame = this.#library.tokenize(prefix.trim(), { add_special_tokens: true }).map((piece) => this.#idOf(piece));
    if (frame.length < 2 || frame.length >= architecture.maxTokens) throw new Error('it does not frame a text');
    this.#opening = frame.slice(0, -1);
    this.#closing = frame[frame.length - 1];
  }

  #idOf(piece: string): number {
    const id = this.#unigram?.ids.get(piece) ?? this.#library.token_to_id(piece) ?? 0;
    // A tokeniser may have been given tokens that its network never got a row for.
    return id < this.#architecture.vocabulary ? id : 0;
  }

  /** Makes up for two ways in which the library's BERT normaliser differs from the one that encoders were trained with. */
  #adjusted(word: string): string {
    let adjusted = this.#lowerCase ? word.toLowerCase() : word;
    if (this.#normaliser?.lowercase) adjusted = adjusted.replaceAll('Σ', 'σ');
    return this.#normaliser?.handle_chinese_chars ? adjusted.replace(RARE_CHINESE, ' $& ') : adjusted;
  }

  #piecesOf(word: string): string[] {
    let pieces = this.#cache.get(word);
    if (pieces !== undefined) return pieces;
    pieces = this.#library.tokenize(this.#adjusted(word));
    if (this.#cache.size === MOST_CACHED_WORDS) this.#cache.clear();
    // A copy, since a slice of a text would keep all of that text alive.
    if (word.length <= LONGEST_CACHED_WORD) this.#cache.set([...word].join(''), pieces);
    return pieces;
  }

  /** Each word that there is room for, with where it starts and its pieces. */
  *#wordsOf(text: string): Generator<{ word: string; start: number; pieces: string[] }> {
    const { maxTokens } = this.#architecture;
    let room = maxTokens - this.#opening.length - 1;
    for (const { 0: run, index: start } of text.matchAll(WORD)) {
      const word = run.slice(0, CHARACTERS_PER_TOKEN * maxTokens);
      const pieces = this.#piecesOf(word).slice(0, room);
      yield { word, start, pieces };
      room -= pieces.length;
      if (room === 0) return;
    }
  }

  /** The ids of a text's tokens, special ones included, up to the encoder's limit. */
  cut(text: string): number[] {
    const ids = [...this.#opening];
    for (const { pieces } of this.#wordsOf(text)) for (const piece of pieces) ids.push(this.#idOf(piece));
    ids.push(this.#closing);
    return ids;
  }

  /** The place of each token of `cut`. A piece that normalising has changed gets the rest of its word. */
  locate(text: string): (TokenPlace | undefined)[] {
    const places: (TokenPlace | undefined)[] = this.#opening.map(() => undefined);
    for (const { word, start, pieces } of this.#wordsOf(text)) {
      const lower = word.toLowerCase();
      let from = 0;
      for (const piece of pieces) {
        const letters = piece.replace(/^(##|▁)/, '').toLowerCase();
        const at = letters === '' || lower.length !== word.length ? -1 : lower.indexOf(letters, from);
        places.push(
          at < 0
            ? [start + Math.min(from, word.length - 1), start + word.length]
            : [start + at, start + at + letters.length],
        );
        if (at >= 0) from = at + letters.length;
      }
    }
    return [...places, undefined];
  }
}
