// A cell's stored value as text. Section numbers are those of ECMA-376, part 1.

/** What a number format makes of a number. */
export type NumberStyle = 'number' | 'date' | 'time' | 'duration';

const isWithin = (id: number, ...ranges: [number, number][]): boolean =>
  ranges.some(([least, most]) => id >= least && id <= most);

/** `code` is absent for the built-in formats (18.8.30), whose higher numbers are East Asian and Thai dates. */
export function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (id === 46) return 'duration';
    if (isWithin(id, [18, 21], [45, 47], [32, 33], [75, 76])) return 'time';
    return isWithin(id, [14, 22], [27, 36], [50, 58], [71, 81]) ? 'date' : 'number';
  }
  // Quoted text and the character after \, _ or * are shown as they are.
  const symbols = code.replace(/"[^"]*"|[\\_*]./g, '');
  if (/\[(h+|m+|s+)\]/i.test(symbols)) return 'duration';
  const letters = symbols.replace(/\[[^[\]]*\]|general|am\/pm/gi, '');
  if (/[dy]/i.test(letters)) return 'date';
  // An m means minutes only beside hours or seconds.
  return /[hs]/i.test(letters) ? 'time' : /m/i.test(letters) ? 'date' : 'number';
}

/** A number as Excel shows it, to 15 digits, so that 0.1 + 0.2 is 0.3. Whole numbers are often ids, and keep them all. */
function numberText(stored: string): string {
  if (/^-?\d+$/.test(stored)) return stored;
  const value = Number(stored);
  if (Number.isNaN(value)) return stored;
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

const SECONDS_A_DAY = 86_400;

/** Hours go on past 24. */
function clockText(seconds: number): string {
  const size = Math.abs(seconds);
  const parts = [size / 3600, (size / 60) % 60, size % 60].map((part) => String(Math.floor(part)).padStart(2, '0'));
  return (seconds < 0 ? '-' : '') + parts.join(':');
}

/** A date or time that is stored as ISO 8601, to the second and without a time of midnight. No time zone is applied. */
export function isoText(stored: string): string {
  return stored
    .replace(/\.\d+|Z$/g, '')
    .replace(/^(1899-12-3\d)?T/, '')
    .replace(/T00:00(:00)?$/, '')
    .replace(/(?<=\d)T/, ' ');
}

/** A number, or the date, time or duration that its style makes of it. Days count from 1900 or 1904 (18.17.4). */
export function numericText(stored: string, style: NumberStyle, countsFrom1904: boolean): string {
  const days = Number(stored);
  if (style === 'number' || !(Math.abs(days) < 3e6)) return numberText(stored);
  const seconds = Math.round(days * SECONDS_A_DAY);
  const lacksDay = days < 1 && (style === 'time' || !countsFrom1904);
  if (style === 'duration' || lacksDay) return clockText(seconds);
  // Excel counts a 29 February 1900, which the calendar lacks.
  const start = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  return isoText(new Date(start + 1000 * seconds).toISOString());
}

/** A character that XML cannot hold is written as `_x000D_` (22.9.2.19). */
export function unescaped(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}
