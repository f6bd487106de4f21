import type { Document } from '../../base/documents.js';
import { optionalKernel } from '../../base/kernels/compile.js';
import { checkLimit, LIMITS, pastLimit } from '../../base/limits.js';
import type { Analyser } from '../analyser.js';
import { usesFields } from '../options.js';
import { type TermVisitor, visitExtras, visitPlainSpellings, visitWords, visitWordsByLength } from '../terms.js';
import { characterClasses, NORMALISED_END } from '../tokens/characters.js';
import { type Bag, FOLDED, type FoldedDocument, type Occurrences, type Vocabulary } from './bag.js';
import { digestedKinds } from './digests.js';
import { KERNEL_HEX } from './kernel.generated.js';
import { type TermList, termCount } from './term-list.js';

/** What kernel/text.ts exports. Addresses arrive as signed numbers. A call is faster with numbers than with booleans. */
interface Kernel extends Record<'size' | 'termBytes' | 'termStarts' | 'bagCounts', { value: number }> {
  memory: WebAssembly.Memory;
  configure(seedLow: bigint, seedHigh: bigint, longestTerm: number, mostTerms: number, mostBytes: number): void;
  reserve(terms: number, bytes: number): void;
  adopt(terms: number): void;
  expectDigests(kinds: number): void;
  allocate(bytes: bigint): number;
  reserveClasses(count: number): number;
  reserveInput(bytes: number): number;
  prepareInput(source: number, length: number, lowers: 0 | 1): void;
  countWords(length: number, shortest: number, longest: number, keepsSymbols: 0 | 1): void;
  countCharacters(length: number, shortest: number, longest: number): void;
  countListed(length: number): void;
  listIdsAt(address: number): void;
  closeBag(): number;
  takeUnknown(): number;
  bagIdsAddress(): number;
  addRows(size: number, most: number, rows: number, width: number, scores: number): number;
}

const KERNEL_LIMITS = [LIMITS.term, LIMITS.terms, LIMITS.termBytes];
const FIRST_CAPACITY = 256;
const LISTED_CHARACTERS = 2 ** 16;
/**
 * Any character but the commonest of those that folding leaves alone: small Latin-1 letters, dashes, quotes and Chinese.
 * ASCII needs no normalising either, and the kernel lower-cases it.
 */
const NEEDS_FOLDING = /[^\0-\x9f¡-§©«®°·»¿ß-ÿ–—‘’“”„•€、。《》\u4e00-\u9fa5]/;
const encoder = new TextEncoder();

export const textKernel: () => WebAssembly.Module | null = optionalKernel(KERNEL_HEX);

export function randomSeed(): bigint {
  return (BigInt(Math.floor(Math.random() * 2 ** 32)) << 32n) | BigInt(Math.floor(Math.random() * 2 ** 32));
}

