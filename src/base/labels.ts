import { BagwiseError } from './errors.js';
import { checkLimit, LIMITS } from './limits.js';

/** Orders strings by code point, which `<` does not do once emoji meet the characters from U+E000 up. */
export function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** A label in its one form: a string, trimmed and in NFC. No label is the empty string. */
export function cleanLabel(value: unknown): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'object' || typeof value === 'function' || typeof value === 'symbol') {
    throw new BagwiseError('bad-row', 'a label must be a string or a number, and several labels a list of those.');
  }
  const label = String(value).trim();
  checkLimit(label.length, LIMITS.label);
  return /^[ -~]*$/.test(label) ? label : label.toWellFormed().normalize('NFC');
}

/** A row's labels from one value or a list. `undefined` is a row without a label; `[]` is a negative for all. */
export function cleanLabels(value: unknown): string[] | undefined {
  if (Array.isArray(value)) return [...new Set(value.map(cleanLabel))].filter((label) => label !== '');
  const label = cleanLabel(value);
  return label === '' ? undefined : [label];
}

/** The order that a reader expects, with `week 9` before `week 10`. */
export function naturalOrder(): (a: string, b: string) => number {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return (a, b) => compare(a, b) || byCodePoint(a, b);
}
