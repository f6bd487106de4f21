// Gives each occurrence of a term in a document to the words that it comes from. The vocabulary lists the ids of the
// occurrences in a fixed order, and this walks the text in that order, so no string is made for a word pair or an n-gram.
import type { Document } from '../../base/documents.js';
import type { Analyser } from '../../text/analyser.js';
import type { Range } from '../../text/options.js';
import { displayTerm, type TermVisitor, visitExtras, visitPlainSpellings } from '../../text/terms.js';
import { chunksOf } from '../../text/tokens/tokenise.js';
import type { Vocabulary } from '../../text/vocabulary/bag.js';
import type { WordCredits } from './word-credits.js';

/** A text has several character n-grams for each character, so their ids are taken a slice at a time. */
const SLICE = 2 ** 16;

/** `shares[id + 1]` is what one occurrence of a term adds. An unknown term has the id -1. */
type Shares = Float64Array;

function creditWords(ids: Int32Array, [shortest, longest]: Range, shares: Shares, credits: WordCredits): void {
  for (let words = shortest, next = 0; words <= longest; words++) {
    for (let first = 0; first + words <= credits.tokenCount; first++)
      credits.spreadOverTokens(shares[ids[next++] + 1], first, words);
  }
}

function creditCharacters(
  vocabulary: Vocabulary,
  [shortest, longest]: Range,
  shares: Shares,
  credits: WordCredits,
): void {
  const { folded } = credits;
  for (let from = 0, to = 0; from < folded.length; from = to) {
    to = folded.indexOf(' ', from + SLICE) + 1 || folded.length;
    const slice = folded.slice(from, to);
    const ids = vocabulary.idsOf('characters', slice);
    const after = (at: number): number => at + ((slice.charCodeAt(at) & 0xfc00) === 0xd800 ? 2 : 1);
    let next = 0;
    for (const { start, end } of chunksOf(slice)) {
      // Most chunks are a single token, which then gets all their shares at once.
      const isToken = credits.isToken(from + start, from + end);
      let total = 0;
      // A space pads the chunk on both sides, and is no n-gram by itself.
      for (let first = start - 1; first < end; first = after(first)) {
        for (let length = 1, last = first; length <= longest && last <= end; length++) {
          last = after(last);
          const share = length < shortest || last === start ? 0 : shares[ids[next++] + 1];
          if (isToken) total += share;
          else if (share !== 0) credits.spread(share, from + Math.max(first, start), from + Math.min(last, end));
        }
      }
      if (total !== 0) credits.spread(total, from + start, from + end);
    }
  }
}

/** It covers the terms of `visitTerms`. */
export function creditTerms(
  { analyser, vocabulary }: { analyser: Analyser; vocabulary: Vocabulary },
  document: Document,
  shares: Shares,
  credits: WordCredits,
): void {
  const { ngrams, chars, stripAccents } = analyser.settings;
  if (ngrams[1] > 0) creditWords(vocabulary.idsOf('words', credits.folded), ngrams, shares, credits);
  if (chars[1] > 0) creditCharacters(vocabulary, chars, shares, credits);
  const visit: TermVisitor = (term, start, end) => {
    const share = shares[vocabulary.idsOf('term', term)[0] + 1];
    if (start === undefined || end === undefined) credits.add(displayTerm(term), share);
    else credits.spread(share, start, end);
  };
  if (stripAccents === 'both') visitPlainSpellings(analyser, credits.folded, visit);
  visitExtras(analyser, { text: analyser.clean(document.text), fields: document.fields }, visit);
}
