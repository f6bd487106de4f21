// Each repeat is bounded, and an address can start only where a word does, so both patterns run in linear time.
// The letters are those of Latin, Greek and Cyrillic: in Chinese, no space parts an address from the words before it.
const ADDRESS =
  /(?<![\w.%+\xc0-\u052f-])[\w.%+\xc0-\u052f-]+@(?:[\w\xc0-\u052f-]{1,63}\.){1,8}[a-z\xc0-\u052f]{2,63}/gi;
/** Seven digits or more, together or in groups: `4111 1111 1111 1111`, `(555) 010-0123`, `1,000,000`. */
const LONG_NUMBER = /\p{Nd}(?:(?:,|[\t ./()\xa0\u2010-\u2015\u202f-]{0,3})\p{Nd}){6,999}/gu;

/** Puts `<email>` in place of each mail address, and `<number>` in place of each long number. */
export function mask(text: string): string {
  return (text.includes('@') ? text.replace(ADDRESS, '<email>') : text).replace(LONG_NUMBER, '<number>');
}

/** The stretches of a text that `mask` replaces, in order, each with its placeholder. */
export function maskedSpans(text: string): { start: number; end: number; placeholder: string }[] {
  const withoutAddresses = text.replace(ADDRESS, (address) => '@'.repeat(address.length));
  return [...text.matchAll(ADDRESS), ...withoutAddresses.matchAll(LONG_NUMBER)]
    .sort((a, b) => a.index - b.index)
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length, placeholder: mask(found) }));
}
