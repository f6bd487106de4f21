// How auto and svm give up costly features and folds as the data grows.

import { checkLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import { WORD_CHARACTER } from '../../text/evidence.js';
import type { Dataset } from '../data/dataset.js';
import type { Recipe, TextDefaults } from '../recipe.js';

const MOST_BYTES_FOR_CHARACTERS = 10e6;
const MOST_BYTES_FOR_PAIRS = 150e6;
const SAMPLED_ROWS = 500;

/** With few rows, a model that lacks a third of them is much worse than the final one, and so is its estimate. */
const MOST_ROWS_FOR_FIVE_FOLDS = 12_000;
/** Work is the number of distinct terms of each row, added up, times the pairs of labels: one pass of the solver. */
const MOST_WORK_FOR_FIVE_FOLDS = 3e7;
const MOST_WORK_FOR_THREE_FOLDS = 1.5e9;
const MOST_WORK = {
  most: 2e11,
  what: 'for the terms of all rows times half the labels, in auto and svm',
  remedy: `Train on a sample, or use ${option('method', 'multinomial')}, here or with \`bagwise spark train\`.`,
};

function sampleOf({ rows }: Dataset): string[] {
  const stride = Math.ceil(rows.length / SAMPLED_ROWS);
  return rows.flatMap(({ text }, at) => (at % stride === 0 ? text.slice(0, 1000) : []));
}

/** Where many texts are nothing but symbols, as in Morse code, the symbols are what there is to go by. */
function isOfSymbols(sample: readonly string[]): boolean {
  return sample.filter((text) => text.trim() !== '' && !WORD_CHARACTER.test(text)).length > sample.length / 5;
}

/** About the size of the text as UTF-8. Scripts of more bytes a character also have more n-grams a character. */
function bytesOf({ characters }: Dataset, sample: string): number {
  return characters * (new TextEncoder().encode(sample).length / (sample.length || 1));
}

export interface FeatureScale {
  readonly defaults: TextDefaults;
  readonly fewestDocuments: number;
  /** What was given up for the size of the data. */
  readonly note?: string;
}

export function featureScaleOf(dataset: Dataset, recipe: Recipe): FeatureScale {
  const sample = sampleOf(dataset);
  const bytes = bytesOf(dataset, sample.join(''));
  const always = { symbols: true, stripAccents: 'both', mask: true, symbolEvidence: isOfSymbols(sample) } as const;
  const hasWords = recipe.ngrams?.[1] !== 0;
  if (bytes <= MOST_BYTES_FOR_CHARACTERS)
    return { defaults: { ngrams: [1, 2], chars: [2, 5], ...always }, fewestDocuments: 1 };
  const keepsPairs = bytes <= MOST_BYTES_FOR_PAIRS;
  const dropped = [
    recipe.chars === undefined && hasWords && `character n-grams (${option('chars', '2-5')})`,
    recipe.ngrams === undefined && !keepsPairs && `word pairs (${option('ngrams', '1-2')})`,
    recipe.given.minCount === undefined && `terms that only one row has (${option('minCount', 1)})`,
  ].filter(Boolean);
  return {
    defaults: { ngrams: [1, keepsPairs ? 2 : 1], chars: hasWords ? [0, 0] : [2, 5], ...always },
    fewestDocuments: 2,
    note:
      dropped.length === 0
        ? undefined
        : `With ${Math.round(bytes / 1e6)} MB of text, ${recipe.method} leaves out ${dropped.join(' and ')}.`,
  };
}

/** 1 stands for a single held-out sample. */
export function foldCountFor(rows: number, entries: number, labels: number): number {
  const work = entries * Math.ceil(labels / 2);
  checkLimit(work, MOST_WORK);
  if (rows <= MOST_ROWS_FOR_FIVE_FOLDS && work <= MOST_WORK_FOR_FIVE_FOLDS) return 5;
  return work <= MOST_WORK_FOR_THREE_FOLDS ? 3 : 1;
}
