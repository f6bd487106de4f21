// What cross-validation and curves share: several recipes, fitted many times on one dataset.

import type { Controls, Note } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { choice, list } from '../../base/kinds.js';
import { type Declarations, parseOptions } from '../../base/options.js';
import { type Examples, toSource } from '../../base/source.js';
import { type Dataset, datasetOf, readRows } from '../../learn/data/dataset.js';
import { LEARNING_OPTIONS, TRAIN_OPTION_GROUPS, TRAIN_OPTIONS } from '../../learn/options.js';
import { type Recipe, toRecipe } from '../../learn/recipe.js';
import type { Trainer } from '../../learn/trainer.js';
import { BETA_OPTION } from '../../metrics/evaluation.js';
import { METHODS } from '../../model/model-data.js';
import { Evaluator, type EvaluatorOptions } from '../test/evaluator.js';
import type { PartialResult } from '../test/findings.js';
import { withWords } from '../test/mistake-words.js';
import { knownBags } from './known-bags.js';
import { inOrderOf } from './order.js';
import { type FoldAssignment, SPLIT_OPTIONS, type SplitSettings } from './splits.js';

const METHODS_OPTION = {
  /** Several are compared on the same rows. */
  method: {
    kind: list(choice(METHODS)),
    argument: 'a,b',
    help: `one or more of ${METHODS.join(', ')} (default: ${LEARNING_OPTIONS.method.default})`,
  },
} as const satisfies Declarations;

/** Under the headings of `--help`. */
export const RECIPES_OPTION_GROUPS = { ...TRAIN_OPTION_GROUPS, Learning: { ...LEARNING_OPTIONS, ...METHODS_OPTION } };

export const EXPERIMENT_OPTIONS = { ...TRAIN_OPTIONS, ...METHODS_OPTION, ...SPLIT_OPTIONS, ...BETA_OPTION } as const;

/** One for each method. Without any, the one that `train` would use. */
export function recipesOf(options: object): Recipe[] {
  const { method: methods = [undefined] } = parseOptions(METHODS_OPTION, options);
  return methods.map((method) => toRecipe({ ...options, method }));
}

/** The labelled rows, in the order of `orderColumn` if that is given. */
export async function readInOrder(
  examples: Examples,
  recipe: Recipe,
  { orderColumn }: SplitSettings,
  controls: Controls,
): Promise<Dataset> {
  const source = toSource(examples, controls);
  const rows = await readRows(source, recipe, controls, { keep: orderColumn === undefined ? [] : [orderColumn] });
  return datasetOf(orderColumn === undefined ? rows : inOrderOf(rows, orderColumn), recipe, source, controls);
}

/** For the many fits of an experiment: each note is given once, and progress is the experiment's to report. */
export function fitControls({ onNote, signal }: Controls): Controls {
  const said = new Set<string>();
  function sayOnce(note: Note): void {
    if (!said.has(note.message)) onNote?.(note);
    said.add(note.message);
  }
  return { onNote: onNote && sayOnce, signal };
}

/** Returns what to await before each fit. It reports progress, and pauses so that a page can paint and an abort arrive. */
export function pacer(stage: string, total: number, { onProgress, signal }: Controls): () => Promise<void> {
  let done = 0;
  return async () => {
    onProgress?.({ stage, done: done++, total });
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
  };
}

/** Rows to train on, and rows to test on. */
export interface TrainTestSplit {
  readonly training: Uint32Array;
  readonly test: readonly Row[];
  /** The test rows' numbers in the dataset, if they are from it. */
  readonly numbers?: Uint32Array;
}

export function splitAtFold({ rows }: Dataset, { foldOf }: FoldAssignment, fold: number): TrainTestSplit {
  const [training, numbers]: number[][] = [[], []];
  for (let row = 0; row < rows.length; row++) {
    if (foldOf[row] !== fold) training.push(row);
    else if (!rows[row].learnOnly) numbers.push(row);
  }
  return {
    training: new Uint32Array(training),
    test: numbers.map((row) => rows[row]),
    numbers: new Uint32Array(numbers),
  };
}

/** Trains and tests once: the result, and whether each test row was answered rightly. */
export async function trainAndTest(
  trainer: Trainer,
  recipe: Recipe,
  { training, test, numbers }: TrainTestSplit,
  options: EvaluatorOptions,
): Promise<PartialResult & { right: Uint8Array }> {
  const model = await trainer.fit(recipe, training);
  const evaluator = new Evaluator(model, { outside: recipe.outside, ...options });
  // A final model may have chosen text settings of its own, so it reads the texts again.
  const bagOf =
    numbers && model.open ? knownBags(await trainer.corpus(recipe), model.classifier.terms.weights.terms) : undefined;
  const right = new Uint8Array(test.length);
  for (let at = 0; at < test.length; at++) if (evaluator.add(test[at], numbers && bagOf?.(numbers[at]))) right[at] = 1;
  const { tally, mistakes } = evaluator.summary();
  return { tally, mistakes: mistakes.map((mistake) => withWords(model, mistake)), right };
}
