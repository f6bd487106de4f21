import { type Controls, warn } from '../base/controls.js';
import { option } from '../base/remedies.js';
import type { RecipeOptions } from './options.js';
import { isOpenRecipe, type Recipe } from './recipe.js';

/** Whoever tunes an option that does nothing would take the unchanged result for a finding. */
export function warnOfIdleOptions(recipe: Recipe, controls: Controls): void {
  const { method, ngrams, fields, tokenPattern, given } = recipe;
  const withoutFolds =
    isOpenRecipe(recipe) && `${option('method', method)}, which draws no folds without ${option('calibrate')}`;
  const hasTokens = ngrams?.[1] !== 0 || fields !== undefined;
  const withoutTokens = !hasTokens && option('ngrams', 0);
  const causes: { [Name in keyof RecipeOptions]: string | false } = {
    alpha: (method === 'svm' || method === 'majority') && option('method', method),
    prior: method === 'complement' && option('method', 'complement'),
    symbols: tokenPattern === undefined ? withoutTokens : option('tokenPattern'),
    encoder: method !== 'auto' && option('method', method),
    vectorColumn: method !== 'auto' && option('method', method),
    distill: method !== 'auto' && option('method', method),
    groupColumn: withoutFolds,
    learnOnlyColumn: withoutFolds,
    tokenPattern: withoutTokens,
    stem: withoutTokens,
    stopWords: withoutTokens,
  };
  for (const [name, cause] of Object.entries(causes)) {
    if (cause && Object.hasOwn(given, name)) warn(controls, `${option(name)} has no effect with ${cause}.`);
  }
}
