// Plain lines for `score`: one label each, or a truth and an answer each.

import { BagwiseError } from '../../../base/errors.js';
import { counted, grouped } from '../../../base/phrases.js';
import { option } from '../../../base/remedies.js';
import { plainName, roleOf } from '../../detect/column-names.js';
import type { RawRow } from '../../pipeline/rows.js';
import { ANSWER_NAMES, TRUTH_NAMES } from './columns.js';

type Line = { readonly text: string; readonly line: number | undefined };

export const isCount = (line: string): boolean => /^\s*\d+[\s,;]*$/.test(line);

const isAnswerName = (cell: string): boolean => ANSWER_NAMES.includes(plainName(cell));
const isName = (cell: string): boolean =>
  isAnswerName(cell) || TRUTH_NAMES.includes(plainName(cell)) || roleOf(cell) === 'label';

/** One label a line, without a first line that names the column. `saidHeader` is `--header` or `--no-header`. */
export async function labelLines(rows: AsyncIterable<RawRow>, saidHeader: boolean | undefined): Promise<Line[]> {
  const lines: Line[] = [];
  for await (const { cells, line } of rows) lines.push({ text: cells[0].trim(), line });
  const first = lines[0]?.text ?? '';
  const recurs = lines.some(({ text }, at) => at > 0 && text === first);
  // "true" and "topic" may well be labels, even where they occur only once.
  const hasHeader = (isAnswerName(first) || /^(labels?|gold|truth)$/i.test(first)) && !recurs;
  return (saidHeader ?? hasHeader) ? lines.slice(1) : lines;
}

/** The truth and the answer of each line. A first line may hold their count, or their names. */
export async function* pairLines(
  rows: AsyncIterable<RawRow>,
  file: string,
  separator: string | RegExp | undefined,
  saidHeader: boolean | undefined,
): AsyncIterable<{ truth: string; answer: string; line: number | undefined }> {
  let declared: { count: number; line: number | undefined } | undefined;
  let isFirst = true;
  let isAnswerFirst = false;
  let pairs = 0;
  for await (const {
    cells: [text],
    line,
  } of rows) {
    if (text.trim() === '') continue;
    if (isFirst && declared === undefined && isCount(text)) {
      declared = { count: Number.parseInt(text, 10), line };
      continue;
    }
    const cells = text.includes('\t') ? text.split('\t') : text.trim().split(separator ?? /\s+/);
    if (cells.length !== 2) {
      const remedy =
        cells.length === 1
          ? 'If the answers are in another file, name both.'
          : `Put a tab between labels that hold spaces, or pass ${option('format', 'csv')} for a table.`;
      const problem = `expected a true label and a predicted one, but this line has ${counted(cells.length, 'word')}.`;
      throw new BagwiseError('bad-row', `${problem} ${remedy}`, { file, line });
    }
    const isHeader = isFirst && (saidHeader ?? (cells.every(isName) && cells.some(isAnswerName)));
    isFirst = false;
    if (isHeader) {
      isAnswerFirst = isAnswerName(cells[0]);
      continue;
    }
    const [truth, answer] = isAnswerFirst ? cells.reverse() : cells;
    pairs++;
    yield { truth, answer, line };
  }
  if (declared === undefined || declared.count === pairs) return;
  const problem = `this line announces ${counted(declared.count, 'pair')}, but the file has ${grouped(pairs)}.`;
  throw new BagwiseError('bad-input', `${problem} Check that it is whole, or remove the count.`, {
    file,
    line: declared.line,
  });
}
