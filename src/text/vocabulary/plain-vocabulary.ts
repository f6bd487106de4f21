import type { Document } from '../../base/documents.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import type { Analyser } from '../analyser.js';
import { CHARACTERS, visitCharacters, visitTerms, visitWordsByLength } from '../terms.js';
import type { Bag, Occurrences, Vocabulary } from './bag.js';
import { digestOf } from './digests.js';
import { type TermList, termAt, termCount, toTermList } from './term-list.js';

/** The specification run as it stands, for runtimes that forbid WebAssembly. */
export class PlainVocabulary implements Vocabulary {
  readonly #analyser: Analyser;
  readonly #ids = new Map<string, number>();
  readonly #grows: boolean;

  constructor(analyser: Analyser, terms?: TermList) {
    this.#analyser = analyser;
    this.#grows = terms === undefined;
    for (let id = 0; terms !== undefined && id < termCount(terms); id++) this.#ids.set(termAt(terms, id), id);
  }

  bagOf(document: Document): Bag {
    checkLimit(document.text.length, LIMITS.document);
    const counts = new Map<number, number>();
    let unknown = 0;
    let unknownCharacters = 0;
    visitTerms(this.#analyser, document, (term) => {
      if (this.#grows && !this.#ids.has(term)) this.#ids.set(term, this.#ids.size);
      const id = this.#idOf(term);
      if (id === undefined && term.startsWith(CHARACTERS)) unknownCharacters++;
      if (id === undefined) unknown++;
      else counts.set(id, (counts.get(id) ?? 0) + 1);
    });
    return {
      size: counts.size,
      ids: Uint32Array.from(counts.keys()),
      counts: Uint32Array.from(counts.values()),
      unknown,
      unknownCharacters,
    };
  }

  idsOf(kind: Occurrences, folded: string): Int32Array {
    const ids: number[] = [];
    const visit = (term: string): number => ids.push(this.#idOf(term) ?? -1);
    if (kind === 'words') visitWordsByLength(this.#analyser, folded, visit);
    else if (kind === 'characters') visitCharacters(folded, this.#analyser.settings.chars, visit);
    else visit(folded);
    return Int32Array.from(ids);
  }

  #idOf(term: string): number | undefined {
    return this.#ids.get(term) ?? (this.#analyser.settings.mask ? this.#ids.get(digestOf(term)) : undefined);
  }

  terms(): TermList {
    return toTermList([...this.#ids.keys()]);
  }
}
