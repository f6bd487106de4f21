// An output that looks like any data file is known by a stamp in its time of modification: the microseconds, which no
// listing shows. The file's bytes stay plain, and an edit, which makes it someone's work, takes the stamp away.
import { statSync, utimesSync } from 'node:fs';

const MICROSECONDS = 271;

export function hasStamp(path: string): boolean {
  return Number((statSync(path, { bigint: true }).mtimeNs / 1000n) % 1000n) === MICROSECONDS;
}

/** Moves the file's time by less than a millisecond. */
export function stamp(path: string): void {
  try {
    const { atime, mtimeMs } = statSync(path);
    // The half keeps a rounding error from reaching the digit before it.
    utimesSync(path, atime, (Math.floor(mtimeMs) + (MICROSECONDS + 0.5) / 1000) / 1000);
  } catch {
    // Without a stamp, the file is only harder to replace.
  }
}
