import type { PageState, Verdict } from '../protocol.js';

export const wholePercent = (share: number): string => `${Math.round(100 * share)}%`;

export function nameOf(labels: Verdict): string {
  return labels === null ? 'Skipped' : labels.join(', ') || 'None of these';
}

/** Whether two values from the server are equal, so that what shows them need not be drawn again. */
export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function hasSameLabels(now: PageState, before: PageState | undefined): boolean {
  const [names, earlier] = [now, before].map((state) => state?.labels.map(({ label }) => label));
  return isSame(names, earlier);
}
