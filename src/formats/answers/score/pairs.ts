// The ways in which an open file gives `score` its truths, its answers, or both.

import { locate } from '../../../base/errors.js';
import { option } from '../../../base/remedies.js';
import type { Predicted } from '../../../evaluate/score/answers.js';
import { type Pair, toPair } from '../../../evaluate/score/pairs.js';
import { roleOf } from '../../detect/column-names.js';
import { formatByEnding } from '../../detect/endings.js';
import { answerColumn, soundsLikeTruth, truthColumn, unclear } from './columns.js';
import { labelLines, pairLines } from './lines.js';
import { answerReader, exampleReader, labelsInCell, type ScoreFile, type ScoreReading, sayTaken } from './rows.js';

export type Role = 'truth' | 'answers';

/** The labels of one of two files. Where a table of answers has a `predicted` column, its `label` is not the answer. */
export async function* sideIn(table: ScoreFile, role: Role, reading: ScoreReading): AsyncIterable<Predicted> {
  const { file, kind, names, sample, rows } = table;
  if (sample.length === 0) return;
  if (kind === 'lines') {
    for (const { text, line } of await labelLines(rows, reading.header)) {
      try {
        yield text === '' && reading.labelSeparator === undefined ? '' : labelsInCell(text, reading);
      } catch (error) {
        throw locate(error, { file, line });
      }
    }
    return;
  }
  const answers = role === 'answers' ? answerColumn(table, reading.predictedColumn) : undefined;
  const wanted = kind === 'examples' ? undefined : reading.labelColumn;
  const column = answers ?? (names.length === 1 && roleOf(names[0]) !== 'text' ? names[0] : truthColumn(table, wanted));
  if (column === undefined) {
    const remedy = `Choose with ${option(role === 'truth' ? 'labelColumn' : 'predictedColumn')}.`;
    throw unclear(table, `no column clearly holds the ${role}`, remedy);
  }
  sayTaken(table, { [role]: column }, reading);
  const itemIn = (role === 'truth' ? exampleReader : answerReader)(table, column, reading);
  for await (const row of rows) yield itemIn(row);
}

function columnsOfPairs(table: ScoreFile, reading: ScoreReading): Record<Role, string> {
  const { names, kind } = table;
  let truth = truthColumn(table, reading.labelColumn);
  let answers = answerColumn(table, reading.predictedColumn);
  if (kind !== 'examples' && names.length === 2 && names.every((name) => [undefined, 'label'].includes(roleOf(name)))) {
    const others = names.filter((name) => name !== answers);
    truth ??= others.find(soundsLikeTruth) ?? others[0];
    answers ??= names.find((name) => name !== truth);
  }
  if (answers === undefined) {
    const remedy = `Choose with ${option('predictedColumn')}, or name a second file.`;
    throw unclear(table, 'no column clearly holds the answers', remedy);
  }
  if (truth === undefined || truth === answers) {
    const remedy = `Choose with ${option('labelColumn')}, or name the true labels as a first file.`;
    throw unclear(table, 'no column clearly holds the truth', remedy);
  }
  return { truth, answers };
}

/** The pairs of a file that holds both sides: in two columns, or as two words on each line. */
export async function* pairsIn(table: ScoreFile, reading: ScoreReading): AsyncIterable<Pair> {
  const { file, kind, sample, rows } = table;
  if (sample.length === 0) return;
  let count = 0;
  if (kind === 'lines') {
    const separator = reading.delimiter ?? ((reading.format ?? formatByEnding(file)) === 'csv' ? /[,;]/ : undefined);
    for await (const { truth, answer, line } of pairLines(rows, file, separator, reading.header)) {
      try {
        yield toPair(labelsInCell(truth, reading), labelsInCell(answer, reading), ++count);
      } catch (error) {
        throw locate(error, { file, line });
      }
    }
    return;
  }
  const columns = columnsOfPairs(table, reading);
  sayTaken(table, columns, reading);
  const exampleIn = exampleReader(table, columns.truth, reading);
  const answerIn = answerReader(table, columns.answers, reading);
  for await (const row of rows) yield toPair(exampleIn(row), answerIn(row), ++count, reading.by);
}
