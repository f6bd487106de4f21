import { characterClasses, MARK, SINGLE, SPACE, SYMBOL, WORD } from './characters.js';

/** A piece of a text, with its position. */
export interface Span {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** A space follows the text, and ends its last piece. */
function pointAt(text: string, at: number): number {
  return at < text.length ? (text.codePointAt(at) as number) : 0x20;
}

/**
 * The tokeniser's specification, over normalised text. A token is a run of letters, digits and marks; or one
 * pictograph, letter of an unspaced script or (if asked for) symbol, with the marks that follow it.
 */
export function* tokenise(text: string, keepsSymbols: boolean): Iterable<Span> {
  const classes = characterClasses();
  let open: 'run' | 'single' | undefined;
  let start = 0;
  for (let at = 0, point = 0; at <= text.length; at += point > 0xffff ? 2 : 1) {
    point = pointAt(text, at);
    const kind = classes[point];
    const continues = (kind === MARK && open !== undefined) || (kind === WORD && open === 'run');
    if (!continues) {
      if (open !== undefined) yield { text: text.slice(start, at), start, end: at };
      if (kind === WORD || kind === MARK) open = 'run';
      else open = kind === SINGLE || (kind === SYMBOL && keepsSymbols) ? 'single' : undefined;
      start = at;
    }
  }
}

/** The pieces between white space, over which character n-grams run. */
export function* chunksOf(text: string): Iterable<Span> {
  const classes = characterClasses();
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    // All white space is below U+FFFF, and half of a surrogate pair is none.
    if (classes[pointAt(text, at)] !== SPACE) continue;
    if (at > start) yield { text: text.slice(start, at), start, end: at };
    start = at + 1;
  }
}
