import { type Document, fieldOf } from '../base/documents.js';
import type { Analyser } from './analyser.js';
import type { Range } from './options.js';
import { ACCENT, stripAccents } from './rewriting/accents.js';
import { lowerCase, normalise } from './tokens/normalise.js';
import { chunksOf, type Span } from './tokens/tokenise.js';

/** A term's first character tells its kind. Words and their n-grams have no prefix, and no token holds one. */
export const CHARACTERS = '\x01';
export const FIELD = '\x02';
export const RULE = '\x03';

const SPACE = 0x20;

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

/** The same runs, the shortest first. */
export function visitWordsByLength(analyser: Analyser, folded: string, visit: TermVisitor): void {
  const [shortest, longest] = analyser.settings.ngrams;
  for (let words = shortest; words <= longest; words++) visitWords(analyser.tokens(folded), [words, words], visit);
}

/** Runs of characters inside each chunk, padded with a space on both sides. A space alone is no n-gram. */
export function visitCharacters(text: string, [shortest, longest]: Range, visit: TermVisitor): void {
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

/**
 * A word with accents is a term a second time without them, so that `adios` finds what was learned from `adiós`, and
 * `schon` still differs from `schön`. Only the chunks that have an accent are tokenised again.
 */
export function visitPlainSpellings(analyser: Analyser, normalised: string, visit: TermVisitor): void {
  if (analyser.settings.ngrams[0] !== 1) return;
  let end = 0;
  for (ACCENT.lastIndex = 0; ACCENT.test(normalised); ACCENT.lastIndex = end) {
    let start = ACCENT.lastIndex;
    for (end = start; normalised.charCodeAt(end) > SPACE; ) end++;
    while (normalised.charCodeAt(start - 1) > SPACE) start--;
    const chunk = normalised.slice(start, end);
    for (const token of analyser.tokens(analyser.settings.keepCase ? chunk : lowerCase(chunk))) {
      const plain = stripAccents(token.text);
      if (plain !== token.text) visit(plain, start + token.start, start + token.end);
    }
  }
}

/** The tokens of the chosen fields, and the rules that hold. The document's text has been cleaned. */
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
  const cleaned = analyser.clean(document.text);
  const text = analyser.fold(cleaned);
  if (ngrams[1] > 0) visitWords(analyser.tokens(text), ngrams, visit);
  if (chars[1] > 0) visitCharacters(text, chars, visit);
  if (analyser.settings.stripAccents === 'both') visitPlainSpellings(analyser, text, visit);
  visitExtras(analyser, { text: cleaned, fields: document.fields }, visit);
}

/** A term as people see it: `word`, `two words`, `[ cha]`, `from:example`, `rule:money`. */
export function displayTerm(term: string): string {
  if (term.startsWith(CHARACTERS)) return `[${term.slice(1)}]`;
  if (term.startsWith(RULE)) return `rule:${term.slice(1)}`;
  return term.startsWith(FIELD) ? term.slice(1) : term;
}
