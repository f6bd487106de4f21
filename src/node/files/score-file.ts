import { statSync } from 'node:fs';
import { type Controls, inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import { pickOptions } from '../../base/options.js';
import { quoted } from '../../base/phrases.js';
import { type Predicted, toAnswer } from '../../evaluate/score/answers.js';
import {
  ANSWER_NAMES,
  companionsOf,
  confidenceIn,
  type Sheet,
  TRUTH_NAMES,
  usualColumns,
} from '../../formats/answers/score-columns.js';
import { SAMPLE_RECORDS } from '../../formats/detect/line-formats.js';
import { READ_OPTIONS, type ReadSettings } from '../../formats/options.js';
import type { RawRow } from '../../formats/pipeline/rows.js';
import { labelsIn } from '../../formats/pipeline/rows.js';
import { listIn } from '../../formats/table/list-cells.js';
import { STANDARD_INPUT } from './inputs.js';
import { type RawTable, readTable } from './read-table.js';

export interface ScoreReading extends Partial<ReadSettings>, Controls {
  readonly predictedColumn?: string;
}

/** One of the files that `score` was given, with its first rows at hand. */
export type ScoreFile = Sheet & RawTable;

/** Whether a path can be opened again, which a pipe cannot. */
export function isRereadable(path: string): boolean {
  return path !== STANDARD_INPUT && statSync(path, { throwIfNoEntry: false })?.isFIFO() !== true;
}

export async function openScoreFile(path: string, reading: ScoreReading): Promise<ScoreFile> {
  const { labelColumn, predictedColumn, onNote, onProgress, signal } = reading;
  const named = [labelColumn, predictedColumn].filter((name) => name !== undefined && !/^\d+$/.test(name)) as string[];
  const options = { ...pickOptions(READ_OPTIONS, reading), onNote, onProgress, signal };
  const table = await readTable(path, [...TRUTH_NAMES, ...ANSWER_NAMES, ...named], options);
  const rest = table.rows[Symbol.asyncIterator]();
  const first: RawRow[] = [];
  while (first.length < SAMPLE_RECORDS) {
    const next = await rest.next();
    if (next.done) break;
    first.push(next.value);
  }
  async function* rows(): AsyncIterable<RawRow> {
    yield* first;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return {
    ...table,
    file: path === STANDARD_INPUT ? 'stdin' : path,
    sample: first.map(({ cells }) => cells),
    rows: rows(),
  };
}

export function labelsInCell(cell: string | undefined, { labelSeparator }: ScoreReading): string[] | undefined {
  return labelsIn(listIn(cell ?? ''), labelSeparator);
}

/** Reads a row's id, text and labels. */
export function exampleReader(
  sheet: Sheet,
  column: string,
  reading: ScoreReading,
): (row: RawRow) => Partial<Pick<Row, 'id' | 'text' | 'labels'>> {
  const [text] = reading.textColumn ?? usualColumns(sheet, 'text');
  const [id] = reading.idColumn === undefined ? usualColumns(sheet, 'id') : [reading.idColumn];
  // Rows may mix `label` with `labels`.
  const columns = /^labels?$/.test(column) ? [column, 'labels', 'label'] : [column];
  return ({ named, line }) => {
    try {
      const cell = columns.map((name) => named.get(name)).find((found) => found !== undefined);
      return { id: named.get(id) || undefined, text: named.get(text), labels: labelsInCell(cell, reading) };
    } catch (error) {
      throw locate(error, { file: sheet.file, line });
    }
  };
}

/** Reads a row's answer, with all that `predict` wrote of it, and checks it while its place is known. */
export function answerReader(sheet: Sheet, column: string, reading: ScoreReading): (row: RawRow) => Predicted {
  const exampleIn = exampleReader(sheet, column, reading);
  const companions = companionsOf(sheet, column, reading);
  return (row) => {
    const cell = (name: string | undefined): string | undefined =>
      name === undefined ? undefined : row.named.get(name);
    const { text, labels } = exampleIn(row);
    const confidence = cell(companions.confidence)?.trim();
    try {
      const answer = {
        text,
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
