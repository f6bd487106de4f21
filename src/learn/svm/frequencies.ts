import { accumulate, picked, positionsAboveZero, sum } from '../../base/arrays.js';
import { applySelection } from '../../counts/naive-bayes.js';
import type { TextSettings } from '../../text/options.js';
import { FIELD } from '../../text/terms.js';
import { lowerBound, pickTerms, termCount } from '../../text/vocabulary/term-list.js';
import { unite } from '../../text/vocabulary/term-order.js';
import type { Frequencies } from '../../weights/linear.js';
import type { BlockLengths } from '../../weights/weights.js';
import { countRows } from '../bayes/corpus-counts.js';
import { type Corpus, emptyBags, entriesIn, sharedBytes } from '../data/corpus.js';
import type { Dataset } from '../data/dataset.js';
import type { Task } from '../data/task.js';
import type { Fold } from '../folds/held-out.js';
import { countSettingsOf, type Recipe, selectsTerms } from '../recipe.js';

/** The kinds of term that the settings have share a vector of length 1 equally. */
export function blockLengthsOf({ chars, fields, rules, ngrams }: TextSettings): BlockLengths {
  const has = [chars[1] > 0, fields !== undefined || rules !== undefined, ngrams[1] > 0];
  const [characters, extras, words] = has.map((isThere) => (isThere ? Math.sqrt(1 / has.filter(Boolean).length) : 0));
  return [characters, extras, words];
}

export interface Features {
  readonly dataset: Dataset;
  readonly corpus: Corpus;
  /** Whether nothing else will read the corpus, so that it may be overwritten. */
  readonly ownsCorpus?: boolean;
  readonly text: TextSettings;
  readonly recipe: Recipe;
  /** The fewest documents that a term other than a character n-gram must be in. */
  readonly fewestDocuments: number;
  /** Each term's documents among the task's rows. `withoutRareTerms` sets it, unless the recipe selects terms. */
  readonly ofTask?: Uint32Array;
}

/** A character n-gram that one document has says nothing of others, and there are very many. */
const FEWEST_FOR_CHARACTERS = 2;

/** Counts rows into their terms' documents or, with a `change` of -1, out of them. */
function countDocuments({ starts, ids }: Corpus, rows: Uint32Array, change: 1 | -1, termDocuments: Uint32Array): void {
  for (const row of rows)
    for (let entry = starts[row], end = starts[row + 1]; entry < end; entry++) termDocuments[ids[entry]] += change;
}

function dropRareTerms({ corpus, recipe, fewestDocuments }: Features, termDocuments: Uint32Array): void {
  const charactersEnd = lowerBound(corpus.terms, FIELD);
  const fewestForCharacters = recipe.given.minCount ?? FEWEST_FOR_CHARACTERS;
  const fewest = recipe.given.minCount ?? fewestDocuments;
  for (let term = 0; term < termDocuments.length; term++)
    if (termDocuments[term] < (term < charactersEnd ? fewestForCharacters : fewest)) termDocuments[term] = 0;
}

function countSelectedTerms({ dataset, corpus, recipe }: Features, rows: Uint32Array, into: Uint32Array): void {
  const settings = { ...countSettingsOf(recipe), method: 'multinomial', oneVsRest: false } as const;
  const { counts } = applySelection(countRows(dataset, corpus, rows), settings);
  for (const [at, id] of unite(corpus.terms, counts.terms).ids[1].entries()) into[id] = counts.totals.documents[at];
}

/** The vocabulary and document frequencies of each fold's training rows alone, over the corpus's ids. */
export function frequenciesOfFolds(features: Features, task: Task, folds: readonly Fold[]): Frequencies[] {
  const { dataset, corpus, text, ofTask } = features;
  return folds.map(({ training }) => {
    const termDocuments = new Uint32Array(sharedBytes(dataset, 4 * termCount(corpus.terms)));
    if (ofTask === undefined) countSelectedTerms(features, training, termDocuments);
    else {
      // A fold lacks few of the task's rows, so it is quicker to count those out.
      const isTraining = new Uint8Array(dataset.rows.length);
      for (const row of training) isTraining[row] = 1;
      termDocuments.set(ofTask);
      countDocuments(
        corpus,
        task.rows.filter((row) => !isTraining[row]),
        -1,
        termDocuments,
      );
      dropRareTerms(features, termDocuments);
    }
    return { terms: corpus.terms, documents: training.length, termDocuments, blockLengths: blockLengthsOf(text) };
  });
}

/**
 * The same features over only the terms that a task's rows keep. No part of the rows keeps any other, so folds see no
 * difference, and most of a vocabulary is gone from every later loop. Other rows are left empty.
 */
export function withoutRareTerms(features: Features, { rows, outsideRows }: Task): Features {
  if (selectsTerms(features.recipe)) return features;
  const { dataset, corpus } = features;
  const termDocuments = new Uint32Array(termCount(corpus.terms));
  countDocuments(corpus, rows, 1, termDocuments);
  dropRareTerms(features, termDocuments);
  const kept = positionsAboveZero(termDocuments);
  const newIds = new Int32Array(termDocuments.length).fill(-1);
  for (let at = 0; at < kept.length; at++) newIds[kept[at]] = at;
  const { starts, ids, counts } = features.ownsCorpus
    ? { ...corpus, starts: emptyBags(dataset, 0).starts }
    : emptyBags(dataset, sum(termDocuments) + entriesIn(corpus, outsideRows));
  const dropped = { words: new Uint32Array(dataset.rows.length), characters: new Uint32Array(dataset.rows.length) };
  const charactersEnd = lowerBound(corpus.terms, FIELD);
  /** Writes a row's kept entries from `first` on, and returns their end. */
  function copyRow(row: number, first: number): number {
    const { ids: oldIds, counts: oldCounts } = corpus;
    let size = first;
    for (let entry = corpus.starts[row], end = corpus.starts[row + 1]; entry < end; entry++) {
      const id = newIds[oldIds[entry]];
      if (id < 0) (oldIds[entry] < charactersEnd ? dropped.characters : dropped.words)[row] += oldCounts[entry];
      else {
        ids[size] = id;
        counts[size++] = oldCounts[entry];
      }
    }
    starts[row + 1] = size - first;
    return size;
  }
  let size = 0;
  for (const row of Uint32Array.from([...rows, ...outsideRows]).sort()) size = copyRow(row, size);
  return {
    ...features,
    ofTask: picked(termDocuments, kept),
    corpus: { terms: pickTerms(corpus.terms, kept), starts: accumulate(starts), ids, counts, dropped },
  };
}
