import { accumulate } from '../base/arrays.js';
import type { Row } from '../base/documents.js';
import { bagAt, type Corpus } from '../learn/data/corpus.js';
import { blockLengthsOf } from '../learn/svm/frequencies.js';
import type { Analyser } from '../text/analyser.js';
import type { Bag } from '../text/vocabulary/bag.js';
import { termCount } from '../text/vocabulary/term-list.js';
import { createVocabulary } from '../text/vocabulary/vocabulary.js';
import { tfIdfOf } from '../weights/linear.js';
import { valuesOf } from '../weights/scorer.js';
import type { Similarities } from './ranker.js';

/** Cosines between tf-idf vectors. The frequencies are the candidates' own, so terms that no label has yet count too. */
export function termSimilarities(corpus: Corpus, analyser: Analyser): Similarities {
  const { terms } = corpus;
  const termDocuments = new Uint32Array(termCount(terms));
  for (const id of corpus.ids) termDocuments[id]++;
  const documents = corpus.starts.length - 1;
  const tfIdf = tfIdfOf({ terms, documents, termDocuments, blockLengths: blockLengthsOf(analyser.settings) });
  const vocabulary = createVocabulary(analyser, terms);

  return (candidates: readonly number[], labelled: readonly Row[]) => {
    // An inverted index: for each term, the candidates that have it, and its value in each.
    const bags = candidates.map((candidate) => bagAt(corpus, candidate));
    const starts = new Uint32Array(termDocuments.length + 1);
    for (const { ids } of bags) for (const id of ids) starts[id + 1]++;
    const next = accumulate(starts).slice();
    const owners = new Uint32Array(starts[termDocuments.length]);
    const values = new Float32Array(owners.length);
    for (const [owner, bag] of bags.entries()) {
      const own = valuesOf(tfIdf, bag);
      for (let at = 0; at < bag.size; at++) {
        const entry = next[bag.ids[at]]++;
        owners[entry] = owner;
        values[entry] = own[at];
      }
    }
    function similaritiesOf(bag: Bag): Float32Array {
      const own = valuesOf(tfIdf, bag);
      const cosines = new Float32Array(bags.length);
      for (let at = 0; at < bag.size; at++) {
        const end = starts[bag.ids[at] + 1];
        for (let entry = starts[bag.ids[at]]; entry < end; entry++) cosines[owners[entry]] += own[at] * values[entry];
      }
      return cosines;
    }
    return [...bags.map(similaritiesOf), ...labelled.map((row) => similaritiesOf(vocabulary.bagOf(row)))];
  };
}
