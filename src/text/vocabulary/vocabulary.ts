import type { Analyser } from '../analyser.js';
import type { Vocabulary } from './bag.js';
import { KernelVocabulary, textKernel } from './kernel-vocabulary.js';
import { PlainVocabulary } from './plain-vocabulary.js';
import type { TermList } from './term-list.js';

/** A vocabulary of the given terms or, without any, one that gives each new term the next id. */
export function createVocabulary(analyser: Analyser, terms?: TermList): Vocabulary {
  const kernel = textKernel();
  return kernel === null ? new PlainVocabulary(analyser, terms) : new KernelVocabulary(kernel, analyser, terms);
}
