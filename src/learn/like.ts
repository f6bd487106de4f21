// Training a model again as an earlier one was trained.

import { BagwiseError } from '../base/errors.js';
import { parseOptions, pickOptions } from '../base/options.js';
import { option } from '../base/remedies.js';
import type { RowSource } from '../base/source.js';
import { Model } from '../model/model.js';
import { encoderOf } from '../model/sharing.js';
import { type RecipeOptions, TRAIN_OPTIONS } from './options.js';
import { PRESETS } from './presets.js';
import { changedOptions } from './recipe.js';

/** A model's method, text settings and targets, as options of `train`. Those that are `given`, and their preset, win. */
export function optionsLike(model: Model, given: object): RecipeOptions {
  if (!(model instanceof Model)) throw new BagwiseError('bad-option', `${option('like')} must be a model.`);
  const { method, multiLabel, open, settings } = model.describe();
  const isCountModel = method !== 'auto' && method !== 'svm';
  const stored = { ...settings, multiLabel, encoder: encoderOf(model), calibrate: isCountModel && !open };
  const own = pickOptions(TRAIN_OPTIONS, given);
  const { preset } = parseOptions({ preset: TRAIN_OPTIONS.preset }, own);
  return { method, ...changedOptions(TRAIN_OPTIONS, stored), ...(preset && PRESETS[preset]), ...own };
}

/** A source that is read by the model's columns, where the user names none. */
export function withColumnsOf({ data: { reading } }: Model, source: RowSource): RowSource {
  const { textColumn, labelColumn, idColumn, labelSeparator, repeats } = reading.columns;
  const remembered = { textColumn, labelColumn, idColumn, labelSeparator, repeats };
  const named = Object.entries(source.columns).filter(([, value]) => value !== undefined);
  return {
    scan: (job, setup, options) =>
      source.scan(job, setup, { ...options, columns: { ...options.columns, ...remembered } }),
    executor: source.executor,
    isFromProgram: source.isFromProgram,
    columns: { ...remembered, ...Object.fromEntries(named) },
  };
}
