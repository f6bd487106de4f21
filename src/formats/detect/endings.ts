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
]);

/** A file's ending in lower case, under any `.gz`. */
export function endingOf(path: string): string {
  return path.toLowerCase().match(/\.([a-z0-9]+?)(?:\.gz)?$/)?.[1] ?? '';
}

export function formatByEnding(path: string): Format | undefined {
  return FORMATS_BY_ENDING.get(endingOf(path));
}
