import { BagwiseError } from '../../base/errors.js';
import { endingOf, formatByEnding } from '../detect/endings.js';

/** The form of an output file, by its ending. Formats that are read but not written are refused. */
export function formByEnding(path: string): 'csv' | 'tsv' | 'jsonl' {
  const format = formatByEnding(path);
  if (format === 'csv' || format === 'tsv') return format;
  const ending = endingOf(path);
  if ([undefined, 'jsonl', 'json'].includes(format) && !['xls', 'ods'].includes(ending)) return 'jsonl';
  throw new BagwiseError(
    'bad-option',
    `.${ending} files are not written. Write a .csv file, which spreadsheets open, or .jsonl.`,
  );
}
