import { checkLimit } from '../../base/limits.js';
import { COLUMN_LIMIT } from '../detect/columns.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import type { Attributes } from '../office/package.js';
import type { NumberedCells } from '../table/rows.js';
import { isoText, numericText } from './cells.js';
import { type Outline, outlineOf, Position } from './outline.js';
import { CellText, type Sheet, type Workbook } from './xlsx.js';

function textOf(stored: string, { t: type = 'n', s: style = '0' }: Attributes, book: Workbook): string {
  if (stored === '' || type === 'e') return '';
  if (type === 'n') return numericText(stored.trim(), book.styles[Number(style)] ?? 'number', book.countsFrom1904);
  if (type === 'b') return /^(1|true)$/.test(stored) ? 'TRUE' : 'FALSE';
  if (type === 'd') return isoText(stored);
  return type === 's' ? book.strings.at(Number(stored)) : stored;
}

/** The cells of a row that have a value, each with its column. */
interface SparseRow {
  readonly line: number;
  readonly cells: [column: number, value: string][];
}

/** Gives rows their full width, and the value of a merged cell to each row that it reaches over. */
function rowFiller({ width, places, merges }: Outline): (row: SparseRow) => NumberedCells | undefined {
  const reaching = new Map<number, { value: string; lastRow: number }>();
  let characters = 0;
  return ({ line, cells: given }) => {
    if (given.every(([, value]) => value.trim() === '')) return undefined;
    const cells = Array<string>(width).fill('');
    for (const [column, value] of given) cells[places[column]] = value;
    for (const { column, lastRow } of merges.get(line) ?? []) {
      const value = cells[places[column]];
      if (value) reaching.set(column, { value, lastRow });
    }
    for (const [column, { value, lastRow }] of reaching) {
      if (line > lastRow) reaching.delete(column);
      else cells[places[column]] = value;
    }
    // One stored string can fill any number of cells.
    for (const cell of cells) characters += cell.length;
    checkLimit(characters, DOCUMENT_LIMITS.sheetCharacters);
    return { line, cells };
  };
}

/** The rows of a sheet that are not blank, as text, a few at a time. */
export async function* rowsOf(book: Workbook, { part }: Sheet): AsyncIterable<Iterable<NumberedCells>> {
  if (part === undefined) return;
  const filled = rowFiller(await outlineOf(book.parts.textOf(part)));
  const position = new Position();
  const value = new CellText();
  const rows: SparseRow[] = [];
  let cells: SparseRow['cells'] = [];
  let cell: Attributes = {};

  function* take(): Iterable<NumberedCells> {
    for (const row of rows.splice(0)) {
      const whole = filled(row);
      if (whole !== undefined) yield whole;
    }
  }

  const steps = book.parts.steps(part, {
    open(name, attributes) {
      value.open(name);
      if (name === 'row') position.toRow(attributes.r);
      if (name !== 'c') return;
      position.toCell(attributes.r);
      cell = attributes;
    },
    text: (text) => value.add(text),
    close(name) {
      value.close(name);
      if (name === 'c') {
        const text = textOf(value.take(), cell, book);
        if (text !== '') checkLimit(cells.push([position.column, text]), COLUMN_LIMIT);
      } else if (name === 'row' && cells.length > 0) {
        rows.push({ line: position.row, cells });
        cells = [];
      }
    },
  });
  for await (const _ of steps) yield take();
}
