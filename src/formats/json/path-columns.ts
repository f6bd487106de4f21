// Spark, pandas and DuckDB write a partitioned table as folders named `column=value`, and leave that column out of the files.

import { membersOf } from './members.js';
import { isJsonObject } from './rows.js';

/** Values stay text, so that `code=007` is not the number 7. */
export type PathColumns = readonly (readonly [name: string, value: string | null])[];

const NULL_VALUE = '__HIVE_DEFAULT_PARTITION__';

/** Writers escape awkward characters as in a URL, but some leave a bare `%` alone. */
function unescaped(text: string): string {
  const bytesOf = (run: string): Uint8Array =>
    Uint8Array.from(run.slice(1).split('%'), (hex) => Number.parseInt(hex, 16));
  return text.replace(/(%[\da-f]{2})+/gi, (run) => new TextDecoder().decode(bytesOf(run)));
}

export function pathColumnsOf(folders: readonly string[]): PathColumns {
  const columns = new Map<string, string | null>();
  for (const folder of folders) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
    if (name !== undefined) columns.set(unescaped(name), value === NULL_VALUE ? null : unescaped(value));
  }
  return [...columns];
}

/** A row with those of the columns that it does not have itself. A malformed row stays as it is, to be reported later. */
export function withColumns(json: string, columns: PathColumns): string {
  let row = json.trim();
  if (columns.length === 0 || !row.endsWith('}')) return json;
  for (const [name, value] of columns) {
    const key = JSON.stringify(name);
    const mayHaveIt = row.includes(key) || row.includes('\\u');
    if (mayHaveIt && (!isJsonObject(row) || membersOf(row).has(name))) continue;
    row = `${row.slice(0, -1)}${/^\{\s*\}$/.test(row) ? '' : ','}${key}:${JSON.stringify(value)}}`;
  }
  return row;
}
