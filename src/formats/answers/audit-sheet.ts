import { printableJson } from '../../base/printable.js';
import type { Audit, ReportedLabelIssue } from '../../evaluate/audit/audit.js';
import type { Layout } from '../pipeline/rows.js';
import { delimitedLine, sheetStyleOf } from '../table/delimited.js';

const NAMES = ['id', 'label', 'suggested', 'confidence', 'text', 'file', 'line'];
const NAMES_FOR_SETS = NAMES.with(1, 'labels').with(2, 'suggestedLabels');

/** A suspect as `--json` gives it. */
export function suspectRecord(
  { row: { id, labels }, suggested, confidence }: ReportedLabelIssue,
  multiLabel: boolean,
): object {
  return multiLabel
    ? { id, labels, suggestedLabels: suggested, confidence }
    : { id, label: labels[0], suggested: suggested[0], confidence };
}

/** A sheet to correct: each suspect with its text, and its place in the input. */
export function suspectSheet({ suspects, multiLabel }: Audit, form: 'csv' | 'tsv' | 'jsonl', layout?: Layout): string {
  const records = suspects.map((suspect) => {
    const { text, file, line } = suspect.row;
    return { ...suspectRecord(suspect, multiLabel), text, file, line };
  });
  if (form === 'jsonl') return records.map((record) => `${printableJson(record)}\n`).join('');
  const { delimiter, mark } = sheetStyleOf(form, layout);
  const cellOf = (value: unknown): string => (Array.isArray(value) ? JSON.stringify(value) : String(value ?? ''));
  const rows = [multiLabel ? NAMES_FOR_SETS : NAMES, ...records.map((record) => Object.values(record).map(cellOf))];
  return mark + rows.map((cells) => delimitedLine(cells, delimiter)).join('');
}
