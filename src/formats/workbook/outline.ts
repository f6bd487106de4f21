// A first, quick pass over a sheet. Its merged cells are listed after its rows, and the size that it declares is often
// wrong, but both are needed before the first row can be handed on.
import { checkLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

/** Follows the rows and cells of a sheet, counting from 1. One without an address comes after the one before. */
export class Position {
  row = 0;
  column = 0;

  toRow(address: string | undefined): void {
    this.row = address === undefined ? this.row + 1 : Number(address);
    this.column = 0;
    if (!Number.isInteger(this.row)) throw new Error('a row has an impossible number');
    checkLimit(this.row, DOCUMENT_LIMITS.sheetRows);
  }

  toCell(address: string | undefined): void {
    this.column = address === undefined ? this.column + 1 : columnOf(address);
  }
}

function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; at < address.length && address.charCodeAt(at) > 64; at++) {
    column = 26 * column + (address.charCodeAt(at) & 31);
  }
  if (column === 0 || column > 26 ** 3) throw new Error('a cell has an impossible address');
  return column;
}

/** Merged cells that reach over several rows. The value is stored in the first row of `column`. */
export interface Merge {
  readonly column: number;
  readonly lastRow: number;
}

export interface Outline {
  /** The number of cells in a row. */
  readonly width: number;
  /** The place in a row, counted from 0, of each column that has a value. */
  readonly places: readonly number[];
  /** By their first row. */
  readonly merges: ReadonlyMap<number, readonly Merge[]>;
}

/** Past this one, empty columns are closed up, or one stray cell could make every row 16,384 cells long. */
const LAST_EMPTY_COLUMN = 256;

function placesOf(filled: ReadonlySet<number>): Pick<Outline, 'width' | 'places'> {
  const places: number[] = [];
  let width = 0;
  for (const column of [...filled].sort((a, b) => a - b)) {
    width = Math.max(width + 1, Math.min(column, LAST_EMPTY_COLUMN));
    places[column] = width - 1;
  }
  return { width, places };
}

const TAG = /<(?:\w+:)?(c|v|t|row|mergeCell)(?=[\s/>])(?:[^<>]*?\s(?:r|ref)\s*=\s*["']([^"'<]*))?/g;

export async function outlineOf(xml: AsyncIterable<string>): Promise<Outline> {
  const position = new Position();
  const merges = new Map<number, Merge[]>();
  const filledColumns = new Set<number>();
  let [filledRows, lastFilledRow, mergeCount] = [0, 0, 0];

  function addMerge(range: string): void {
    const [first, lastRow] = range.match(/\d+/g)?.map(Number) ?? [];
    if (!(lastRow > first)) return;
    checkLimit(++mergeCount, DOCUMENT_LIMITS.officeList);
    if (!merges.has(first)) merges.set(first, []);
    merges.get(first)?.push({ column: columnOf(range), lastRow });
  }

  let unread = '';
  for await (const piece of xml) {
    const text = unread + piece;
    // The last tag may go on in the next piece.
    const end = Math.max(0, text.lastIndexOf('<'));
    unread = text.slice(end);
    checkLimit(unread.length, DOCUMENT_LIMITS.officeText);
    for (const [, name, address] of text.slice(0, end).matchAll(TAG)) {
      if (name === 'c') position.toCell(address);
      else if (name === 'row') position.toRow(address);
      else if (name === 'mergeCell') addMerge(address ?? '');
      else {
        filledColumns.add(position.column);
        if (position.row !== lastFilledRow) filledRows++;
        lastFilledRow = position.row;
      }
    }
  }
  const { width, places } = placesOf(filledColumns);
  checkLimit(width * filledRows, DOCUMENT_LIMITS.sheetCells);
  return { width, places, merges };
}
