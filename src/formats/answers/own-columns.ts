import { BagwiseError } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';
import { printableJson } from '../../base/printable.js';
import { option } from '../../base/remedies.js';
import { cellOf, membersOf } from '../json/members.js';
import type { Layout, ParsedRow } from '../pipeline/rows.js';

/** A row of a format without columns has those that `convert` shows, as far as its input has them. */
export function impliedColumns({ id, text, labels, fields = {} }: ParsedRow, { names }: Layout): string {
  const label = labels !== undefined && labels.length > 1 ? labels : labels?.[0];
  const values = new Map<string, unknown>([...Object.entries(fields), ...Object.entries({ id, label, labels, text })]);
  return printableJson(Object.fromEntries(names.map((name) => [name, values.get(name)])));
}

/** A row's own columns as the text of a JSON object: a JSON input's very text, so that every digit stays. */
export function ownJson({ own, text }: ParsedRow): string {
  if (own === undefined) return printableJson({ text });
  if (typeof own === 'string') return own.trim();
  const members = own.names.map((name, column) => `${printableJson(name)}:${printableJson(own.cells[column] ?? '')}`);
  return `{${members.join(',')}}`;
}

/** A row's own cells by the names of their columns. */
export function ownCells(entry: ParsedRow): Map<string, string> {
  const { own } = entry;
  if (typeof own === 'object') return new Map(own.names.map((name, column) => [name, own.cells[column] ?? '']));
  return new Map([...membersOf(ownJson(entry))].map(([name, source]) => [name, cellOf(source)]));
}

/** A row's own cells under the header of a table that has already begun. */
export function cellsUnder(header: readonly string[], entry: ParsedRow): string[] {
  const cells = ownCells(entry);
  const row = header.map((name) => cells.get(name) ?? '');
  for (const name of header) cells.delete(name);
  const extra = [...cells].find(([, cell]) => cell !== '')?.[0];
  if (extra === undefined) return row;
  const problem = `this row has a column ${quoted(extra)} that the first rows lack, so the table has no place for it.`;
  throw new BagwiseError('bad-input', `${problem} Write JSON Lines instead (${option('to', 'jsonl')}).`, entry);
}
