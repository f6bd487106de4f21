import type { Document } from '../../base/documents.js';
import { checkLimit, LIMITS, pastLimit } from '../../base/limits.js';
import { compileKernel } from '../../base/wasm.js';
import type { Analyser } from '../analyser.js';
import { visitExtras, visitWords } from '../terms.js';
import { characterClasses, NORMALISED_END } from '../tokens/characters.js';
import type { Bag, Vocabulary } from './bag.js';
import { KERNEL_BASE64 } from './kernel.generated.js';
import { type TermList, termCount } from './term-list.js';

/** What kernel/text.ts exports. Addresses arrive as signed numbers. */
interface Kernel extends Record<'size' | 'termBytes' | 'termStarts' | 'bagIds' | 'bagCounts', { value: number }> {
  memory: WebAssembly.Memory;
  configure(seedLow: bigint, seedHigh: bigint, longestTerm: number, mostTerms: number, mostBytes: number): void;
  reserve(terms: number, bytes: number): void;
  adopt(terms: number): void;
  reserveClasses(count: number): number;
  reserveInput(bytes: number): number;
  prepareInput(length: number, lowers: boolean): void;
  countWords(length: number, shortest: number, longest: number, keepsSymbols: boolean): void;
  countCharacters(length: number, shortest: number, longest: number): void;
  countListed(length: number): void;
  closeBag(): number;
  takeUnknown(): number;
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

let compiled: WebAssembly.Module | null | undefined;

/** `null` where WebAssembly is forbidden. */
export function textKernel(): WebAssembly.Module | null {
  try {
    if (compiled === undefined) compiled = compileKernel(KERNEL_BASE64);
  } catch {
    compiled = null;
  }
  return compiled;
}

function randomSeed(): bigint {
  return (BigInt(Math.floor(Math.random() * 2 ** 32)) << 32n) | BigInt(Math.floor(Math.random() * 2 ** 32));
}

/** A vocabulary inside its own instance of the SIMD kernel. */
export class KernelVocabulary implements Vocabulary {
  readonly #analyser: Analyser;
  readonly #kernel: Kernel;
  readonly #bag: Bag = { size: 0, ids: new Uint32Array(), counts: new Uint32Array(), unknown: 0 };
  #input: Uint8Array = new Uint8Array();
  #inputAddress = 0;
  #inputCapacity = 0;
  #hasClasses = false;
  #passedLimit: number | undefined;

  constructor(module: WebAssembly.Module, analyser: Analyser, terms?: TermList) {
    const refuse = (which: number): void => {
      this.#passedLimit = which;
    };
    const kernel = new WebAssembly.Instance(module, { vocabulary: { pastLimit: refuse } }).exports as unknown as Kernel;
    this.#analyser = analyser;
    this.#kernel = kernel;
    kernel.configure(randomSeed(), randomSeed(), LIMITS.term.most, LIMITS.terms.most, LIMITS.termBytes.most);
    kernel.reserve(Math.max(FIRST_CAPACITY, terms ? termCount(terms) : 0), terms?.bytes.length ?? 0);
    if (terms === undefined) return;
    new Uint8Array(kernel.memory.buffer).set(terms.bytes, kernel.termBytes.value >>> 0);
    this.#u32From(kernel.termStarts).set(terms.starts);
    kernel.adopt(termCount(terms));
  }

  bagOf(document: Document): Bag {
    const kernel = this.#kernel;
    const bag = this.#bag;
    checkLimit(document.text.length, LIMITS.document);
    this.#passedLimit = undefined;
    try {
      this.#countText(document.text);
      if (!this.#analyser.hasPlainTokens || this.#analyser.rules.length > 0 || this.#analyser.settings.fields) {
        this.#countMadeTerms(document);
      }
    } finally {
      // Also after a refusal, so that the next document starts from an empty bag.
      bag.size = kernel.closeBag();
      bag.unknown = kernel.takeUnknown();
    }
    if (this.#passedLimit !== undefined) throw pastLimit(KERNEL_LIMITS[this.#passedLimit]);
    // Growing the memory empties every view of it.
    if (bag.ids.length === 0 || bag.ids.byteOffset !== kernel.bagIds.value >>> 0) {
      bag.ids = this.#u32From(kernel.bagIds);
      bag.counts = this.#u32From(kernel.bagCounts);
    }
    return bag;
  }

  terms(): TermList {
    const { size, termStarts, termBytes, memory } = this.#kernel;
    const starts = this.#u32From(termStarts).subarray(0, size.value + 1);
    return { starts, bytes: new Uint8Array(memory.buffer, termBytes.value >>> 0, starts[size.value]) };
  }

  #u32From(address: { value: number }): Uint32Array {
    return new Uint32Array(this.#kernel.memory.buffer, address.value >>> 0);
  }

  /** Writes text into the kernel's input, and returns its length in bytes. */
  #write(text: string): number {
    if (3 * text.length >= this.#inputCapacity) {
      this.#inputCapacity = Math.max(3 * text.length + 1024, 2 * this.#inputCapacity);
      this.#inputAddress = this.#kernel.reserveInput(this.#inputCapacity) >>> 0;
    }
    if (this.#input.length !== this.#inputCapacity) {
      this.#input = new Uint8Array(this.#kernel.memory.buffer, this.#inputAddress, this.#inputCapacity);
    }
    return encoder.encodeInto(text, this.#input).written;
  }

  #countText(text: string): void {
    const kernel = this.#kernel;
    const { ngrams, chars, symbols, keepCase } = this.#analyser.settings;
    let length = this.#write(text);
    if (length !== text.length) {
      if (NEEDS_FOLDING.test(text)) length = this.#write(this.#analyser.fold(text));
      if (!this.#hasClasses) {
        const address = kernel.reserveClasses(NORMALISED_END) >>> 0;
        new Uint8Array(kernel.memory.buffer).set(characterClasses().subarray(0, NORMALISED_END), address);
        this.#hasClasses = true;
      }
    }
    kernel.prepareInput(length, !keepCase);
    if (ngrams[1] > 0 && this.#analyser.hasPlainTokens) kernel.countWords(length, ngrams[0], ngrams[1], symbols);
    if (chars[1] > 0) kernel.countCharacters(length, chars[0], chars[1]);
  }

  /** Terms that need a pattern, a stemmer or a field are made by the specification, and only counted here. */
  #countMadeTerms(document: Document): void {
    const analyser = this.#analyser;
    let listed = '';
    const flush = (): void => {
      this.#kernel.countListed(this.#write(listed));
      listed = '';
    };
    const visit = (term: string): void => {
      listed += `${term}\0`;
      if (listed.length > LISTED_CHARACTERS) flush();
    };
    if (!analyser.hasPlainTokens)
      visitWords(analyser.tokens(analyser.fold(document.text)), analyser.settings.ngrams, visit);
    visitExtras(analyser, document, visit);
    flush();
  }
}
