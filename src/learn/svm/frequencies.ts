import { accumulate, positionsAboveZero, sum } from '../../base/arrays.js';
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
}

/** A character n-gram that one document has says nothing of others, and there are very many. */
const FEWEST_FOR_CHARACTERS = 2;

function countDocument({ starts, ids }: Corpus, row: number, termDocuments: Uint32Array): void {
  for (let entry = starts[row], end = starts[row + 1]; entry < end; entry++) termDocuments[ids[entry]]++;
}

/** The vocabulary and document frequencies of some training rows alone, over the corpus's ids. */
export function frequenciesOf(
  { dataset, corpus, text, recipe, fewestDocuments }: Features,
  rows: Uint32Array,
): Frequencies {
  const { terms } = corpus;
  const termDocuments = new Uint32Array(sharedBytes(dataset, 4 * termCount(terms)));
  if (selectsTerms(recipe)) {
    const settings = { ...countSettingsOf(recipe), method: 'multinomial', oneVsRest: false } as const;
    const { counts } = applySelection(countRows(dataset, corpus, rows), settings);
    for (const [at, id] of unite(terms, counts.terms).ids[1].entries()) termDocuments[id] = counts.totals.documents[at];
  } else {
    for (let at = 0; at < rows.length; at++) countDocument(corpus, rows[at], termDocuments);
    const charactersEnd = lowerBound(terms, FIELD);
    const fewestForCharacters = recipe.given.minCount ?? FEWEST_FOR_CHARACTERS;
    const fewest = recipe.given.minCount ?? fewestDocuments;
    for (let term = 0; term < termDocuments.length; term++) {
      if (termDocuments[term] < (term < charactersEnd ? fewestForCharacters : fewest)) termDocuments[term] = 0;
    }
  }
  return { terms, documents: rows.length, termDocuments, blockLengths: blockLengthsOf(text) };
}

/**
 * The same features over only the terms that a task's rows keep. No part of the rows keeps any other, so folds see no
 * difference, and most of a vocabulary is gone from every later loop. Other rows are left empty.
 */
export function withoutRareTerms(features: Features, { rows, outsideRows }: Task): Features {
  if (selectsTerms(features.recipe)) return features;
  const { dataset, corpus } = features;
  const { termDocuments } = frequenciesOf(features, rows);
  const kept = positionsAboveZero(termDocuments);
  const newIds = new Int32Array(termDocuments.length).fill(-1);
  for (let at = 0; at < kept.length; at++) newIds[kept[at]] = at;
  const { starts, ids, counts } = features.ownsCorpus
    ? { ...corpus, starts: emptyBags(dataset, 0).starts }
    : emptyBags(dataset, sum(termDocuments) + entriesIn(corpus, outsideRows));
  const dropped = { terms: new Uint32Array(dataset.rows.length), characters: new Uint32Array(dataset.rows.length) };
  const charactersEnd = lowerBound(corpus.terms, FIELD);
  let size = 0;
  for (const row of Uint32Array.from([...rows, ...outsideRows]).sort()) {
    const first = size;
    for (let entry = corpus.starts[row], end = corpus.starts[row + 1]; entry < end; entry++) {
      const id = newIds[corpus.ids[entry]];
      if (id < 0) {
        dropped.terms[row] += corpus.counts[entry];
        if (corpus.ids[entry] < charactersEnd) dropped.characters[row] += corpus.counts[entry];
        continue;
      }
      ids[size] = id;
      counts[size++] = corpus.counts[entry];
    }
    starts[row + 1] = size - first;
  }
  return {
    ...features,
    corpus: { terms: pickTerms(corpus.terms, kept), starts: accumulate(starts), ids, counts, dropped },
  };
}
