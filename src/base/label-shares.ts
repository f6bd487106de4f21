// Options that give a share for all labels (`0.9`) or for one (`spam=0.99`), and may be repeated.
import { cleanLabel } from './labels.js';
import type { Kind } from './options.js';

type Entry = number | string;

export interface LabelShare {
  /** Absent where the share stands alone. */
  readonly label?: string;
  readonly share: number;
}

function parseEntry(entry: Entry): LabelShare {
  // A label may hold an equals sign, and a number cannot.
  const text = String(entry);
  const at = text.lastIndexOf('=');
  const digits = text.slice(at + 1).trim();
  return {
    label: at < 0 ? undefined : cleanLabel(text.slice(0, at)),
    share: digits === '' ? Number.NaN : Number(digits),
  };
}

export function labelSharesOf(entries: Entry | readonly Entry[] = []): LabelShare[] {
  return [entries].flat().map(parseEntry);
}

/** One entry stays as it is, so that a single share reads back as a number. */
export function labelShares(
  expects: string,
  accepts: (entry: LabelShare) => boolean,
): Kind<Entry | readonly Entry[] | Readonly<Record<string, number>>, Entry | Entry[]> {
  return {
    expects,
    takesObjects: true,
    parse(given) {
      const isRecord = typeof given === 'object' && given !== null && !Array.isArray(given);
      const listed: unknown[] = isRecord
        ? Object.entries(given).map(([label, share]) => typeof share === 'number' && `${label}=${share}`)
        : [given].flat();
      if (!listed.every((entry) => typeof entry === 'string' || typeof entry === 'number')) return undefined;
      const shares = labelSharesOf(listed);
      const isRepeated = new Set(shares.map(({ label }) => label)).size < shares.length;
      if (shares.length === 0 || isRepeated || !shares.every((entry) => entry.label !== '' && accepts(entry)))
        return undefined;
      const entries = shares.map(({ label, share }) => (label === undefined ? share : `${label}=${share}`));
      return entries.length === 1 ? entries[0] : entries;
    },
  };
}
