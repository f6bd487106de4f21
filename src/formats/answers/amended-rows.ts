import { printableJson } from '../../base/printable.js';
import { membersOf } from '../json/members.js';
import type { Layout, ParsedRow } from '../pipeline/rows.js';
import { delimitedLine, sheetStyleOf } from '../table/delimited.js';
import { ownCells, ownJson } from './own-columns.js';

/** New values for some columns, by name. `null` empties a cell, and a column that is left out keeps its own value. */
export type Amendments = Readonly<Record<string, string | boolean | readonly string[] | null | undefined>>;

/** Writes rows with their own columns, some of which are replaced or added. */
export interface AmendingWriter {
  readonly header: string;
  line(row: ParsedRow, amendments: Amendments): string;
}

/** The columns that a row has. Rows of JSON, and rows of different files, may each have others. */
export function columnsOf(row: ParsedRow): Iterable<string> {
  return typeof row.own === 'object' ? row.own.names : membersOf(ownJson(row)).keys();
}

const INTEGER = /^(0|-?[1-9]\d*)$/;

function jsonLine(row: ParsedRow, amendments: Amendments): string {
  const members = membersOf(ownJson(row));
  for (const [name, value] of Object.entries(amendments)) {
    if (value === undefined) continue;
    // A column of numbers stays one, or a data frame would hold both 1 and "1".
    const isNumber = typeof value === 'string' && INTEGER.test(value) && INTEGER.test(members.get(name) ?? '');
    members.set(name, isNumber ? value : printableJson(value));
  }
  return `{${Array.from(members, ([name, source]) => `${printableJson(name)}:${source}`).join(',')}}\n`;
}

/** `names` are all of a table's columns, and start with those of the `layout`. */
export function amendingWriter(
  form: 'csv' | 'tsv' | 'jsonl',
  layout: Layout,
  names: readonly string[],
): AmendingWriter {
  if (form === 'jsonl') return { header: '', line: jsonLine };
  const { delimiter, mark } = sheetStyleOf(form, layout);
  const header = names.map((name, column) => layout.header?.[column] ?? name);
  return {
    header: mark + delimitedLine(header, delimiter),
    line(row, amendments) {
      const cells = ownCells(row);
      for (const [name, value] of Object.entries(amendments)) {
        if (value !== undefined) cells.set(name, Array.isArray(value) ? JSON.stringify(value) : String(value ?? ''));
      }
      return delimitedLine(
        names.map((name) => cells.get(name) ?? ''),
        delimiter,
      );
    },
  };
}
