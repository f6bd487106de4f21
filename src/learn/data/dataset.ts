import type { Controls } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import type { Executor, Job } from '../../base/jobs.js';
import { byCodePoint } from '../../base/labels.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import { noteRespellings, respellings, respelt } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import {
  type ColumnChoices,
  columnsToStore,
  type RowSource,
  type ScanOptions,
  withLabelRules,
} from '../../base/source.js';
import { VECTOR_PROPERTY } from '../../encoder/given-vectors.js';
import { usesFields } from '../../text/options.js';
import { findGroups, type Groups } from '../folds/groups.js';
import { checkVocabulary, isCountRecipe, type Recipe } from '../recipe.js';
import { checkLabels, checkRows, labelFilter } from './checks.js';
import { checkRoleColumns, type RowRoles, roleColumns, rolesOf } from './row-roles.js';

export interface LabelledRow extends Row, RowRoles {
  readonly labels: readonly string[];
  /** Its label is the `outside` one: it fits none of the dataset's labels. */
  readonly isOutside?: boolean;
}

/** Labelled rows in memory, for work that goes over them more than once. What is derived from them goes in columns, by row. */
export interface Dataset extends Groups {
  readonly rows: readonly LabelledRow[];
  /** Each row's labels, as positions in `labels`. */
  readonly labelIds: readonly (readonly number[])[];
  /** In code point order, without the `outside` one. */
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

export const collectJob: Job<undefined, readonly (Row & { own?: unknown })[], Row[], void> = {
  name: 'collect',
  start: () => ({
    step: (rows) =>
      rows.map(({ id, text, fields, labels, unjudged, kept, file, line, own }) => ({
        id,
        text,
        fields,
        labels,
        unjudged,
        kept,
        file,
        line,
        own,
      })),
    finish() {},
  }),
};

/** The labels of some rows, and how many of the rows have each. */
function labellingOf(rows: readonly LabelledRow[], except?: string): Pick<Dataset, 'labels' | 'labelDocuments'> {
  const documents = new Map<string, number>();
  for (const row of rows) for (const label of row.labels) documents.set(label, (documents.get(label) ?? 0) + 1);
  const labels = [...documents.keys()].filter((label) => label !== except).sort(byCodePoint);
  return { labels, labelDocuments: Float64Array.from(labels, (label) => documents.get(label) as number) };
}

/** What rows in memory keep of their source. */
export type RowOrigin = Pick<Dataset, 'columns' | 'executor'>;

export interface RowRequest extends Pick<ScanOptions<unknown>, 'columns'> {
  /** Whether rows without labels, the pile, are held too. Otherwise they are skipped, with a warning. */
  readonly withPile?: boolean;
  /** More columns for `Row.kept`. */
  readonly keep?: readonly string[];
  readonly labels?: true | 'optional' | 'named';
  /** Whether the rows will be shown and written out again, and so need their fields and their own columns. */
  readonly own?: boolean;
}

/** Reads all rows into memory, with the columns that the recipe names. */
export async function readRows(
  source: RowSource,
  recipe: Recipe,
  controls: Controls,
  { withPile = false, keep = [], columns, labels = true, own = false }: RowRequest = {},
): Promise<Row[]> {
  const rows: Row[] = [];
  let skipped = 0;
  let characters = 0;
  function onOutput(batch: Row[]): void {
    for (const row of batch) {
      if (row.labels === undefined && !withPile) skipped++;
      else characters += rows[rows.push(row) - 1].text.length;
    }
    checkLimit(characters, MOST_CHARACTERS);
    checkLimit(rows.length, MOST_ROWS);
  }
  // A program's examples may bring vectors unasked. A file's column must be named.
  const vectors = recipe.vectorColumn ?? (source.isFromProgram ? VECTOR_PROPERTY : []);
  const needs = {
    labels,
    columns,
    own,
    fields: own || usesFields(recipe),
    keep: [...roleColumns(recipe), ...keep].concat(vectors),
  };
  await withLabelRules(source, recipe).scan(collectJob, undefined, { ...controls, ...needs, onOutput });
  checkRows(rows.length, skipped, controls);
  return (recipe.exactLabels ?? source.columns.exactLabels) ? rows : withOneSpelling(rows, recipe, controls);
}

/** Gives each label its commonest spelling. The `outside` label is spelt as its option is. */
function withOneSpelling(rows: Row[], { outside }: Recipe, controls: Controls): Row[] {
  const { labels, labelDocuments } = labellingOf(rows.filter((row): row is LabelledRow => row.labels !== undefined));
  const changes = respellings(labels, labelDocuments, outside === undefined ? [] : [outside]);
  if (changes.size === 0) return rows;
  noteRespellings(changes, controls);
  return rows.map((row) => ({
    ...row,
    labels: row.labels && respelt(row.labels, changes),
    unjudged: row.unjudged && respelt(row.unjudged, changes),
  }));
}

/** Keeps the labels that the recipe chooses. With one label a document, a row that is left with none goes too. */
function withChosenLabels(rows: LabelledRow[], recipe: Recipe, multiLabel: boolean, controls: Controls): LabelledRow[] {
  if (recipe.labels === undefined) return rows;
  const isChosen = labelFilter(labellingOf(rows).labels, recipe, controls);
  return rows
    .map((row) => (row.isOutside ? row : { ...row, labels: row.labels.filter(isChosen) }))
    .filter((row) => multiLabel || row.labels.length > 0);
}

function checkMethod(rows: readonly LabelledRow[], recipe: Recipe): void {
  const partial = isCountRecipe(recipe) && rows.find(({ unjudged }) => unjudged !== undefined);
  if (!partial) return;
  const problem = `some labels of this row were not judged, and ${option('method', recipe.method)} would count them as absent.`;
  throw new BagwiseError('bad-input', `${problem} Use ${option('method', 'auto')}, or fill them in.`, partial);
}

/** The dataset of those rows that have labels. It applies the recipe's options on rows, and says what looks wrong. */
export function datasetOf(
  all: readonly Row[],
  recipe: Recipe,
  { columns, executor }: RowOrigin,
  controls: Controls,
): Dataset {
  const labelled = all.filter((row): row is LabelledRow => row.labels !== undefined);
  checkRoleColumns(labelled, recipe, controls);
  const read = labelled.map((row): LabelledRow => {
    const isOutside = row.labels.length === 1 && row.labels[0] === recipe.outside;
    // Spreading would take several times as long, and make objects that are slow to read.
    return Object.assign({}, row, rolesOf(row, recipe), { isOutside });
  });
  const multiLabel = recipe.multiLabel || read.some((row) => row.labels.length !== 1);
  checkVocabulary(recipe, multiLabel);
  checkMethod(read, recipe);
  const rows = withChosenLabels(read, recipe, multiLabel, controls);
  const labelling = { ...labellingOf(rows, recipe.outside), multiLabel };
  checkLimit(labelling.labels.length, LIMITS.labels);
  checkLabels(labelling, false, controls);
  const idOf = new Map(labelling.labels.map((label, id) => [label, id]));
  const labelIds = rows.map(({ labels }) => labels.map((label) => idOf.get(label)).filter((id) => id !== undefined));
  const characters = rows.reduce((total, row) => total + row.text.length, 0);
  return {
    rows,
    labelIds,
    ...labelling,
    ...findGroups(rows),
    characters,
    columns: columnsToStore(columns, recipe),
    executor,
  };
}

export async function readDataset(
  source: RowSource,
  recipe: Recipe,
  controls: Controls,
  request?: RowRequest,
): Promise<Dataset> {
  return datasetOf(await readRows(source, recipe, controls, request), recipe, source, controls);
}
