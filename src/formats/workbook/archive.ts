import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import crc32 from 'crc-32';
import { unzipSync, zipSync } from 'fflate';
import { checkLimit } from '../../base/limits.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

const DIRECTORY_ENTRY = 0x02014b50;
const CHECKSUM_OFFSET = 16;

/** The checksums in a zip's directory. The unzipper neither checks nor shows them. */
function declaredChecksums(zip: Uint8Array): Set<number> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  const checksums = new Set<number>();
  for (let at = 0; at + CHECKSUM_OFFSET + 4 <= zip.length; at++) {
    if (view.getUint32(at, true) === DIRECTORY_ENTRY) checksums.add(view.getInt32(at + CHECKSUM_OFFSET, true));
  }
  return checksums;
}

const ROW_OR_CELL = /<((?:\w+:)?)(c|row)(?=[\s/>])([^<>]*)>/g;

const columnNumber = (letters: string): number =>
  [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);

const columnLetters = (column: number): string =>
  column === 0 ? '' : columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));

/**
 * A sheet with an address on every cell, and the size of the rectangle from A1 that holds those with content. A cell
 * without one follows the cell before. The format allows that, but the workbook parser does not.
 */
function addressed(sheet: string): { xml: string; cells: number } {
  let [row, column, width, height] = [0, 0, 0, 0];
  const xml = sheet.replace(ROW_OR_CELL, (tag, prefix: string, name: string, attributes: string) => {
    const given = /\sr\s*=\s*["']([^"']*)/.exec(attributes)?.[1];
    const address = given ?? (name === 'row' ? String(row + 1) : columnLetters(column + 1) + row);
    const [, letters, digits] = /^([A-Z]{0,3})(\d+)$/.exec(address) ?? [];
    if (digits === undefined) throw new Error('a cell has an impossible address');
    row = Number(digits);
    column = columnNumber(letters);
    checkLimit(row, DOCUMENT_LIMITS.sheetRows);
    if (name === 'c' && !tag.endsWith('/>')) [width, height] = [Math.max(width, column), Math.max(height, row)];
    return given === undefined ? `<${prefix}${name} r="${address}"${attributes}>` : tag;
  });
  return { xml, cells: width * height };
}

/** Far beyond what Excel writes, whose cells hold 32,767 characters. */
const LONGEST = { run: 2 ** 20, tagWithoutValues: 2 ** 14 };

/** The parser halves its chunks while they are slow, and scans an unfinished tag anew for each, so a vast one stalls it. */
function checkRuns(sheet: string): void {
  for (let start = 0, end = 0; start < sheet.length; start = end) {
    end = sheet.indexOf('<', start + 1);
    if (end < 0) end = sheet.length;
    if (end - start <= LONGEST.tagWithoutValues) continue;
    if (end - start > LONGEST.run) throw new Error('a cell is impossibly long');
    const [tag] = sheet
      .slice(start, end)
      .replace(/"[^"]*"/g, '')
      .split('>', 1);
    if (tag.length > LONGEST.tagWithoutValues) throw new Error('a tag is impossibly long');
  }
}

/**
 * The workbook's XML parts in an uncompressed zip, for its parser. What that would misread or run out of memory on is
 * refused: altered bytes, a zip bomb, a vast sheet.
 */
export function checkedArchive(zip: Uint8Array): ArrayBuffer {
  let unpacked = 0;
  const parts = unzipSync(zip, {
    filter({ name, size, originalSize }) {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      unpacked += Math.max(size, originalSize);
      checkLimit(unpacked, DOCUMENT_LIMITS.workbook);
      return true;
    },
  });
  const checksums = declaredChecksums(zip);
  let cells = 0;
  for (const [name, part] of Object.entries(parts)) {
    if (!checksums.has(crc32.buf(part))) throw new Error(`${name} fails its checksum`);
    const text = latin1toString(part);
    if (!/<(?:\w+:)?sheetData\b/.test(text)) continue;
    checkRuns(text);
    const sheet = addressed(text);
    cells += sheet.cells;
    checkLimit(cells, DOCUMENT_LIMITS.workbookCells);
    if (sheet.xml.length > text.length) parts[name] = latin1fromString(sheet.xml);
  }
  return zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
}
