import type { Controls } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import type { Executor, Job } from '../../base/jobs.js';
import { byCodePoint } from '../../base/labels.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices, RowSource } from '../../base/source.js';
import { checkVocabulary, type Recipe } from '../recipe.js';
import { checkLabels, checkRows, labelFilter } from './checks.js';

export interface LabelledRow extends Row {
  readonly labels: readonly string[];
}

/** Labelled rows in memory, for work that goes over them more than once. */
export interface Dataset {
  readonly rows: readonly LabelledRow[];
  /** In code point order. */
  readonly labels: readonly string[];
  readonly labelDocuments: Float64Array;
  readonly multiLabel: boolean;
  /** Of all the texts. */
  readonly characters: number;
  readonly columns: ColumnChoices;
  readonly executor: Executor;
}

const REMEDY =
  `Train on a sample, or stream all of it with ${option('method', 'multinomial')} (without ${option('calibrate')}, ${option('precision')} or ` +
  `${option('maxSize')}), here or with \`bagwise spark train\`.`;
const HELD = 'for auto, svm, calibration and cross-validation, which hold the data in memory';
const MOST_CHARACTERS = { most: 500_000_000, what: `characters of text ${HELD}`, remedy: REMEDY };
const MOST_ROWS = { most: 5_000_000, what: `rows ${HELD}`, remedy: REMEDY };

export const collectJob: Job<undefined, readonly Row[], Row[], void> = {
  name: 'collect',
  start: () => ({
    step: (rows) => rows.map(({ id, text, fields, labels, file, line }) => ({ id, text, fields, labels, file, line })),
    finish() {},
  }),
};

/** The labels of some rows, and how many of the rows have each. */
export function labellingOf(rows: readonly LabelledRow[]): Pick<Dataset, 'labels' | 'labelDocuments'> {
  const documents = new Map<string, number>();
  for (const row of rows) for (const label of row.labels) documents.set(label, (documents.get(label) ?? 0) + 1);
  const labels = [...documents.keys()].sort(byCodePoint);
  return { labels, labelDocuments: Float64Array.from(labels, (label) => documents.get(label) as number) };
}

/** Reads all labelled rows, applies the recipe's `labels` and `multiLabel`, and says what looks wrong. */
export async function readDataset(
  source: RowSource,
  recipe: Recipe,
  controls: Controls,
  needsFields: boolean = false,
): Promise<Dataset> {
  const read: LabelledRow[] = [];
  let unlabelled = 0;
  let held = 0;
  function onOutput(batch: Row[]): void {
    for (const row of batch) {
      if (row.labels === undefined) unlabelled++;
      else read.push(row as LabelledRow);
      if (row.labels !== undefined) held += row.text.length;
    }
    checkLimit(held, MOST_CHARACTERS);
    checkLimit(read.length, MOST_ROWS);
  }
  const fields = needsFields || recipe.fields !== undefined || recipe.rules !== undefined;
  await source.scan(collectJob, undefined, { ...controls, labels: true, fields, onOutput });
  checkRows(read.length, unlabelled, controls);

  const multiLabel = recipe.multiLabel || read.some((row) => row.labels.length !== 1);
  checkVocabulary(recipe, multiLabel);
  let rows = read;
  if (recipe.labels !== undefined) {
    const keeps = labelFilter(labellingOf(read).labels, recipe.labels, controls);
    rows = read
      .map((row) => ({ ...row, labels: row.labels.filter(keeps) }))
      .filter((row) => multiLabel || row.labels.length > 0);
  }
  const labelling = { ...labellingOf(rows), multiLabel };
  checkLimit(labelling.labels.length, LIMITS.labels);
  checkLabels(labelling, false, controls);
  const characters = rows.reduce((total, row) => total + row.text.length, 0);
  return { rows, ...labelling, characters, columns: source.columns, executor: source.executor };
}
