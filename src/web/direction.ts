const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** The direction of most words. A browser goes by the first letter, which is Latin in an Arabic text that starts with a link. */
export function directionOf(text: string): string {
  if (!RIGHT_TO_LEFT.test(text)) return 'ltr';
  const words = text.split(/\s/).filter((word) => /\p{L}/u.test(word));
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length >= words.length ? 'rtl' : 'ltr';
}
