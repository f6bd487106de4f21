import type { Span } from '../../text/tokens/tokenise.js';

/** A text with what each of its words contributes. */
export interface MarkedText {
  /** As the model sees it, normalised and with any placeholders, but with its letter case. */
  readonly text: string;
  /** In order, and not overlapping. */
  readonly words: Iterable<Span & { readonly contribution: number }>;
}

/** A stretch of a text and how to colour it: from -1 to 1, relative to the weightiest word, or 0 for no colour. */
export interface Piece {
  readonly text: string;
  readonly strength: number;
}

/** Nearly every word contributes something, and colouring them all would hide those that matter. */
const FAINTEST = 0.15;

/** All of the text, in order. */
export function piecesOf({ text, words }: MarkedText): Piece[] {
  let weightiest = 0;
  for (const { contribution } of words) weightiest = Math.max(weightiest, Math.abs(contribution));
  const pieces: Piece[] = [];
  let done = 0;
  for (const { start, end, contribution } of words) {
    if (Math.abs(contribution) <= FAINTEST * weightiest) continue;
    pieces.push(
      { text: text.slice(done, start), strength: 0 },
      { text: text.slice(start, end), strength: contribution / weightiest },
    );
    done = end;
  }
  pieces.push({ text: text.slice(done), strength: 0 });
  return pieces.filter((piece) => piece.text !== '');
}
