import type { Write } from '../../node/store/output-file.js';
import { table } from './table.js';

const WIDEST_CELL = 60;

/** Lines up the rows of the `terminal` form as they come, under columns that only ever widen. */
export function asTable(labels: readonly string[], write: Write): Write {
  let header: string[] | undefined;
  const ruler = [labels.reduce((longest, label) => (label.length > longest.length ? label : longest), '(no-evidence)')];
  return (lines) => {
    const rows: string[][] = Buffer.from(lines)
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    if (rows.length === 0) return;
    // The header comes alone, and waits for the first rows, which set the widths.
    if (ruler.length === 1 && header === undefined) {
      header = rows[0];
      return;
    }
    const shown = header === undefined ? rows : [header, ...rows];
    header = undefined;
    for (const row of shown) {
      for (const [column, cell] of row.entries()) if (cell.length >= (ruler[column]?.length ?? 0)) ruler[column] = cell;
    }
    const text = table([ruler, ...shown], { widest: WIDEST_CELL, align: 'lrllll' });
    return write(`${text.slice(text.indexOf('\n') + 1)}\n`);
  };
}
