import { printableJson } from '../../base/printable.js';
import { delimitedLine, sheetStyleOf } from '../table/delimited.js';
import { formByEnding } from './output-forms.js';

/** Makes the text of a file of flat records. */
export interface RecordWriter {
  readonly header: string;
  line(record: object): string;
}

/** A table with these columns or JSON Lines, by the ending of `path`. A list goes into its cell as JSON. */
export function recordWriter(path: string, names: readonly string[]): RecordWriter {
  const form = formByEnding(path);
  const valuesOf = (record: object): unknown[] => names.map((name) => Reflect.get(record, name));
  if (form === 'jsonl') {
    const ordered = (record: object): object =>
      Object.fromEntries(names.map((name) => [name, Reflect.get(record, name)]));
    return { header: '', line: (record) => `${printableJson(ordered(record))}\n` };
  }
  const { delimiter, mark } = sheetStyleOf(form);
  const cellOf = (value: unknown): string => (Array.isArray(value) ? JSON.stringify(value) : String(value ?? ''));
  return {
    header: mark + delimitedLine(names, delimiter),
    line: (record) => delimitedLine(valuesOf(record).map(cellOf), delimiter),
  };
}
