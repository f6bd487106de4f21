import type { ByteSpan } from '../../base/documents.js';
import { percent } from '../../base/phrases.js';
import { printable, printableJson } from '../../base/printable.js';
import type { Layout, ParsedRow } from '../pipeline/rows.js';
import { delimitedLine, sheetStyleOf } from '../table/delimited.js';
import { AnswerColumns, type AnswerShape, type RowAnswer } from './columns.js';
import { cellsUnder, ownJson } from './own-columns.js';

/** `terminal` is a line of JSON for each row of a table, which the command lines up. */
export type Form = 'jsonl' | 'csv' | 'tsv' | 'labels' | 'terminal';

export interface WriterSettings extends AnswerShape {
  readonly form: Form;
  /** Of the first input. It decides a table's columns. */
  readonly layout: Layout;
}

/** The outputs that can repeat a record's bytes without parsing them: JSON without the added keys, and the same table. */
export type CopyStyle =
  | { readonly format: 'json'; readonly addedKeys: readonly string[] }
  | { readonly format: 'table'; readonly names: readonly string[]; readonly delimiter: string };

export interface CopiedRow extends ParsedRow {
  /** The start of the row's line in the output: its own columns, in the writer's `copyStyle`. */
  readonly copied?: ByteSpan;
}

/** Makes the text of `predict`'s output. */
export interface AnswerWriter {
  readonly header: string;
  readonly copyStyle?: CopyStyle;
  /** The whole line of a row or, after its `copied` bytes, the rest. */
  line(entry: CopiedRow, answer: RowAnswer): string;
}

function tableWriter(columns: AnswerColumns, { form, layout }: WriterSettings): AnswerWriter {
  const { delimiter, mark } = sheetStyleOf(form, layout);
  return {
    header: mark + delimitedLine([...(layout.header ?? layout.names), ...columns.names], delimiter),
    copyStyle: { format: 'table', names: layout.names, delimiter },
    line(entry, answer) {
      const added = columns.cellsOf(answer);
      return delimitedLine(entry.copied ? added : [...cellsUnder(layout.names, entry), ...added], delimiter);
    },
  };
}

function jsonWriter(columns: AnswerColumns): AnswerWriter {
  return {
    header: '',
    copyStyle: { format: 'json', addedKeys: columns.names },
    line: (entry, answer) =>
      `${entry.copied ? columns.membersOf(answer) : columns.appendTo(ownJson(entry), answer, entry)}\n`,
  };
}

export function labelLine(label: string | null): string {
  return `${printable(label ?? '')}\n`;
}

function labelWriter(): AnswerWriter {
  const lines = new Map<string | null, string>();
  function line(_: ParsedRow, { predicted }: RowAnswer): string {
    const known = lines.get(predicted);
    if (known !== undefined) return known;
    const made = labelLine(predicted);
    lines.set(predicted, made);
    return made;
  }
  return { header: '', line };
}

const LONGEST_EXCERPT = 200;

function terminalWriter({ layout, top, label }: WriterSettings): AnswerWriter {
  const line = (...cells: (string | false)[]): string => `${printableJson(cells.filter((cell) => cell !== false))}\n`;
  const hasId = layout.names.includes('id');
  const shown = ({ abstained, best, predicted, predictedLabels }: RowAnswer): string =>
    abstained === undefined
      ? (predictedLabels?.join(', ') ?? predicted ?? '') || '(none)'
      : abstained === 'low-confidence'
        ? `(${best}?)`
        : `(${abstained})`;
  return {
    header: line(
      'predicted',
      'confidence',
      label !== undefined && label,
      top !== undefined && 'top',
      hasId && 'id',
      'text',
    ),
    line: ({ id, text }, answer) =>
      line(
        shown(answer),
        percent(answer.confidence),
        label !== undefined && percent(answer.probability ?? 0),
        answer.top?.map((ranked) => `${ranked.label} ${percent(ranked.probability)}`).join(', ') ?? false,
        hasId && id,
        text.trimStart().slice(0, LONGEST_EXCERPT),
      ),
  };
}

export function answerWriter(settings: WriterSettings): AnswerWriter {
  const columns = new AnswerColumns(settings);
  switch (settings.form) {
    case 'labels':
      return labelWriter();
    case 'terminal':
      return terminalWriter(settings);
    case 'jsonl':
      return jsonWriter(columns);
    default:
      return tableWriter(columns, settings);
  }
}
