import { createRequire } from 'node:module';

/** Characters that are known to take one column. */
const NARROW = /^[ -~±·×χ²…█-▏]*$/;

let stringWidth: ((text: string) => number) | undefined;

/** How many columns of a terminal a text takes. */
export function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  // Loaded on first use, because it takes longer than most commands do.
  stringWidth ??= (createRequire(import.meta.url)('string-width') as typeof import('string-width')).default;
  return stringWidth(text);
}
