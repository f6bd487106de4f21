import { checkLimit, LIMITS } from '../base/limits.js';

const EXPORT_AS_CSV = 'Save the data as CSV, which is read as a stream.';
const SAVE_PLAIN = 'Save it as CSV or plain text.';
const SPLIT_PDF = 'Split it, or export its text.';
const UNPACK = 'Unpack it first.';
const SMALLER_GROUPS = 'Write the file with smaller row groups.';

/** The limits of the formats that hold documents, in the form that `checkLimit` takes. */
export const DOCUMENT_LIMITS = {
  record: {
    most: 2 * LIMITS.document.most,
    what: 'characters in one JSON, XML or Parquet record',
    remedy: 'Check that the record is closed, or split it.',
  },
  xmlDepth: { most: 100, what: 'levels of XML elements', remedy: 'Check that every element is closed.' },
  xmlElements: {
    most: 1_000_000,
    what: 'elements in one XML record',
    remedy: 'Make each record a child of the root, with no element around them all.',
  },
  story: { most: 2 ** 20, what: 'bytes in one Reuters story', remedy: 'Check that it ends with </REUTERS>.' },
  mail: { most: 2 ** 27, what: 'bytes in one mail', remedy: 'Remove its attachments.' },
  mailHeaders: { most: 2 ** 21, what: 'bytes of headers in one mail', remedy: 'Check that this is a mail.' },
  mailParts: { most: 10_000, what: 'parts in one mail', remedy: 'Remove this mail.' },
  mailDepth: { most: 256, what: 'levels of parts in one mail', remedy: 'Remove this mail.' },
  archiveMembers: { most: 250_000, what: 'files in a zip archive', remedy: UNPACK },
  expansion: {
    most: 200,
    what: 'times its own size for a file that unpacks to more than 256 MiB',
    remedy: 'If it is meant to be so large, unpack it first, or save a workbook as CSV.',
  },
  // This is libzstd's own limit, which the decoder enforces.
  zstdWindow: {
    most: 2 ** 27,
    what: 'bytes in the window of a Zstandard file',
    remedy: 'Unpack it with `zstd -dc --long=31`, and pipe that in as "-".',
  },
  officePart: {
    most: 2 ** 28,
    what: "bytes in a Word document's body or a workbook's styles, once they are unpacked",
    remedy: SAVE_PLAIN,
  },
  officeText: {
    most: 2 ** 22,
    what: 'characters in one cell or tag of a workbook or Word document',
    remedy: SAVE_PLAIN,
  },
  officeDepth: { most: 1000, what: 'levels of XML elements in a workbook or Word document', remedy: SAVE_PLAIN },
  officeList: { most: 2 ** 20, what: 'sheets, cell formats or merged ranges in a workbook', remedy: EXPORT_AS_CSV },
  workbookStringBytes: {
    most: 2 ** 29,
    what: "bytes in a workbook's strings, once they are unpacked",
    remedy: EXPORT_AS_CSV,
  },
  workbookStrings: { most: 2 ** 24, what: 'distinct strings in a workbook', remedy: EXPORT_AS_CSV },
  sheetRows: { most: 2 ** 20, what: 'rows in a sheet', remedy: EXPORT_AS_CSV },
  sheetCharacters: { most: 2 ** 30, what: "characters in a sheet's cells", remedy: EXPORT_AS_CSV },
  sheetCells: {
    most: 2 ** 26,
    what: 'cells in a sheet, counting the empty ones in rows that are not blank',
    remedy: 'Delete stray cells far from the table, or save the data as CSV.',
  },
  pdf: { most: 2 ** 28, what: 'bytes in a PDF file', remedy: SPLIT_PDF },
  pdfExpansion: {
    most: 100,
    what: 'times its own size for a PDF file whose pages unpack to more than 32 MiB',
    remedy: SPLIT_PDF,
  },
  pdfMemory: { most: 2 ** 30, what: 'bytes of memory for reading one PDF file', remedy: SPLIT_PDF },
  pdfSeconds: { most: 120, what: 'seconds for reading one PDF file', remedy: SPLIT_PDF },
  rowGroupBytes: { most: 2 ** 29, what: 'bytes in a Parquet row group once it is unpacked', remedy: SMALLER_GROUPS },
  rowGroupValues: { most: 2 ** 25, what: 'values in a Parquet row group', remedy: SMALLER_GROUPS },
} as const;

/** Any file may unpack to this many bytes, however small it is. */
const FREE_EXPANSION = 2 ** 28;

/** Refuses a small file that unpacks to a vast one. Real text shrinks to a tenth or so. */
export function checkExpansion(packed: number, unpacked: number): void {
  if (unpacked > FREE_EXPANSION) checkLimit(unpacked / packed, DOCUMENT_LIMITS.expansion);
}

/** How often the entities of the Amazon review dialect are decoded, after the XML parser's own round. */
export const EXTRA_ENTITY_ROUNDS = 3;
