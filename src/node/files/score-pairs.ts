// The ways in which files give `score` its pairs of a truth and an answer.

import { warn } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { pickOptions } from '../../base/options.js';
import { listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Labelled, type Predicted, toAnswer } from '../../evaluate/score/answers.js';
import { type Items, type Pair, pairUp } from '../../evaluate/score/pairs.js';
import { answerColumn, truthColumn, unclear } from '../../formats/answers/score-columns.js';
import { isCount, labelLines, pairLines } from '../../formats/answers/score-lines.js';
import { roleOf } from '../../formats/detect/column-names.js';
import { formatByEnding } from '../../formats/detect/endings.js';
import { READ_OPTIONS } from '../../formats/options.js';
import type { RawRow } from '../../formats/pipeline/rows.js';
import { read } from './read.js';
import {
  answerReader,
  exampleReader,
  isRereadable,
  labelsInCell,
  openScoreFile,
  type ScoreFile,
  type ScoreReading,
  sayTaken,
} from './score-file.js';

async function* mapped<From, To>(items: Items<From>, change: (item: From) => To): AsyncIterable<To> {
  for await (const item of items) yield change(item);
}

/** The labels of one of two files. Where a table of answers has a `predicted` column, its `label` is not the answer. */
async function sideOf(path: string, role: 'truth' | 'answers', reading: ScoreReading): Promise<Items<Predicted>> {
  const table = await openScoreFile(path, reading);
  const { names, sample, rows } = table;
  if (sample.length === 0) return [];
  if (table.kind === 'lines') {
    const lines = await labelLines(rows, reading.header);
    return mapped(lines, ({ text, line }) => {
      try {
        return text === '' && reading.labelSeparator === undefined ? '' : labelsInCell(text, reading);
      } catch (error) {
        throw locate(error, { file: table.file, line });
      }
    });
  }
  const answers = role === 'answers' ? answerColumn(table, reading.predictedColumn) : undefined;
  if (answers === undefined && names.length > 1 && table.kind === 'table' && !table.hasHeader && isRereadable(path)) {
    // Labelled data whose header and columns only the contents can tell.
    const { onNote, onProgress, signal } = reading;
    return read(path, { ...pickOptions(READ_OPTIONS, reading), onNote, onProgress, signal });
  }
  const wanted = table.kind === 'examples' ? undefined : reading.labelColumn;
  const column = answers ?? (names.length === 1 && roleOf(names[0]) !== 'text' ? names[0] : truthColumn(table, wanted));
  if (column === undefined) {
    throw unclear(
      table,
      `no column clearly holds the ${role}`,
      `Choose with ${option(role === 'truth' ? 'labelColumn' : 'predictedColumn')}.`,
    );
  }
  sayTaken(table, { [role]: column }, reading);
  return mapped<RawRow, Predicted>(rows, (role === 'truth' ? exampleReader : answerReader)(table, column, reading));
}

function columnsOfPairs(table: ScoreFile, reading: ScoreReading): { truth: string; answers: string } {
  const { names, kind } = table;
  let truth = truthColumn(table, reading.labelColumn);
  let answers = answerColumn(table, reading.predictedColumn);
  if (kind !== 'examples' && names.length === 2 && names.every((name) => [undefined, 'label'].includes(roleOf(name)))) {
    truth ??= names.find((name) => name !== answers);
    answers ??= names.find((name) => name !== truth);
  }
  if (answers === undefined) {
    throw unclear(
      table,
      'no column clearly holds the answers',
      `Choose with ${option('predictedColumn')}, or name a second file.`,
    );
  }
  if (truth === undefined || truth === answers) {
    throw unclear(
      table,
      'no column clearly holds the truth',
      `Choose with ${option('labelColumn')}, or name the true labels as a first file.`,
    );
  }
  return { truth, answers };
}

function warnOfUnknownHeader({ file, hasHeader, sample: [first, ...rest] }: ScoreFile, reading: ScoreReading): void {
  const others = new Set(rest.flat());
  if (hasHeader || reading.header === false || rest.length === 0 || first.some((cell) => others.has(cell))) return;
  warn(
    reading,
    `${file}: the first row (${listed(first)}) is scored. If it names the columns, pass ${option('header')}.`,
  );
}

async function* pairsInTable(table: ScoreFile, reading: ScoreReading): AsyncIterable<Pair> {
  const columns = columnsOfPairs(table, reading);
  sayTaken(table, columns, reading);
  warnOfUnknownHeader(table, reading);
  const exampleIn = exampleReader(table, columns.truth, reading);
  const answerIn = answerReader(table, columns.answers, reading);
  let count = 0;
  for await (const row of table.rows) {
    count++;
    const { id = String(count), text = '', labels } = exampleIn(row);
    yield { id, text, truth: labels, answer: toAnswer(answerIn(row)) };
  }
}

/** A count above pairs with tabs or commas would be a ragged row of a table, so such a file is read as lines. */
async function openPairs(path: string, reading: ScoreReading): Promise<ScoreFile> {
  const format = reading.format ?? formatByEnding(path);
  if ([undefined, 'tsv', 'csv'].includes(format) && isRereadable(path)) {
    const lines = await openScoreFile(path, { ...reading, format: 'lines' }).catch((error: unknown) => {
      if (!(error instanceof BagwiseError)) throw error;
    });
    if (lines !== undefined && isCount(lines.sample[0]?.[0] ?? '')) return lines;
  }
  return openScoreFile(path, reading);
}

async function* pairsInOneFile(path: string, reading: ScoreReading): AsyncIterable<Pair> {
  const table = await openPairs(path, reading);
  if (table.sample.length === 0) return;
  if (table.kind !== 'lines') return yield* pairsInTable(table, reading);
  const separator = reading.delimiter ?? ((reading.format ?? formatByEnding(path)) === 'csv' ? /[,;]/ : undefined);
  let count = 0;
  for await (const { truth, answer, line } of pairLines(table.rows, table.file, separator, reading.header)) {
    try {
      yield {
        id: String(++count),
        text: '',
        truth: labelsInCell(truth, reading),
        answer: toAnswer(labelsInCell(answer, reading)),
      };
    } catch (error) {
      throw locate(error, { file: table.file, line });
    }
  }
}

/** The pairs in two files that are matched by order, or in one that holds both sides. */
export async function* readPairs(
  gold: string,
  predicted: string | undefined,
  reading: ScoreReading,
): AsyncIterable<Pair> {
  if (predicted === undefined) return yield* pairsInOneFile(gold, reading);
  if (gold === predicted && !isRereadable(gold))
    throw new BagwiseError('bad-option', 'a pipe can be only one of the two files.');
  const truths = await sideOf(gold, 'truth', reading);
  const answers = await sideOf(predicted, 'answers', { ...reading, split: undefined });
  yield* pairUp(
    truths as Items<Labelled>,
    answers,
    reading,
    [gold, predicted].map((path) => (path === '-' ? 'stdin' : path)),
  );
}
