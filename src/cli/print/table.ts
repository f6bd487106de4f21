import { printable } from '../../base/printable.js';
import { widthOf } from '../../node/text-width.js';

export interface TableOptions {
  /** Whether the first row names the columns. Default: true. */
  readonly header?: boolean;
  /** A letter for each column, `l` or `r`. Without one, a column of numbers goes right and any other left. */
  readonly align?: string;
  /** Wider cells are cut to this many terminal columns, and end in "…". */
  readonly widest?: number;
}

const GAP = '  ';
const NUMBER = /^([-+±]?[\d,.]+(e[-+]?\d+)?%?|[-·]?)$/;

function cut(text: string, widest: number): string {
  let kept = '';
  let width = 0;
  let fitting = 0;
  for (const character of text) {
    width += widthOf(character);
    if (width > widest) return `${kept.slice(0, fitting)}…`;
    kept += character;
    if (width < widest) fitting = kept.length;
  }
  return text;
}

/** Rows as aligned lines for a terminal, without a last line break. Cells may hold any text of a user's. */
export function table(rows: readonly (readonly string[])[], options: TableOptions = {}): string {
  const { header = true, align = '', widest } = options;
  const cells = rows.map((row) => row.map(printable).map((cell) => (widest ? cut(cell, widest) : cell)));
  const cellWidths = cells.map((row) => row.map(widthOf));
  const widths: number[] = [];
  const holdsText: boolean[] = [];
  cells.forEach((row, line) => {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, cellWidths[line][column]);
      if (line > 0 || !header) holdsText[column] ||= !NUMBER.test(cell);
    });
  });
  const padded = (cell: string, line: number, column: number): string => {
    const padding = ' '.repeat(widths[column] - cellWidths[line][column]);
    const goesRight = column < align.length ? align[column] === 'r' : !holdsText[column];
    return goesRight ? padding + cell : cell + padding;
  };
  const lines = cells.map((row, line) => row.map((cell, column) => padded(cell, line, column)).join(GAP));
  return lines.map((line) => line.trimEnd()).join('\n');
}

const EIGHTHS = ' ▏▎▍▌▋▊▉';

/** A bar that is `width` columns long at 1. */
export function bar(fraction: number, width: number = 20): string {
  const eighths = Math.round(8 * width * fraction);
  return `${'█'.repeat(eighths >> 3)}${EIGHTHS[eighths & 7]}`.trimEnd();
}
