import type { TextSettings } from './options.js';
import { CHARACTERS } from './terms.js';
import type { Bag } from './vocabulary/bag.js';
import { isDigest } from './vocabulary/digests.js';
import { type TermList, termAt } from './vocabulary/term-list.js';

const CHARACTERS_BYTE = CHARACTERS.charCodeAt(0);
/** Neither punctuation nor a sign such as + or $. That leaves letters, digits, and pictures such as emoji and ✓. */
export const WORD_CHARACTER: RegExp = /[^\p{P}\p{Sm}\p{Sc}\p{Sk}\p{Cc} °\ufffd]/u;
/** As a run of tokens or of characters. */
const EMOTICON = /^\p{Cc}? ?(?:[:;=] ?(?:- ?)?[()]|\^ ?_? ?\^|-_-) ?$/u;

export function hasWordCharacter(terms: TermList, id: number): boolean {
  const { bytes, starts } = terms;
  // Most terms have a small ASCII letter or the first byte of a Chinese one, and need not be decoded.
  for (let at = starts[id]; at < starts[id + 1]; at++)
    if ((bytes[at] >= 0x61 && bytes[at] <= 0x7a) || (bytes[at] >= 0xe4 && bytes[at] <= 0xe9)) return true;
  return WORD_CHARACTER.test(termAt(terms, id));
}

/** Shorter character n-grams say nothing: keyboard noise has them too. */
function isLongest({ bytes, starts }: TermList, id: number, { chars }: TextSettings): boolean {
  let characters = 0;
  for (let byte = starts[id] + 1; byte < starts[id + 1]; byte++) if (bytes[byte] >> 6 !== 2) characters++;
  return characters === chars[1];
}

export function isTermEvidence(terms: TermList, id: number, settings: TextSettings): boolean {
  const isWords = terms.bytes[terms.starts[id]] !== CHARACTERS_BYTE;
  // A digest does not show how long its n-gram was.
  if (settings.mask && isDigest(terms, id)) return isWords || settings.ngrams[1] === 0;
  const isLongEnough = isWords || isLongest(terms, id, settings);
  if (settings.symbolEvidence !== false) return isLongEnough;
  return (isLongEnough && hasWordCharacter(terms, id)) || EMOTICON.test(termAt(terms, id));
}

export function isEveryTermEvidence({ chars, symbolEvidence }: TextSettings): boolean {
  return chars[1] === 0 && symbolEvidence !== false;
}

/** Whether a bag has a term that says anything about its text. */
export function isEvidence({ size, ids }: Bag, terms: TermList, settings: TextSettings): boolean {
  // Where every term counts, there is no need to fetch one from memory.
  if (isEveryTermEvidence(settings)) return size > 0;
  for (let at = 0; at < size; at++) if (isTermEvidence(terms, ids[at], settings)) return true;
  return false;
}
