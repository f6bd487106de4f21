// Opens the one or two files of `score`. What their rows mean is decided in formats/answers/score.

import { statSync } from 'node:fs';
import type { Controls } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { pickOptions } from '../../base/options.js';
import { combineRules } from '../../base/relabelling/rules.js';
import type { Labelled, Predicted } from '../../evaluate/score/answers.js';
import { type Items, type Pair, pairUp } from '../../evaluate/score/pairs.js';
import { ANSWER_NAMES, answerColumn, TRUTH_NAMES, truthColumn } from '../../formats/answers/score/columns.js';
import { withoutHeader } from '../../formats/answers/score/header.js';
import { isCount } from '../../formats/answers/score/lines.js';
import { pairsIn, type Role, sideIn } from '../../formats/answers/score/pairs.js';
import type { ScoreFile, ScoreReading } from '../../formats/answers/score/rows.js';
import { holdsProse, profileOf } from '../../formats/detect/column-profiles.js';
import { namesIn } from '../../formats/detect/columns.js';
import { formatByEnding } from '../../formats/detect/endings.js';
import { SAMPLE_RECORDS } from '../../formats/detect/line-formats.js';
import { LabelCheck } from '../../formats/labels/block-labels.js';
import { findLabelForm } from '../../formats/labels/forms.js';
import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import type { RawRow } from '../../formats/pipeline/rows.js';
import { STANDARD_INPUT } from './input.js';
import { read } from './read.js';
import { readTable } from './read-table.js';

/** Whether a path can be opened again, which a pipe cannot. */
function isRereadable(path: string): boolean {
  return path !== STANDARD_INPUT && statSync(path, { throwIfNoEntry: false })?.isFIFO() !== true;
}

function readOptionsOf(reading: ScoreReading): ReadOptions & Controls {
  const { onNote, onProgress, signal } = reading;
  return { ...pickOptions(READ_OPTIONS, reading), onNote, onProgress, signal };
}

async function open(path: string, reading: ScoreReading): Promise<ScoreFile> {
  const { labelColumn, predictedColumn } = reading;
  const named = [labelColumn, predictedColumn].filter((name) => name !== undefined && !/^\d+$/.test(name)) as string[];
  const table = await readTable(path, [...TRUTH_NAMES, ...ANSWER_NAMES, ...named], readOptionsOf(reading));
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
  const file = path === STANDARD_INPUT ? 'stdin' : path;
  return { ...table, file, sample: first.map(({ cells }) => cells), rows: rows() };
}

/** A count above pairs with tabs or commas would be a ragged row of a table, so such a file is read as lines. */
async function openPairs(path: string, reading: ScoreReading): Promise<ScoreFile> {
  const format = reading.format ?? formatByEnding(path);
  if ([undefined, 'tsv', 'csv'].includes(format) && isRereadable(path)) {
    const lines = await open(path, { ...reading, format: 'lines' }).catch((error: unknown) => {
      if (!(error instanceof BagwiseError)) throw error;
    });
    if (lines !== undefined && isCount(lines.sample[0]?.[0] ?? '')) return lines;
  }
  return open(path, reading);
}

/** Whether the labels are not simply in one column: they are in several, in another file, or in a nest of objects. */
function hasLabelsElsewhere(table: ScoreFile, { labelsFrom, labelColumn }: ScoreReading): boolean {
  const { kind, names, sample } = table;
  if (labelsFrom !== undefined || namesIn(names, labelColumn).length > 1) return true;
  if ((kind !== 'table' && kind !== 'json') || names.length === 1) return false;
  const column = names.indexOf(truthColumn(table, labelColumn) ?? '');
  if (column < 0) return names.some((name, at) => holdsProse(profileOf(name, at, sample)));
  return (
    findLabelForm(
      [],
      sample.map((cells) => [cells[column]]),
      {},
    ).form !== undefined
  );
}

/** Stops at the end if the true labels could be read in two ways, as any other command does. */
async function* withLabelsChecked(
  pairs: AsyncIterable<Pair>,
  file: string,
  reading: ScoreReading,
): AsyncIterable<Pair> {
  const labels = new Set<string>();
  let isMultiLabel = reading.labelSeparator !== undefined;
  for await (const pair of pairs) {
    for (const label of labels.size > LIMITS.labels.most ? [] : (pair.truth ?? [])) labels.add(label);
    isMultiLabel ||= (pair.truth?.length ?? 0) > 1;
    yield pair;
  }
  const check = new LabelCheck();
  const origin = isMultiLabel ? 'listed' : 'cell';
  check.add({ file, labels: [...labels], origin, rules: combineRules(reading), isMultiLabel, blank: undefined });
  check.check();
}

function sideOf(path: string, table: ScoreFile, role: Role, reading: ScoreReading): Items<Predicted> {
  const isBare = table.kind === 'table' && !table.hasHeader && table.names.length > 1;
  const hasAnswers = role === 'answers' && answerColumn(table, reading.predictedColumn) !== undefined;
  // This is labelled data whose header and columns only the contents can tell, as they do for any other command.
  const needsReader = !hasAnswers && (isBare || hasLabelsElsewhere(table, reading));
  // Labels are named and renamed later, on both sides alike.
  if (needsReader && isRereadable(path))
    return read(path, { ...readOptionsOf(reading), rename: undefined, labelNames: undefined });
  return sideIn(table, role, reading);
}

/** The pairs in two files, or in one that holds both sides. */
export async function* readPairs(
  gold: string,
  predicted: string | undefined,
  reading: ScoreReading,
): AsyncIterable<Pair> {
  const mayHideHeader = ({ kind, hasHeader }: ScoreFile): boolean =>
    reading.header === undefined && !hasHeader && kind !== 'examples';
  if (predicted === undefined) {
    const table = await openPairs(gold, reading);
    const pairs = withLabelsChecked(pairsIn(table, reading), table.file, reading);
    const maySwap = (reading.labelColumn ?? reading.predictedColumn) === undefined;
    return yield* mayHideHeader(table) ? withoutHeader(pairs, maySwap, reading) : pairs;
  }
  if (gold === predicted && !isRereadable(gold)) {
    throw new BagwiseError('bad-option', 'a pipe can be only one of the two files.');
  }
  const ofAnswers = { ...reading, split: undefined, labelsFrom: undefined };
  const tables = [await open(gold, reading), await open(predicted, ofAnswers)];
  const truths = sideOf(gold, tables[0], 'truth', reading) as Items<Labelled>;
  const answers = sideOf(predicted, tables[1], 'answers', ofAnswers);
  const paired = pairUp(truths, answers, reading, [tables[0].file, tables[1].file]);
  const pairs = withLabelsChecked(paired, tables[0].file, reading);
  const areLists = tables.every((table) => mayHideHeader(table) && table.names.length === 1);
  yield* areLists ? withoutHeader(pairs, false, reading) : pairs;
}
