import type { TextSettings } from './options.js';
import { CHARACTERS } from './terms.js';
import type { Bag } from './vocabulary/bag.js';
import type { TermList } from './vocabulary/term-list.js';

const CHARACTERS_BYTE = CHARACTERS.charCodeAt(0);

/** Whether a bag says anything. Short character n-grams do not: keyboard noise has them too. */
export function isEvidence({ size, ids }: Bag, { bytes, starts }: TermList, { chars }: TextSettings): boolean {
  for (let at = 0; at < size; at++) {
    if (bytes[starts[ids[at]]] !== CHARACTERS_BYTE) return true;
    let characters = 0;
    for (let byte = starts[ids[at]] + 1; byte < starts[ids[at] + 1]; byte++) if (bytes[byte] >> 6 !== 2) characters++;
    if (characters === chars[1]) return true;
  }
  return false;
}
