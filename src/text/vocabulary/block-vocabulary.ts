import type { FoldedBlock } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import { optionalKernel } from '../../base/kernels/compile.js';
import { KernelMemory } from '../../base/kernels/memory.js';
import type { Analyser } from '../analyser.js';
import type { CellVisitor, Vocabulary } from './bag.js';
import { KERNEL_HEX } from './blocks.generated.js';
import { KernelVocabulary } from './kernel-vocabulary.js';
import { PlainVocabulary } from './plain-vocabulary.js';
import type { TermList } from './term-list.js';
import { type SortedTerms, type SortKernel, sortInKernel, sortTerms } from './term-order.js';

/** What kernel/blocks.ts exports beside the text kernel's own. */
interface Kernel extends SortKernel, Record<'slots' | 'size' | 'termBytes' | 'termStarts', WebAssembly.Global> {
  setTerms(wordsFrom: number, wordsTo: number, symbols: boolean, charactersFrom: number, charactersTo: number): void;
  tallyTexts(texts: number, records: number, count: number, columnOf: number, digests: number): number;
  visitTallies(): void;
  setLeads(rows: number, width: number, largestBias: number, largestLead: number, once: boolean): void;
  findWinners(texts: number, records: number, count: number, winners: number): void;
}

/** The table by which `winnersOf` scores. kernel/blocks/winners.ts has its layout. */
export interface Leads {
  readonly rows: Float32Array;
  readonly width: number;
  readonly largestBias: number;
  readonly largestLead: number;
  /** Whether a term counts once, however often it occurs. */
  readonly once: boolean;
}

/** Up to here the hash table has two slots for each term, and the kernel's memory has room for a sorted copy. */
const MOST_SORTED_IN_PLACE = 2 ** 23;

export const blockKernel: () => WebAssembly.Module | null = optionalKernel(KERNEL_HEX);

/** A vocabulary that also works on whole blocks of folded texts, with no step in JavaScript for each. */
export class BlockVocabulary extends KernelVocabulary {
  readonly #kernel: Kernel;
  readonly #memory: KernelMemory;
  #address = 0;
  #capacity = 0;

  /** `addCell` gets what `tally` counts, some of it at once and the rest in `finish`. */
  constructor(module: WebAssembly.Module, analyser: Analyser, given: { terms?: TermList; addCell?: CellVisitor }) {
    super(module, analyser, given.terms, { tally: { addCell: given.addCell ?? (() => {}) } });
    const { ngrams, symbols, chars } = analyser.settings;
    this.#kernel = this.exports as unknown as Kernel;
    this.#memory = new KernelMemory(this.#kernel);
    this.#kernel.setTerms(...ngrams, symbols, ...chars);
  }

  /**
   * Counts the texts whose labels have a column in `columnOf`, where 0 stands for none. Returns the digests of those
   * records, at their positions. The next call reuses the array.
   */
  tally(block: FoldedBlock, columnOf: Uint8Array): Int32Array {
    const { texts, records, results } = this.#take(block, columnOf.length);
    const columns = results + 4 * block.length;
    this.#memory.view(Uint8Array, columns, columnOf.length).set(columnOf);
    const done = this.#kernel.tallyTexts(texts, records, block.length, columns, results);
    if (done < block.length) throw locate(this.limitError(), block.rowAt(done) ?? {});
    return this.#memory.view(Int32Array, results, block.length);
  }

  /** Hands over the rest of the tallies. It then sorts in the memory of the hash table. */
  finish(): SortedTerms {
    const { slots, size, termBytes, termStarts } = this.#kernel;
    this.#kernel.visitTallies();
    if (size.value > MOST_SORTED_IN_PLACE) return sortTerms(this.terms());
    return sortInKernel(
      this.#kernel,
      { bytes: termBytes.value, starts: termStarts.value, count: size.value },
      slots.value,
    );
  }

  setLeads({ rows, width, largestBias, largestLead, once }: Leads): void {
    this.#kernel.setLeads(this.#memory.put(rows), width, largestBias, largestLead, once);
  }

  /** Each record's best label, or -1 where the scorer must decide. The next call reuses the array. */
  winnersOf(block: FoldedBlock): Int32Array {
    const { texts, records, results } = this.#take(block, 0);
    this.#kernel.findWinners(texts, records, block.length, results);
    return this.#memory.view(Int32Array, results, block.length);
  }

  /** Copies a block into the kernel, with room for a number from each record and some more bytes. */
  #take({ texts, records, length }: FoldedBlock, more: number): Record<'texts' | 'records' | 'results', number> {
    const needed = records.byteLength + 4 * length + more;
    if (needed > this.#capacity) {
      this.#capacity = 2 * needed;
      this.#address = this.#memory.allocate(this.#capacity);
    }
    this.#memory.view(Int32Array, this.#address, records.length).set(records);
    return { texts: this.takeTexts(texts), records: this.#address, results: this.#address + records.byteLength };
  }
}

/** A vocabulary that gives each new term the next id. */
export interface GrowingVocabulary extends Vocabulary {
  /** Its terms, sorted. It cannot be used after this. */
  finish(): SortedTerms;
}

export function growingVocabulary(analyser: Analyser, addCell?: CellVisitor): GrowingVocabulary {
  const module = blockKernel();
  if (module !== null) return new BlockVocabulary(module, analyser, { addCell });
  const plain = new PlainVocabulary(analyser);
  return Object.assign(plain, { finish: () => sortTerms(plain.terms()) });
}
