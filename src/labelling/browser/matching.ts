const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[\s_-]+/g, ' ')
    .trim();

export const isSameName = (a: string, b: string): boolean => plain(a) === plain(b);

/** Lower is better: the whole name, its start, the starts of its words, or any parts of it. */
function distance(label: string, typed: string): number {
  const words = typed.split(' ');
  if (label === typed) return 0;
  if (label.startsWith(typed)) return 1;
  if (words.every((word) => ` ${label}`.includes(` ${word}`))) return 2;
  return words.every((word) => label.replaceAll(' ', '').includes(word)) ? 3 : Infinity;
}

/** The labels that fit what was typed, best first. "top up" finds `top_up`. Ties keep their order. */
export function matching(labels: readonly string[], typed: string): string[] {
  return labels
    .map((label) => ({ label, distance: distance(plain(label), plain(typed)) }))
    .filter((match) => match.distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .map(({ label }) => label);
}
