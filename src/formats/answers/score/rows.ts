// A table's rows as the truths and the answers that `score` takes.

import { type Controls, inform } from '../../../base/controls.js';
import type { Row } from '../../../base/documents.js';
import { locate } from '../../../base/errors.js';
import { quoted } from '../../../base/phrases.js';
import { type Predicted, toAnswer } from '../../../evaluate/score/answers.js';
import type { PairingOptions } from '../../../evaluate/score/pairs.js';
import { matching } from '../../detect/columns.js';
import { askAboutBlank } from '../../labels/block-labels.js';
import { labelsIn } from '../../labels/forms.js';
import type { ReadSettings } from '../../options.js';
import type { RawRow, RawTable } from '../../pipeline/rows.js';
import { companionsOf, confidenceIn, type Sheet, usualColumns } from './columns.js';

export interface ScoreReading extends Partial<ReadSettings>, PairingOptions {
  readonly predictedColumn?: string;
}

/** One of the files that `score` was given, with its first rows at hand. */
export type ScoreFile = Sheet & RawTable;

export function labelsInCell(cell: string | undefined, { labelSeparator }: ScoreReading): string[] | undefined {
  return labelsIn(cell ?? '', labelSeparator);
}

/** With many labels a text, the user must say what an empty cell of true labels means. */
function truthInCell(cell: string | undefined, reading: ScoreReading): string[] | undefined {
  if (cell?.trim()) return labelsInCell(cell, reading);
  if (cell !== undefined && reading.blank === undefined && reading.labelSeparator !== undefined) throw askAboutBlank();
  return cell !== undefined && reading.blank === 'none' ? [] : undefined;
}

/** Reads a row's id, text and labels, and as its one field the column that `by` names. */
export function exampleReader(
  sheet: Sheet,
  column: string,
  reading: ScoreReading,
  labelsOf: typeof labelsInCell = truthInCell,
): (row: RawRow) => Partial<Pick<Row, 'id' | 'text' | 'labels' | 'fields'>> {
  const { textColumn, idColumn, by } = reading;
  const find = (wanted: string): string => sheet.names[matching(sheet.names, wanted)[0]] ?? wanted;
  const [text] = textColumn?.map(find) ?? usualColumns(sheet, 'text');
  const [id] = idColumn === undefined ? usualColumns(sheet, 'id') : [find(idColumn)];
  const slice = by && find(by);
  // Rows may mix `label` with `labels`.
  const columns = /^labels?$/.test(column) ? [column, 'labels', 'label'] : [column];
  return ({ named, line }) => {
    try {
      const cell = columns.map((name) => named.get(name)).find((found) => found !== undefined);
      const value = slice && named.get(slice);
      const fields = by && value ? { [by]: value } : undefined;
      return { id: named.get(id) || undefined, text: named.get(text), labels: labelsOf(cell, reading), fields };
    } catch (error) {
      throw locate(error, { file: sheet.file, line });
    }
  };
}

/** Reads a row's answer, with all that `predict` wrote of it, and checks it while its place is known. */
export function answerReader(sheet: Sheet, column: string, reading: ScoreReading): (row: RawRow) => Predicted {
  const exampleIn = exampleReader(sheet, column, reading, labelsInCell);
  const companions = companionsOf(sheet, column, reading);
  return (row) => {
    const cell = (name: string | undefined): string | undefined =>
      name === undefined ? undefined : row.named.get(name);
    const { labels, ...example } = exampleIn(row);
    const confidence = cell(companions.confidence)?.trim();
    try {
      const answer = {
        ...example,
        predicted: labels?.[0],
        predictedLabels:
          labelsInCell(cell(companions.predictedLabels), {}) ?? (labels?.length === 1 ? undefined : labels),
        best: cell(companions.best),
        confidence: confidence ? (confidenceIn(confidence) ?? Number(confidence)) : undefined,
        abstained: cell(companions.abstained),
      };
      toAnswer(answer);
      return answer;
    } catch (error) {
      throw locate(error, { file: sheet.file, line: row.line });
    }
  };
}

export function sayTaken({ file, kind }: ScoreFile, taken: Record<string, string>, controls: Controls): void {
  const parts = Object.entries(taken).map(([role, column]) => `${role} from ${quoted(column)}`);
  if (kind !== 'examples') inform(controls, `${file}: ${parts.join(', ')}`);
}
