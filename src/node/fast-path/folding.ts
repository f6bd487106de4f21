// What one character folds to, for kernel/records/fold.ts. Most characters fold the same way wherever they stand, so a
// table of them does the work of `normalise` and `lowerCase`. Unicode's quick check for normal forms (UAX #15, section 9)
// names the exceptions: a character that may compose with the one before it, and marks that may be out of order.
import { characterClasses, MARK, WORD } from '../../text/tokens/characters.js';
import { lowerCase, normalise } from '../../text/tokens/normalise.js';

const KINDS = { kept: 1, replaced: 2, combining: 3, refused: 4 };
/** No character between this one and U+FFFF is composed of a base and a mark. */
const LAST_COMPOSITE = 0x30fe;
/** The mark that canonical order puts after every other. */
const LAST_MARK = '\u0345';
const encoder = new TextEncoder();

let composingMarks: Set<string> | undefined;

function findComposingMarks(): Set<string> {
  const marks = new Set<string>();
  for (let point = 0x80; point <= LAST_COMPOSITE; point++) {
    const character = String.fromCharCode(point);
    if (character.normalize('NFC') !== character) continue;
    for (const mark of character.normalize('NFD').slice(1)) marks.add(mark);
  }
  return marks;
}

/** It errs on the safe side for the letters and marks of the rare scripts past U+FFFF. */
function mayCompose(character: string): boolean {
  const point = character.codePointAt(0) as number;
  const kind = characterClasses()[point];
  if (point > 0xffff) return kind === WORD || kind === MARK;
  // The vowels and final consonants of Hangul compose by a rule.
  if (point >= 0x1160 && point <= 0x11ff) return true;
  if (kind !== MARK) return false;
  composingMarks ??= findComposingMarks();
  return composingMarks.has(character);
}

function isCombining(character: string): boolean {
  return !(LAST_MARK + character).normalize('NFD').startsWith(LAST_MARK);
}

/** The character's kind times 2³², plus the UTF-8 that it folds to, first byte lowest. */
export function foldingOf(point: number): number {
  // The kernel takes zero bytes for no bytes. NUL only separates tokens, as a space does.
  const character = point === 0 ? ' ' : String.fromCodePoint(point);
  const normalised = normalise(character);
  const folded = lowerCase(normalised);
  const bytes = encoder.encode(folded);
  const parts = [...normalised];
  const combines = parts.some(isCombining);
  if (bytes.length > 4 || (combines && folded !== character) || parts.some(mayCompose)) return KINDS.refused * 2 ** 32;
  const kind = combines ? KINDS.combining : folded === character ? KINDS.kept : KINDS.replaced;
  return kind * 2 ** 32 + bytes.reduceRight((packed, byte) => 256 * packed + byte, 0);
}
