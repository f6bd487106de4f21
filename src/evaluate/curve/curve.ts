import { CONTROLS } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { refuseUnknown } from '../../base/options.js';
import { option } from '../../base/remedies.js';
import type { Examples } from '../../base/source.js';
import type { Measure } from '../../counts/options.js';
import { eligibleTerms } from '../../counts/selection.js';
import type { Recipe } from '../../learn/recipe.js';
import { Trainer } from '../../learn/trainer.js';
import type { Evaluation } from '../../metrics/evaluation.js';
import type { Method } from '../../model/model-data.js';
import { fitControls, pacer, readInOrder, recipesOf, trainAndTest } from '../cross-validation/experiment.js';
import { checkKnownLabels } from '../test/evaluate.js';
import { findingsOf } from '../test/findings.js';
import { CURVE_OPTIONS, type CurveOptions, curveSettingsOf } from './options.js';
import { splitsOfData, splitWithTestData } from './splits.js';
import { type Step, sampleRows, stepsOf } from './steps.js';

export interface CurvePoint extends Evaluation {
  readonly method: Method;
  /** How the terms were selected. `null` in a curve over size. */
  readonly by: Measure | null;
  /** The number of training rows, or the K of the selection. */
  readonly x: number;
  /** Whether nothing was left out. `x` is then the number of training rows, or of terms in the data. */
  readonly all: boolean;
}

/** A point that is still to be measured. */
interface Trial extends Pick<CurvePoint, 'by' | 'x' | 'all'> {
  readonly recipe: Recipe;
  /** How many of the training rows to use, if not all. */
  readonly size?: number;
}

function trialsOverSize(recipe: Recipe, steps: readonly Step[], limit: number): Trial[] {
  return steps.map((step) => ({
    recipe,
    by: null,
    ...(step === 'all' ? { x: limit, all: true } : { x: step, all: false, size: step }),
  }));
}

function trialsOverFeatures(
  recipe: Recipe,
  steps: readonly Step[],
  limit: number,
  measures: readonly Measure[],
): Trial[] {
  const selecting = (select: Recipe['select']): Recipe => ({ ...recipe, select, given: { ...recipe.given, select } });
  const unselected = selecting(undefined);
  return measures.flatMap((by) =>
    steps.map((step) =>
      step === 'all'
        ? { recipe: unselected, by, x: limit, all: true }
        : { recipe: selecting(`${by}:${step}`), by, x: step, all: false },
    ),
  );
}

/** Quality against the number of training rows, or of selected terms, for each method and measure. */
export async function curve(examples: Examples, options: CurveOptions): Promise<{ points: CurvePoint[] }> {
  refuseUnknown(options, CURVE_OPTIONS, CONTROLS, { test: true });
  const settings = curveSettingsOf(options);
  const { over, at, by: measures = ['mi'], labels, seed, beta } = settings;
  const recipes = recipesOf(options);
  const once = fitControls(options);
  const controls = { ...once, onProgress: options.onProgress, threads: options.threads };
  const dataset = await readInOrder(examples, recipes[0], settings, controls);
  const splits =
    options.test === undefined
      ? splitsOfData(dataset, settings, controls)
      : [await splitWithTestData(dataset, options.test, recipes[0], controls)];
  const trainer = new Trainer(dataset, once);

  const trials: Trial[] = [];
  for (const recipe of recipes) {
    const counts = await trainer.counts(recipe);
    if (over === 'size') {
      const limit = splits.reduce((least, { training }) => Math.min(least, training.length), dataset.rows.length);
      const least = dataset.multiLabel ? limit / 100 : dataset.labels.length;
      trials.push(...trialsOverSize(recipe, stepsOf(at, { least, limit, noun: 'training row' }, once), limit));
    } else {
      const limit = eligibleTerms(counts, recipe).length;
      trials.push(...trialsOverFeatures(recipe, stepsOf(at, { least: 1, limit, noun: 'term' }, once), limit, measures));
    }
  }

  const nextFit = pacer('measuring', trials.length * splits.length, controls);
  const points: CurvePoint[] = [];
  for (const { recipe, size, ...point } of trials) {
    // With all terms, the measure makes no difference.
    const twin = points.find(({ method, all }) => point.all && all && method === recipe.method);
    const parts = [];
    for (const split of splits) {
      await nextFit();
      if (twin !== undefined) continue;
      const training = size === undefined ? split.training : sampleRows(dataset, split.training, size, seed);
      parts.push(await trainAndTest(trainer, recipe, { ...split, training }, { labels }));
    }
    const measured = twin
      ? { ...twin, ...point }
      : { method: recipe.method, ...findingsOf(parts, beta).evaluation, ...point };
    if (measured.documents === 0)
      throw new BagwiseError('mismatch', `no row of ${option('test')} has any of ${option('labels')}.`);
    checkKnownLabels(measured, dataset.labels, once);
    points.push(measured);
  }
  return { points };
}
