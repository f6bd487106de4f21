import { latin1toString } from '@exodus/bytes/single-byte.js';
import readSheets from 'read-excel-file/universal';
import { BagwiseError, locate } from '../../base/errors.js';
import { listed, quoted, reasonOf } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { checkedArchive } from './archive.js';

interface Sheet {
  readonly sheet: string;
  readonly data: unknown[][];
}

/** How the container of .xls files starts. Excel also wraps an encrypted .xlsx in one. */
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';
const ZIP = 'PK';

/** A number as Excel shows it, to 15 digits, so that 0.1 + 0.2 is 0.3. Whole numbers are often ids, and keep them all. */
function numberText(stored: string): string {
  if (/^-?\d+$/.test(stored)) return stored;
  const value = Number(stored);
  if (Number.isNaN(value)) return stored;
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

/** ISO 8601 to the second, without the half that the cell does not have. A time alone falls on a day before 1900. */
function dateText(date: Date): string {
  const rounded = new Date(Math.round(date.getTime() / 1000) * 1000);
  if (Number.isNaN(rounded.getTime())) return '';
  const [day, time] = rounded.toISOString().slice(0, -'.000Z'.length).split('T');
  if (rounded.getUTCFullYear() < 1900) return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return dateText(cell);
  return typeof cell === 'boolean' ? String(cell).toUpperCase() : String(cell ?? '');
}

async function parseSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const start = latin1toString(bytes.subarray(0, 4));
  if (start === COMPOUND_FILE) {
    const problem = 'this is an old .xls workbook, or one with a password.';
    throw new BagwiseError('bad-input', `${problem} Save it as .xlsx without a password, or as CSV.`);
  }
  if (!start.startsWith(ZIP)) {
    throw new BagwiseError(
      'bad-input',
      `this is not an .xlsx workbook. Name its real format with ${option('format')}.`,
    );
  }
  try {
    const sheets = await readSheets(checkedArchive(bytes), { trim: false, parseNumber: numberText });
    if (sheets.length === 0 || sheets.some(({ sheet }) => !sheet)) throw new Error('it lists no sheets');
    // A sheet that holds only a chart has no data.
    return sheets.map(({ sheet, data }) => ({ sheet, data: data ?? [] }));
  } catch (error) {
    if (error instanceof BagwiseError) throw error;
    const problem = `this workbook is cut or damaged, or is not .xlsx (${reasonOf(error)}).`;
    throw new BagwiseError('bad-input', `${problem} Open it and save it again, as .xlsx or CSV.`);
  }
}

/** A name comes before a number, because sheets are often named after years. */
function chooseSheet(sheets: readonly Sheet[], wanted: string | undefined): Sheet {
  if (wanted === undefined) return sheets.find(({ data }) => data.length > 0) ?? sheets[0];
  const named = sheets.find(({ sheet }) => sheet.trim().toLowerCase() === wanted.trim().toLowerCase());
  const chosen = named ?? sheets[Number(wanted) - 1];
  if (chosen !== undefined) return chosen;
  const names = listed(sheets.map(({ sheet }) => sheet));
  throw new BagwiseError(
    'bad-input',
    `there is no sheet ${quoted(wanted)}. Pass ${option('sheet')} with one of ${names}.`,
  );
}

/**
 * One sheet's cells as text; `rows[i]` is the sheet's row i + 1. `sheet` is a name or a 1-based number, by default the
 * first sheet that has cells.
 */
export async function readWorkbook(
  bytes: Uint8Array,
  file: string,
  sheet?: string,
): Promise<{ sheet: string; sheets: string[]; rows: string[][] }> {
  try {
    const sheets = await parseSheets(bytes);
    const chosen = chooseSheet(sheets, sheet);
    const rows = chosen.data.map((row) => row.map(cellText));
    return { sheet: chosen.sheet, sheets: sheets.map(({ sheet: name }) => name), rows };
  } catch (error) {
    throw locate(error, { file });
  }
}
