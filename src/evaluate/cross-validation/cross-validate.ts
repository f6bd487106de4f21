import { CONTROLS, type Controls } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { type Given, parseOptions, refuseUnknown } from '../../base/options.js';
import type { Examples } from '../../base/source.js';
import type { LabelledRow } from '../../learn/data/dataset.js';
import type { Recipe } from '../../learn/recipe.js';
import { Trainer } from '../../learn/trainer.js';
import { type Comparison, compareAll } from '../../metrics/comparisons.js';
import { type Evaluation, evaluationOf } from '../../metrics/evaluation.js';
import type { Method } from '../../model/model-data.js';
import type { Prediction } from '../../model/prediction.js';
import { type DetailOptions, type Findings, findingsOf, type PartialResult } from '../test/findings.js';
import {
  EXPERIMENT_OPTIONS,
  fitControls,
  pacer,
  readInOrder,
  recipesOf,
  splitAtFold,
  trainAndTest,
} from './experiment.js';
import { checkSplit, splitRows } from './splits.js';

export const DEFAULT_FOLDS = 10;
const ROWS_FOR_THREE_INNER_FOLDS = 300;
const ROWS_FOR_ONE_INNER_SAMPLE = 700;

/** The options of `train`, with one or more methods, and how to split the rows. */
export interface CrossValidateOptions extends Given<typeof EXPERIMENT_OPTIONS>, Controls {}

type FoldEvaluation = Pick<Evaluation, 'documents' | 'accuracy' | 'micro' | 'macro' | 'answered'>;

export interface CrossValidation {
  /** For each method, the evaluation of all its answers together, and that of each fold. */
  readonly results: readonly (Evaluation & { readonly method: Method; readonly folds: readonly FoldEvaluation[] })[];
  /** Every pair of methods. */
  readonly comparisons: readonly Comparison[];
}

function foldEvaluation({ tally }: PartialResult, beta: number): FoldEvaluation {
  const { documents, accuracy, micro, macro, answered } = evaluationOf(tally, beta);
  return { documents, accuracy, micro, macro, answered };
}

/**
 * Each fold's `auto` draws folds of its own for its blend and calibration, which multiplies the work. With more rows it
 * gets fewer, and in the end one held-out sample. A promise rests on the number of rows scored, so it keeps them all.
 */
function innerFoldsFor(rows: number, { precision, recall }: Recipe): number | undefined {
  if ((precision ?? recall) !== undefined || rows < ROWS_FOR_THREE_INNER_FOLDS) return undefined;
  return rows < ROWS_FOR_ONE_INNER_SAMPLE ? 3 : 1;
}

interface CrossValidationDetails extends DetailOptions {
  /** Whether to keep every row's prediction. */
  readonly predictions?: boolean;
  /** Receives the data's labels before any training, and may refuse them. */
  readonly onLabels?: (labels: readonly string[]) => void;
}

/** A row, answered by a method's model of the other folds. Folds count from 1. */
interface FoldPrediction {
  readonly row: LabelledRow;
  readonly prediction: Prediction;
  readonly method: Method;
  readonly fold: number;
}

/** `crossValidate`, with each method's findings in the order of the results. */
export async function crossValidateInDetail(
  examples: Examples,
  options: CrossValidateOptions,
  { mistakes, predictions: keepsPredictions, onLabels }: CrossValidationDetails = {},
): Promise<CrossValidation & { readonly findings: readonly Findings[]; readonly predictions: FoldPrediction[] }> {
  refuseUnknown(options, EXPERIMENT_OPTIONS, CONTROLS);
  const settings = parseOptions(EXPERIMENT_OPTIONS, options);
  checkSplit(settings);
  if (settings.holdout === undefined) settings.folds ??= DEFAULT_FOLDS;
  const recipes = recipesOf(options);
  const { onNote, onProgress, signal, threads } = options;
  const dataset = await readInOrder(examples, recipes[0], settings, { onNote, onProgress, signal, threads });
  onLabels?.(dataset.labels);
  const splits = splitRows(dataset, settings, settings.seed, options);
  const trainer = new Trainer(dataset, fitControls(options));
  const nextFit = pacer('cross-validating', recipes.length * splits.tested.length, options);

  const isScored = (row: number): boolean => splits.tested.includes(splits.foldOf[row]) && !dataset.rows[row].learnOnly;
  const groups = new Set(dataset.groupOf.filter((_, row) => isScored(row))).size;

  const runs = [];
  for (const recipe of recipes) {
    await trainer.counts(recipe);
    const mostFolds = splits.tested.length > 2 ? innerFoldsFor(dataset.rows.length, recipe) : undefined;
    const parts = [];
    const answered = new Map<Row, Omit<FoldPrediction, 'row'>>();
    for (const [at, fold] of splits.tested.entries()) {
      await nextFit();
      const keep = (row: Row, prediction: Prediction): void =>
        void answered.set(row, { prediction, method: recipe.method, fold: at + 1 });
      const details = { mistakes, onPrediction: keepsPredictions ? keep : undefined };
      parts.push(await trainAndTest(trainer, { ...recipe, mostFolds }, splitAtFold(dataset, splits, fold), details));
    }
    runs.push({
      method: recipe.method,
      findings: findingsOf(parts, settings.beta, groups),
      folds: parts.map((ofFold) => foldEvaluation(ofFold, settings.beta)),
      predictions: dataset.rows.flatMap((row) => {
        const found = answered.get(row);
        return found ? [{ row, ...found }] : [];
      }),
      right: Uint8Array.from(parts.flatMap(({ right }) => [...right])),
    });
  }
  return {
    results: runs.map(({ method, findings, folds }) => ({ method, ...findings.evaluation, folds })),
    comparisons: compareAll(runs),
    findings: runs.map(({ findings }) => findings),
    predictions: runs.flatMap(({ predictions }) => predictions),
  };
}

/**
 * Measures a way of training: each fold of the examples is answered by a model that was trained on the others.
 * Folds are stratified and seeded, and copies of a text stay together.
 *
 * @example
 * const { results, comparisons } = await crossValidate(examples, { method: ['multinomial', 'svm'], folds: 5 });
 */
export async function crossValidate(examples: Examples, options: CrossValidateOptions = {}): Promise<CrossValidation> {
  const { results, comparisons } = await crossValidateInDetail(examples, options);
  return { results, comparisons };
}
