import { checkLimit, LIMITS } from '../../base/limits.js';
import { characterClasses, IGNORABLE, MARK, UNUSED } from './characters.js';

/** Sorting a run of marks takes quadratic time, so a joiner breaks up runs longer than any language has (UAX #15). */
const LONGEST_MARK_RUN = 30;
const JOINER = '\u034f';
const NOT_ASCII = /[\x80-\uffff]+/g;
const SLICE = 2 ** 20;

function withoutInvisibles(text: string): string {
  const classes = characterClasses();
  let kept = '';
  let copied = 0;
  let marks = 0;
  for (let at = 0; at < text.length; ) {
    const point = text.codePointAt(at) as number;
    const kind = classes[point];
    const next = at + (point > 0xffff ? 2 : 1);
    if (kind === IGNORABLE || kind === UNUSED) {
      kept += text.slice(copied, at) + (kind === UNUSED ? ' ' : '');
      copied = next;
      if (kind === UNUSED) marks = 0;
    } else if (kind !== MARK && point !== 0xff9e && point !== 0xff9f) {
      // Those two half-width voicing signs are letters that NFKC turns into marks.
      marks = 0;
    } else if (++marks > LONGEST_MARK_RUN) {
      kept += text.slice(copied, at) + JOINER;
      copied = at;
      marks = 1;
    }
    at = next;
  }
  return kept + text.slice(copied);
}

/** One character can become eighteen, so a long text is measured in slices before it is expanded whole. */
function checkExpansion(text: string): void {
  let length = 0;
  for (let at = 0; at < text.length; at += SLICE) {
    length += text.slice(at, at + SLICE).normalize('NFKC').length;
    checkLimit(length, LIMITS.document);
  }
}

/** Removes default-ignorable characters and applies NFKC. Rules see the text in this form. */
export function normalise(text: string): string {
  const visible = text.replace(NOT_ASCII, withoutInvisibles);
  if (visible.length > SLICE) checkExpansion(visible);
  return visible.normalize('NFKC').replaceAll(JOINER, '');
}

/** Lower-cases normalised text. Every character keeps its position. */
export function lowerCase(normalised: string): string {
  return normalised.replaceAll('İ', 'i').toLowerCase().replaceAll('ς', 'σ');
}
