import type { Controls } from '../../base/controls.js';
import type { Executor } from '../../base/jobs.js';
import type { Layout, ParsedRow } from '../../formats/pipeline/rows.js';
import { readRows } from '../../learn/data/dataset.js';
import type { Recipe } from '../../learn/recipe.js';
import { hasLabelSets } from '../../picking/pick.js';
import type { Files } from './files.js';

/** Texts to label, some of which may have labels already, with all that it takes to write their rows out again. */
export interface Pile {
  readonly rows: readonly ParsedRow[];
  readonly layout: Layout;
  readonly multiLabel: boolean;
  /** Where labels go: the column that they were read from, or else a new one. */
  readonly labelColumn: string;
  readonly executor: Executor;
}

/** A pile's label column must be known by its name, since any other column of few values would pass for one. */
export async function readPile(files: Files, recipe: Recipe, controls: Controls, needsLabels = false): Promise<Pile> {
  const request = { withPile: true, labels: needsLabels || ('named' as const), own: true };
  const rows = await readRows(files, recipe, controls, request);
  const layout = files.layout as Layout;
  const multiLabel = recipe.multiLabel || layout.listsLabels === true || hasLabelSets(rows);
  const named = files.columns.labelColumn;
  const isNew = named !== undefined && rows.every(({ labels }) => labels === undefined) && !named.includes(',');
  const usual = ['label', 'labels'].find((name) => layout.names.includes(name)) ?? (multiLabel ? 'labels' : 'label');
  return {
    rows,
    layout,
    multiLabel,
    labelColumn: layout.labelColumn ?? (isNew ? named : usual),
    executor: files.executor,
  };
}
