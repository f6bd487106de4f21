import { BagwiseError } from '../base/errors.js';
import { type Declarations, type Parsed, parseOptions, pickOptions } from '../base/options.js';
import { option } from '../base/remedies.js';
import { BAYES_OPTIONS, type CountMethod, type CountSettings, SELECTION_OPTIONS } from '../counts/options.js';
import { createAnalyser } from '../text/analyser.js';
import type { TextSettings } from '../text/options.js';
import { languageName } from '../text/tokens/languages.js';
import { checkEncoderOptions, namesLabels } from './encoder/options.js';
import { type RecipeOptions, TARGET_OPTIONS, TRAIN_OPTIONS } from './options.js';
import { PRESETS } from './presets.js';

/** Checked options, with the preset and the defaults applied. Text options that nobody gave are still undefined. */
export interface Recipe extends Parsed<typeof TRAIN_OPTIONS> {
  /** The options that the user or the preset gave. They override what `auto` would choose. */
  readonly given: RecipeOptions;
  /** Lowers the number of folds on which auto and svm fit their blend. 1 stands for a single held-out sample. */
  readonly mostFolds?: number;
}

/** Checks the training options among `options`. Other keys are left aside. */
export function toRecipe(options: object): Recipe {
  const own = pickOptions(TRAIN_OPTIONS, options);
  const name = parseOptions(TRAIN_OPTIONS, own).preset;
  const preset = name === undefined ? {} : PRESETS[name];
  const keepsAll = own.method === undefined || own.method === preset.method;
  const given = {
    ...(keepsAll ? preset : pickOptions(TRAIN_OPTIONS, { fields: preset.fields, rules: preset.rules })),
    ...own,
  };
  const recipe = { ...parseOptions(TRAIN_OPTIONS, given), given };
  checkVocabulary(recipe, recipe.multiLabel);
  checkEncoderOptions(recipe);
  if (recipe.weightColumn !== undefined && isCountRecipe(recipe)) {
    const problem = `${option('method', recipe.method)} counts each row once.`;
    throw new BagwiseError(
      'bad-option',
      `${problem} For ${option('weightColumn')}, use ${option('method', 'auto')} or ${option('method', 'svm')}.`,
    );
  }
  return recipe;
}

export function checkVocabulary({ vocabulary, method, oneVsRest }: Recipe, multiLabel: boolean): void {
  if (vocabulary === 'shared' || (method === 'multinomial' && !oneVsRest && !multiLabel)) return;
  const problem = `${option('vocabulary', 'per-label')} is a variant of ${option('method', 'multinomial')} with one label a document, without ${option('oneVsRest')}.`;
  throw new BagwiseError('bad-option', problem);
}

export function isCountRecipe({ method }: Recipe): boolean {
  return method !== 'auto' && method !== 'svm';
}

/** Whether the recipe gives an open model, which can be trained in one pass over a stream. */
export function isOpenRecipe(recipe: Recipe): boolean {
  const hasTargets = Object.keys(pickOptions(TARGET_OPTIONS, recipe)).length > 0;
  return isCountRecipe(recipe) && !recipe.calibrate && !hasTargets && recipe.maxSize === undefined;
}

export function countSettingsOf(recipe: Recipe): CountSettings {
  return { method: recipe.method as CountMethod, ...parseOptions({ ...BAYES_OPTIONS, ...SELECTION_OPTIONS }, recipe) };
}

export type TextDefaults = Pick<TextSettings, 'ngrams' | 'chars' | 'symbols'> &
  Partial<Pick<TextSettings, 'stripAccents' | 'mask' | 'symbolEvidence'>>;

/** Single tokens and nothing else, as in the textbook. */
const TEXTBOOK: TextDefaults = { ngrams: [1, 1], chars: [0, 0], symbols: false };

/** The recipe's text options as a model stores them. A bad pattern, rule or language is refused here. */
export async function textSettingsOf(recipe: Recipe, defaults: TextDefaults = TEXTBOOK): Promise<TextSettings> {
  const { tokenPattern, stem, stopWords, fields, rules } = recipe;
  // A switch that changes nothing is left out, so that equal models are equal bytes and can be merged.
  const switched = <Name extends keyof TextDefaults>(
    name: Name,
    idle: boolean,
  ): Recipe[Name] | TextDefaults[Name] | undefined =>
    recipe[name] === idle && defaults[name] === undefined ? undefined : (recipe[name] ?? defaults[name]);
  const settings: TextSettings = {
    ngrams: recipe.ngrams ?? defaults.ngrams,
    chars: recipe.chars ?? defaults.chars,
    symbols: recipe.symbols ?? defaults.symbols,
    keepCase: recipe.keepCase ?? false,
    tokenPattern,
    stem: stem === undefined ? undefined : (languageName(stem) ?? stem),
    stopWords: undefined,
    fields,
    rules,
    remove: recipe.remove?.length ? recipe.remove : undefined,
    markdown: recipe.markdown || undefined,
    stripAccents: switched('stripAccents', false),
    mask: switched('mask', false),
    symbolEvidence: switched('symbolEvidence', true),
  };
  if (settings.ngrams[1] === 0 && settings.chars[1] === 0 && fields === undefined && rules === undefined) {
    throw new BagwiseError(
      'bad-option',
      `with ${option('ngrams', 0)} and no ${option('chars')}, ${option('fields')} or ${option('rules')}, a text has no terms. Turn one on.`,
    );
  }
  const analyser = await createAnalyser(settings);
  if (rules !== undefined) settings.rules = analyser.rules.map((rule) => rule.source).join('\n');
  if (stopWords !== undefined)
    settings.stopWords = await (await import('../text/tokens/stop-words.js')).stopTokens(stopWords, settings);
  return settings;
}

export function selectsTerms({ select, minCount, dropShared }: Recipe): boolean {
  return select !== undefined || minCount > 1 || dropShared;
}

/** The declared options that differ from their defaults. Giving a default then changes nothing in a model's file. */
export function changedOptions(declarations: Declarations, parsed: object): Record<string, unknown> {
  const given = Object.entries(pickOptions(declarations, parsed));
  return Object.fromEntries(given.filter(([name, value]) => value !== declarations[name].default));
}

/** Whether rows without labels may have a use: to learn from label names, or to distill. */
export function usesPile(recipe: Recipe): boolean {
  return recipe.method === 'auto' && (recipe.distill || namesLabels(recipe));
}