/** The last document's bag, as views of the kernel's memory. */
class KernelBag implements Bag {
  size = 0;
  ids: Uint32Array = new Uint32Array();
  counts: Uint32Array = new Uint32Array();
  unknown = 0;
  unknownCharacters = 0;
  readonly #kernel: Kernel;
  #idsAddress = 0;
  #rows: Float64Array | undefined;
  /** Of the kernel's copy of the rows, which the scores follow. */
  #rowsAddress = 0;
  #scores: Float64Array = new Float64Array();

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** Growing the memory empties every view of it, and a longer text moves the bag. */
  renewViews(): void {
    const kernel = this.#kernel;
    if (this.ids.length > 0 && this.#idsAddress === kernel.bagIdsAddress()) return;
    this.#idsAddress = kernel.bagIdsAddress();
    this.ids = new Uint32Array(kernel.memory.buffer, this.#idsAddress >>> 0);
    this.counts = new Uint32Array(kernel.memory.buffer, kernel.bagCounts.value >>> 0);
  }

  addRows(rows: Float64Array, once: boolean, scores: Float64Array): number {
    const kernel = this.#kernel;
    const width = scores.length;
    const isNew = rows !== this.#rows;
    if (isNew) {
      this.#rows = rows;
      this.#rowsAddress = kernel.allocate(BigInt(rows.byteLength + scores.byteLength)) >>> 0;
      new Float64Array(kernel.memory.buffer, this.#rowsAddress).set(rows);
      this.renewViews();
    }
    const address = this.#rowsAddress + 8 * rows.length;
    if (isNew || this.#scores.length === 0) this.#scores = new Float64Array(kernel.memory.buffer, address, width);
    const own = this.#scores;
    for (let label = 0; label < width; label++) own[label] = scores[label];
    const added = kernel.addRows(this.size, once ? 1 : -1, this.#rowsAddress, width, address);
    for (let label = 0; label < width; label++) scores[label] = own[label];
    return added;
  }
}

/** A vocabulary inside its own instance of the SIMD kernel. */
export class KernelVocabulary implements Vocabulary {
  protected readonly exports: WebAssembly.Exports;
  readonly #analyser: Analyser;
  readonly #kernel: Kernel;
  readonly #bag: KernelBag;
  #input: Uint8Array = new Uint8Array();
  #inputAddress = 0;
  #inputCapacity = 0;
  /** The block of folded texts that the kernel has a copy of. */
  #block: Uint8Array | undefined;
  #blockAddress = 0;
  #blockCapacity = 0;
  #listAddress = 0;
  #listCapacity = 0;
  #hasClasses = false;
  #passedLimit: number | undefined;

  constructor(module: WebAssembly.Module, analyser: Analyser, terms?: TermList, imports?: WebAssembly.Imports) {
    const refuse = (which: number): void => {
      this.#passedLimit = which;
    };
    this.exports = new WebAssembly.Instance(module, { ...imports, vocabulary: { pastLimit: refuse } }).exports;
    const kernel = this.exports as unknown as Kernel;
    this.#analyser = analyser;
    this.#kernel = kernel;
    this.#bag = new KernelBag(kernel);
    kernel.configure(randomSeed(), randomSeed(), LIMITS.term.most, LIMITS.terms.most, LIMITS.termBytes.most);
    kernel.reserve(Math.max(FIRST_CAPACITY, terms ? termCount(terms) : 0), terms?.bytes.length ?? 0);
    if (terms === undefined) return;
    new Uint8Array(kernel.memory.buffer).set(terms.bytes, kernel.termBytes.value >>> 0);
    this.#u32From(kernel.termStarts).set(terms.starts);
    kernel.adopt(termCount(terms));
    kernel.expectDigests(digestedKinds(terms, analyser.settings));
  }

  bagOf(document: FoldedDocument): Bag {
    const kernel = this.#kernel;
    const bag = this.#bag;
    const folded = this.#analyser.takesFoldedText ? document[FOLDED] : undefined;
    this.#passedLimit = undefined;
    bag.unknown = 0;
    try {
      if (folded === undefined) this.#countDocument(document);
      else this.#countBytes(this.takeTexts(folded.bytes) + folded.start, folded.end - folded.start);
    } finally {
      // Also after a refusal, so that the next document starts from an empty bag.
      bag.size = kernel.closeBag();
      bag.unknown += kernel.takeUnknown();
    }
    if (this.#passedLimit !== undefined) throw this.limitError();
    bag.renewViews();
    return bag;
  }

  idsOf(kind: Occurrences, folded: string): Int32Array {
    const kernel = this.#kernel;
    const analyser = this.#analyser;
    const { ngrams, chars, symbols } = analyser.settings;
    // No more terms start at one character than there are lengths. Memory that is never written costs nothing.
    const most = Math.max(ngrams[1], chars[1]) * (folded.length + 1);
    if (most > this.#listCapacity) {
      this.#listCapacity = Math.max(most, 2 * this.#listCapacity);
      this.#listAddress = kernel.allocate(BigInt(4 * this.#listCapacity)) >>> 0;
    }
    kernel.listIdsAt(this.#listAddress);
    if (kind === 'term') this.#countMade((visit) => visit(folded));
    else if (kind === 'words' && !analyser.hasPlainTokens)
      this.#countMade((visit) => visitWordsByLength(analyser, folded, visit));
    else {
      const length = this.#write(folded);
      if (length !== folded.length) this.#provideClasses();
      kernel.prepareInput(this.#inputAddress, length, 0);
      if (kind === 'words') kernel.countWords(length, ngrams[0], ngrams[1], symbols ? 1 : 0);
      else kernel.countCharacters(length, chars[0], chars[1]);
    }
    kernel.listIdsAt(0);
    return new Int32Array(kernel.memory.buffer, this.#listAddress, most);
  }

  terms(): TermList {
    const { size, termStarts, termBytes, memory } = this.#kernel;
    const starts = this.#u32From(termStarts).subarray(0, size.value + 1);
    return { starts, bytes: new Uint8Array(memory.buffer, termBytes.value >>> 0, starts[size.value]) };
  }

  /** For the limit that the kernel has last passed. */
  protected limitError(): Error {
    return pastLimit(KERNEL_LIMITS[this.#passedLimit as number]);
  }

  /** Returns the address of the kernel's copy of a block's folded texts. */
  protected takeTexts(bytes: Uint8Array): number {
    if (bytes === this.#block) return this.#blockAddress;
    if (bytes.length > this.#blockCapacity) {
      this.#blockCapacity = 2 * bytes.length;
      this.#blockAddress = this.#kernel.allocate(BigInt(this.#blockCapacity)) >>> 0;
    }
    new Uint8Array(this.#kernel.memory.buffer).set(bytes, this.#blockAddress);
    this.#block = bytes;
    this.#provideClasses();
    this.#reserveInput(bytes.length);
    return this.#blockAddress;
  }

  #u32From(address: { value: number }): Uint32Array {
    return new Uint32Array(this.#kernel.memory.buffer, address.value >>> 0);
  }

  #reserveInput(bytes: number): void {
    if (bytes < this.#inputCapacity) return;
    this.#inputCapacity = Math.max(bytes + 1024, 2 * this.#inputCapacity);
    this.#inputAddress = this.#kernel.reserveInput(this.#inputCapacity) >>> 0;
  }

  /** Writes text into the kernel's input, and returns its length in bytes. */
  #write(text: string): number {
    this.#reserveInput(3 * text.length);
    if (this.#input.length !== this.#inputCapacity) {
      this.#input = new Uint8Array(this.#kernel.memory.buffer, this.#inputAddress, this.#inputCapacity);
    }
    return encoder.encodeInto(text, this.#input).written;
  }

  /** The kernel needs the classes of the characters before the first text that is not ASCII. */
  #provideClasses(): void {
    if (this.#hasClasses) return;
    const address = this.#kernel.reserveClasses(NORMALISED_END) >>> 0;
    new Uint8Array(this.#kernel.memory.buffer).set(characterClasses().subarray(0, NORMALISED_END), address);
    this.#hasClasses = true;
  }

  #countDocument(document: Document): void {
    const analyser = this.#analyser;
    checkLimit(document.text.length, LIMITS.document);
    const text = analyser.clean(document.text);
    const length = this.#write(text);
    const isAscii = length === text.length;
    if (!isAscii) this.#provideClasses();
    const ready = isAscii || !NEEDS_FOLDING.test(text) ? analyser.rewrite(text) : analyser.fold(text);
    const readyLength = ready === text ? length : this.#write(ready);
    this.#countBytes(this.#inputAddress, readyLength);

    const { ngrams, stripAccents } = analyser.settings;
    if (!analyser.hasPlainTokens)
      this.#countMade((visit) => visitWords(analyser.tokens(analyser.fold(text)), ngrams, visit));
    if (!isAscii && stripAccents === 'both') this.#countMade((visit) => visitPlainSpellings(analyser, ready, visit));
    if (usesFields(analyser.settings))
      this.#countMade((visit) => visitExtras(analyser, { text, fields: document.fields }, visit));
  }

  #countBytes(address: number, length: number): void {
    const kernel = this.#kernel;
    const bag = this.#bag;
    const { ngrams, chars, symbols, keepCase } = this.#analyser.settings;
    kernel.prepareInput(address, length, keepCase ? 0 : 1);
    if (ngrams[1] > 0 && this.#analyser.hasPlainTokens)
      kernel.countWords(length, ngrams[0], ngrams[1], symbols ? 1 : 0);
    if (chars[1] === 0) return;
    bag.unknown = kernel.takeUnknown();
    kernel.countCharacters(length, chars[0], chars[1]);
    bag.unknownCharacters = kernel.takeUnknown();
    bag.unknown += bag.unknownCharacters;
  }

  /** Terms that need a pattern, a stemmer, a spelling or a field are made by the specification, and only counted here. */
  #countMade(make: (visit: TermVisitor) => void): void {
    let listed = '';
    const flush = (): void => {
      this.#kernel.countListed(this.#write(listed));
      listed = '';
    };
    make((term) => {
      listed += `${term}\0`;
      if (listed.length > LISTED_CHARACTERS) flush();
    });
    if (listed !== '') flush();
  }
}
