import { CONTROLS, type Controls, inform } from '../base/controls.js';
import type { Row } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import type { Executor } from '../base/jobs.js';
import { integer, labelsIn } from '../base/kinds.js';
import { type Declarations, type Given, parseOptions, refuseUnknown } from '../base/options.js';
import { counted } from '../base/phrases.js';
import { speltAs } from '../base/relabelling/spellings.js';
import { option } from '../base/remedies.js';
import { type Examples, toSource } from '../base/source.js';
import { encoderFor } from '../encoder/lookup.js';
import { readRows } from '../learn/data/dataset.js';
import { isLearnOnly } from '../learn/data/row-roles.js';
import { TRAIN_OPTIONS, type TrainOptions } from '../learn/options.js';
import { type Recipe, toRecipe } from '../learn/recipe.js';
import { Draw, RANDOM_EVERY } from './draw.js';
import { Picker } from './picker.js';

/** The characters of the pile that are encoded: about a minute's work for one core. */
const MOST_ENCODED = 800_000;

export const PICK_OPTIONS = {
  /** How many rows to pick. */
  count: { kind: integer(1), argument: 'n', default: 50, help: 'how many rows to pick' },
} as const satisfies Declarations;

/** The options of `train`, in which `labels` may name labels that no row has yet. */
export interface PickOptions extends TrainOptions, Given<typeof PICK_OPTIONS> {}

/** A row that is worth labelling. */
export interface PickedRow {
  /** Its position among the examples, from 0. */
  readonly index: number;
  readonly id: string;
  readonly text: string;
  /**
   * The model's guess or, with many labels a text, its guesses. A random row has none, so that it tests the model
   * fairly. Nor has a text in which the model knows nothing.
   */
  readonly suggested: string | readonly string[] | null;
  /** False for the random rows. Keep it with the label: `train` then measures itself on those rows alone. */
  readonly learnOnly: boolean;
}

export const hasLabelSets = (rows: readonly Row[]): boolean =>
  rows.some(({ labels }) => labels !== undefined && labels.length !== 1);

/** `pick`, for rows that have been read. */
export async function pickRows(
  rows: readonly Row[],
  count: number,
  recipe: Recipe,
  executor: Executor,
  controls: Controls,
): Promise<PickedRow[]> {
  const draw = new Draw(rows, recipe.seed);
  const labelled = rows.filter(({ labels }) => labels !== undefined);
  const taken = draw.textsOf([...rows.keys()].filter((row) => rows[row].labels !== undefined));
  if (draw.order.every((row) => taken.has(row))) {
    const remedy = `Add rows without one. To label these afresh, give ${option('labelColumn')} the name of a new column.`;
    throw new BagwiseError('too-little-data', `there is no text without a label. ${remedy}`);
  }
  const multiLabel = recipe.multiLabel || hasLabelSets(labelled);
  const known = [...new Set(labelled.flatMap(({ labels = [] }) => labels))];
  const named = speltAs(known, labelsIn(recipe.given.labels, known) ?? []);
  const candidates = draw.candidates(taken);
  const encoder = recipe.encoder === undefined ? undefined : (await encoderFor(recipe.encoder, controls)).remembering();
  const tools = { encoder, charactersAtOnce: MOST_ENCODED, executor };
  const picker = new Picker(
    candidates.map((row) => rows[row]),
    recipe,
    tools,
    controls,
  );
  const picked = await picker.pick({ labelled, named, multiLabel }, new Set(), count);
  const queue = picked.map(({ candidate, suggestions }) => ({ row: candidates[candidate], suggestions })).reverse();
  const anyChosen = picked.length > 0 || labelled.some((row) => isLearnOnly(row, recipe.learnOnlyColumn));
  if (picked.length === 0 && candidates.length > 0) {
    inform(
      controls,
      `The rows are all random, since there are not yet two labels to tell apart. ${option('labels')} names some.`,
    );
  }

  const batch: PickedRow[] = [];
  while (batch.length < count) {
    const drawn = draw.nextRandom(taken, anyChosen);
    const chosen = drawn?.isFair && batch.length % RANDOM_EVERY === 0 ? undefined : queue.pop();
    const index = chosen?.row ?? drawn?.row;
    if (index === undefined) break;
    taken.add(index);
    const guesses = chosen?.suggestions ?? [];
    const suggested = guesses.length === 0 ? null : multiLabel ? guesses : guesses[0];
    batch.push({ index, id: rows[index].id, text: rows[index].text, suggested, learnOnly: !!chosen || !drawn?.isFair });
  }
  if (batch.length < count) inform(controls, `The data has only ${counted(batch.length, 'text')} without a label.`);
  return batch;
}

/**
 * The examples without a label that are most worth labelling next. A model learns from the others, and picks those
 * of which it is least sure. Every fifth is random instead, for an honest estimate.
 *
 * @example
 * for (const { index, text, learnOnly } of await pick(examples, { count: 20, labels: ['billing', 'delivery'] })) {
 *   examples[index] = { text, label: await ask(text), learnOnly };
 * }
 */
export async function pick(examples: Examples, options: PickOptions = {}): Promise<PickedRow[]> {
  refuseUnknown(options, PICK_OPTIONS, TRAIN_OPTIONS, CONTROLS);
  const { count } = parseOptions(PICK_OPTIONS, options);
  const recipe = toRecipe(options);
  const source = toSource(examples, options);
  const { onNote, onProgress, signal } = options;
  const controls = { onNote, onProgress, signal };
  const rows = await readRows(source, recipe, controls, { withPile: true, labels: 'named' });
  return pickRows(rows, count, recipe, source.executor, controls);
}
