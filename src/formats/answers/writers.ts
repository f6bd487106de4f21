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

/** Makes the text of `predict`'s output. */
export interface AnswerWriter {
  readonly header: string;
  line(entry: ParsedRow, answer: RowAnswer): string;
}

function tableWriter(columns: AnswerColumns, { form, layout }: WriterSettings): AnswerWriter {
  const { delimiter, mark } = sheetStyleOf(form, layout);
  return {
    header: mark + delimitedLine([...(layout.header ?? layout.names), ...columns.names], delimiter),
    line: (entry, answer) => delimitedLine([...cellsUnder(layout.names, entry), ...columns.cellsOf(answer)], delimiter),
  };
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
      return { header: '', line: (_, { predicted }) => `${printable(predicted ?? '')}\n` };
    case 'terminal':
      return terminalWriter(settings);
    case 'jsonl':
      return { header: '', line: (entry, answer) => `${columns.appendTo(ownJson(entry), answer, entry)}\n` };
    default:
      return tableWriter(columns, settings);
  }
}
