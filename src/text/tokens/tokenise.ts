import { characterClasses, MARK, SINGLE, SPACE, SYMBOL, WORD } from './characters.js';

/** A piece of a text, with its position. */
export interface Span {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/**
 * The tokeniser's specification, over normalised text. A token is a run of letters, digits and marks; or one
 * pictograph, letter of an unspaced script or (if asked for) symbol, with the marks that follow it.
 */
export function* tokenise(text: string, keepsSymbols: boolean): Iterable<Span> {
  const classes = characterClasses();
  let open: 'run' | 'single' | undefined;
  let start = 0;
  let at = 0;
  for (const character of `${text} `) {
    const kind = classes[character.codePointAt(0) as number];
    const continues = (kind === MARK && open !== undefined) || (kind === WORD && open === 'run');
    if (!continues) {
      if (open !== undefined) yield { text: text.slice(start, at), start, end: at };
      if (kind === WORD || kind === MARK) open = 'run';
      else open = kind === SINGLE || (kind === SYMBOL && keepsSymbols) ? 'single' : undefined;
      start = at;
    }
    at += character.length;
  }
}

/** The pieces between white space, over which character n-grams run. */
export function* chunksOf(text: string): Iterable<Span> {
  const classes = characterClasses();
  let start = 0;
  let at = 0;
  for (const character of `${text} `) {
    if (classes[character.codePointAt(0) as number] === SPACE) {
      if (at > start) yield { text: text.slice(start, at), start, end: at };
      start = at + character.length;
    }
    at += character.length;
  }
}
