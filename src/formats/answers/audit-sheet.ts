import { printableJson } from '../../base/printable.js';
import type { Audit } from '../../evaluate/audit/audit.js';
import type { Layout } from '../pipeline/rows.js';
import { delimitedLine, sheetStyleOf } from '../table/delimited.js';

const NAMES = ['id', 'label', 'suggested', 'confidence', 'text', 'file', 'line'];
const NAMES_FOR_SETS = NAMES.with(1, 'labels').with(2, 'suggestedLabels');

/** A sheet to correct: each suspect with its text, and its place in the input. */
export function suspectSheet({ suspects, multiLabel }: Audit, form: 'csv' | 'tsv' | 'jsonl', layout?: Layout): string {
  if (form === 'jsonl') return suspects.map((record) => `${printableJson(record)}\n`).join('');
  const { delimiter, mark } = sheetStyleOf(form, layout);
  const cellOf = (value: unknown): string => (Array.isArray(value) ? JSON.stringify(value) : String(value ?? ''));
  const rows = [multiLabel ? NAMES_FOR_SETS : NAMES, ...suspects.map((record) => Object.values(record).map(cellOf))];
  return mark + rows.map((cells) => delimitedLine(cells, delimiter)).join('');
}
