import type { Format } from '../options.js';

const FORMATS_BY_ENDING = new Map<string, Format>([
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['json', 'json'],
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['tab', 'tsv'],
  ['xml', 'xml'],
  ['sgm', 'reuters'],
  ['xlsx', 'xlsx'],
  ['xlsm', 'xlsx'],
  ['parquet', 'parquet'],
  ['eml', 'mail'],
  ['mbox', 'mbox'],
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['pdf', 'pdf'],
  ['docx', 'docx'],
  ['docm', 'docx'],
]);

/** A file's ending in lower case, under any `.gz` or `.zst`. */
export function endingOf(path: string): string {
  return path.toLowerCase().match(/\.([a-z0-9]+?)(?:\.gz|\.zstd?)?$/)?.[1] ?? '';
}

export function formatByEnding(path: string): Format | undefined {
  return FORMATS_BY_ENDING.get(endingOf(path));
}

const DOCUMENT_FORMATS: readonly (Format | undefined)[] = [
  undefined,
  'text',
  'lines',
  'html',
  'mail',
  'mbox',
  'pdf',
  'docx',
];

/** Whether a format's records can have labels of their own. The others get theirs from the folder that they are in. */
export const isTableFormat = (format: Format | undefined): boolean => !DOCUMENT_FORMATS.includes(format);
