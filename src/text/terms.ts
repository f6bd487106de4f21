import { type Document, fieldOf } from '../base/documents.js';
import type { Analyser } from './analyser.js';
import type { Range } from './options.js';
import { normalise } from './tokens/normalise.js';
import { chunksOf, type Span } from './tokens/tokenise.js';

/** A term's first character tells its kind. Words and their n-grams have no prefix, and no token holds one. */
export const CHARACTERS = '\x01';
export const FIELD = '\x02';
export const RULE = '\x03';

/** Receives one occurrence of a term, with the stretch of the normalised text that it comes from, if any. */
export type TermVisitor = (term: string, start?: number, end?: number) => void;

/** Runs of tokens, joined by one space. */
export function visitWords(tokens: Iterable<Span>, [shortest, longest]: Range, visit: TermVisitor): void {
  const recent: Span[] = [];
  for (const token of tokens) {
    recent.unshift(token);
    recent.length = Math.min(recent.length, longest);
    let term = '';
    recent.forEach(({ text, start }, back) => {
      term = back === 0 ? text : `${text} ${term}`;
      if (back + 1 >= shortest) visit(term, start, token.end);
    });
  }
}

/** Runs of characters inside each chunk, padded with a space on both sides. A space alone is no n-gram. */
function visitCharacters(text: string, [shortest, longest]: Range, visit: TermVisitor): void {
  for (const chunk of chunksOf(text)) {
    const characters = [' ', ...chunk.text, ' '];
    let start = chunk.start - 1;
    characters.forEach((character, first) => {
      for (let count = shortest; count <= longest && first + count <= characters.length; count++) {
        const gram = characters.slice(first, first + count).join('');
        if (gram !== ' ')
          visit(CHARACTERS + gram, Math.max(start, chunk.start), Math.min(start + gram.length, chunk.end));
      }
      start += character.length;
    });
  }
}

/** The tokens of the chosen fields, and the rules that hold. */
export function visitExtras(analyser: Analyser, document: Document, visit: TermVisitor): void {
  for (const name of analyser.settings.fields ?? []) {
    const value = analyser.fold(fieldOf(document, name) ?? '');
    for (const token of analyser.tokens(value)) visit(`${FIELD}${name}:${token.text}`);
  }
  let text: string | undefined;
  for (const { name, field, holds } of analyser.rules) {
    text ??= normalise(document.text);
    if (holds(field === undefined ? text : normalise(fieldOf(document, field) ?? ''))) visit(RULE + name);
  }
}

/** The specification of a document's terms. The kernel gives the same ones without making a string for each. */
export function visitTerms(analyser: Analyser, document: Document, visit: TermVisitor): void {
  const { ngrams, chars } = analyser.settings;
  const text = analyser.fold(document.text);
  if (ngrams[1] > 0) visitWords(analyser.tokens(text), ngrams, visit);
  if (chars[1] > 0) visitCharacters(text, chars, visit);
  visitExtras(analyser, document, visit);
}

/** A term as people see it: `word`, `two words`, `[ cha]`, `from:example`, `rule:money`. */
export function displayTerm(term: string): string {
  if (term.startsWith(CHARACTERS)) return `[${term.slice(1)}]`;
  if (term.startsWith(RULE)) return `rule:${term.slice(1)}`;
  return term.startsWith(FIELD) ? term.slice(1) : term;
}
