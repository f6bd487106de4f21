import { inform } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { listed, quoted, reasonOf } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { attempt } from '../detect/attempt.js';
import { SAMPLE_RECORDS } from '../detect/line-formats.js';
import type { OfficePackage } from '../office/package.js';
import { type Batch, BLOCK_BYTES } from '../pipeline/blocks.js';
import type { InputRequest } from '../pipeline/text-batches.js';
import { announced } from '../pipeline/whole-batches.js';
import { detectTableSchema, type NumberedCells } from '../table/rows.js';
import { rowsOf } from './sheet.js';
import { openWorkbook, type Sheet, type Workbook } from './xlsx.js';

/** Notes, a key to the labels and a summary are seldom longer. */
const SHORT_SHEET = 20;

async function firstRowsOf(book: Workbook, sheet: Sheet): Promise<NumberedCells[]> {
  const first: NumberedCells[] = [];
  for await (const rows of rowsOf(book, sheet)) {
    for (const row of rows) if (first.push(row) > SHORT_SHEET) return first;
  }
  return first;
}

const filledCells = ({ cells }: NumberedCells): string[] => cells.filter((cell) => cell.trim() !== '');

const widthOf = (rows: readonly NumberedCells[]): number => Math.max(...rows.map((row) => filledCells(row).length));

/** Whether a later sheet may hold more rows: it is long, or laid out like the first, or a table of texts and labels. */
function mayBeData(rows: readonly NumberedCells[], first: readonly NumberedCells[]): boolean {
  if (rows.length > SHORT_SHEET || (rows.length > 1 && widthOf(rows) === widthOf(first))) return true;
  const request = { given: {}, labels: 'required' } as const;
  return rows.length > 1 && attempt(() => detectTableSchema(rows, true, request, undefined)) !== undefined;
}

/** The first visible sheet that has cells. Where another may hold data too, only the user knows which is meant. */
async function defaultSheet(book: Workbook, reading: InputRequest): Promise<Sheet> {
  const visible = book.sheets.filter(({ isHidden }) => !isHidden);
  if (book.sheets.length === 1) return book.sheets[0];
  const filled: { sheet: Sheet; rows: NumberedCells[] }[] = [];
  for (const sheet of visible) {
    const rows = await firstRowsOf(book, sheet);
    if (rows.length > 0) filled.push({ sheet, rows });
  }
  const data = filled.filter(({ rows }, at) => at === 0 || mayBeData(rows, filled[0].rows));
  // A few lines in one column have no labels, so before a wider table they are its cover.
  const isCover = data.length > 1 && data[0].rows.length <= SHORT_SHEET && widthOf(data[0].rows) === 1;
  if (isCover && reading.request.labels !== 'unused' && widthOf(data[1].rows) > 1) data.shift();
  if (data.length > 1) {
    const names = data.map(({ sheet }) => sheet.name);
    const numbers = data.map(({ sheet }) => book.sheets.indexOf(sheet) + 1);
    const all = (names.some((name) => name.includes(',')) || names.length > 8 ? numbers : names).join(',');
    const remedy = `Pass ${option('sheet', all)} to read them all, or name only those that you want.`;
    throw new BagwiseError('bad-input', `this workbook has data in the sheets ${listed(names)}. ${remedy}`);
  }
  const chosen = data[0]?.sheet ?? visible[0] ?? book.sheets[0];
  const names = listed(book.sheets.map(({ name }) => name));
  inform(
    reading,
    `${reading.file}: reading only the sheet ${quoted(chosen.name)}. ${option('sheet')} chooses among ${names}`,
  );
  return chosen;
}

/** A name comes before a number, because sheets are often named after years, and a whole name before its commas. */
function namedSheets({ sheets }: Workbook, wanted: readonly string[]): Sheet[] {
  const named = (name: string): Sheet | undefined =>
    sheets.find((sheet) => sheet.name.trim().toLowerCase() === name.trim().toLowerCase());
  const found = wanted
    .flatMap((value) => (named(value) ? value : value.split(',')))
    .map((name) => {
      const sheet = named(name) ?? sheets[Number(name) - 1];
      if (sheet !== undefined) return sheet;
      const remedy = `Pass ${option('sheet')} with one of ${listed(sheets.map((other) => other.name))}.`;
      throw new BagwiseError('bad-input', `there is no sheet ${quoted(name)}. ${remedy}`);
    });
  return [...new Set(found)];
}

/** Rows in groups of about a block's size, in which an empty cell counts too. There is at least one group. */
async function* groupsOf(book: Workbook, sheet: Sheet): AsyncIterable<{ rows: NumberedCells[]; isLast: boolean }> {
  let rows: NumberedCells[] = [];
  let size = 0;
  for await (const some of rowsOf(book, sheet)) {
    for (const row of some) {
      if (rows.length >= SAMPLE_RECORDS || (size >= BLOCK_BYTES && rows.length > 2 * SHORT_SHEET)) {
        yield { rows, isLast: false };
        [rows, size] = [[], 0];
      }
      rows.push(row);
      for (const cell of row.cells) size += cell.length + 1;
    }
  }
  yield { rows, isLast: true };
}

async function* sheetBatches(book: Workbook, sheet: Sheet, reading: InputRequest): AsyncIterable<Batch> {
  const { file, request, settings } = reading;
  let detected: ReturnType<typeof announced> | undefined;
  for await (const group of groupsOf(book, sheet)) {
    detected ??= announced(() => detectTableSchema(group.rows, group.isLast, request, settings.header), reading);
    const { schema, layout, afterLine = 0 } = detected;
    const rows = group.rows.filter(({ line }) => line > afterLine);
    const [records, lines] = [rows.map(({ cells }) => cells), rows.map(({ line }) => line)];
    yield { kind: 'records', schema, layout: { ...layout, wantsBom: true }, records, lines, file };
  }
}

/** The rows of a workbook's chosen sheets. Each sheet is read as a stream, and has a header and columns of its own. */
export async function* workbookBatches(opening: Promise<OfficePackage>, reading: InputRequest): AsyncIterable<Batch> {
  const { file, settings } = reading;
  try {
    const book = await openWorkbook(await opening);
    const sheets = settings.sheet ? namedSheets(book, settings.sheet) : [await defaultSheet(book, reading)];
    for (const sheet of sheets) {
      yield* sheetBatches(book, sheet, sheets.length > 1 ? { ...reading, file: `${file}[${sheet.name}]` } : reading);
    }
  } catch (error) {
    if (error instanceof BagwiseError) throw locate(error, { file });
    const problem = `this workbook is cut or damaged, or is not .xlsx (${reasonOf(error)}).`;
    throw new BagwiseError('bad-input', `${problem} Open it and save it again, as .xlsx or CSV.`, { file });
  }
}
