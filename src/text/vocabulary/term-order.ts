import { indices } from '../../base/arrays.js';
import { optionalKernel } from '../../base/kernels/compile.js';
import { type Allocator, KernelMemory } from '../../base/kernels/memory.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import { KERNEL_HEX } from './sort.generated.js';
import { compareTerms, pickTerms, type TermList, termCount } from './term-list.js';

/** What kernel/sort.ts exports. */
export interface SortKernel extends Allocator {
  sortTerms(bytes: number, starts: number, count: number, room: number, ...to: [number, number, number]): void;
}

const sortKernel = optionalKernel(KERNEL_HEX);
/** Fewer terms are sorted sooner than a kernel starts. */
const FEWEST_FOR_KERNEL = 200;
const ROOM = 32;

export interface SortedTerms {
  readonly terms: TermList;
  /** The id that each of those terms had. */
  readonly order: Uint32Array;
}

/** Terms in the canonical order, which is by code point. Equal terms keep their order. */
export function sortTerms(terms: TermList): SortedTerms {
  const count = termCount(terms);
  const module = count < FEWEST_FOR_KERNEL ? null : sortKernel();
  if (module === null) {
    const order = indices(count).sort((a, b) => compareTerms(terms, a, terms, b) || a - b);
    return { terms: pickTerms(terms, order), order };
  }
  const kernel = new WebAssembly.Instance(module).exports as unknown as SortKernel;
  const memory = new KernelMemory(kernel);
  const bytes = memory.put(terms.bytes.subarray(0, terms.starts[count]));
  return sortInKernel(kernel, { bytes, starts: memory.put(terms.starts), count }, memory.allocate(ROOM * count));
}

/** Sorts terms that lie in a kernel's memory. It overwrites `ROOM` bytes for each term at `room`. */
export function sortInKernel(
  kernel: SortKernel,
  given: Record<'bytes' | 'starts' | 'count', number>,
  room: number,
): SortedTerms {
  const { count } = given;
  const memory = new KernelMemory(kernel);
  const size = memory.view(Uint32Array, given.starts, count + 1)[count];
  const [order, bytes, starts] = [4 * count, size, 4 * count + 4].map((length) => memory.allocate(length));
  kernel.sortTerms(given.bytes, given.starts, count, room, order, bytes, starts);
  return {
    terms: {
      bytes: memory.view(Uint8Array, bytes, size).slice(),
      starts: memory.view(Uint32Array, starts, count + 1).slice(),
    },
    order: memory.view(Uint32Array, order, count).slice(),
  };
}

/** Turns "which id is at each position" into "at which position is each id". */
export function inverse(ids: Uint32Array, idCount: number = ids.length): Uint32Array {
  const positions = new Uint32Array(idCount);
  for (let at = 0; at < ids.length; at++) positions[ids[at]] = at;
  return positions;
}

export interface Union {
  readonly terms: TermList;
  /** For each of the two lists, the id in `terms` of each of its terms. */
  readonly ids: readonly [Uint32Array, Uint32Array];
}

/** Merges two sorted lists. */
export function unite(a: TermList, b: TermList): Union {
  if (a === b) return { terms: a, ids: [indices(termCount(a)), indices(termCount(a))] };
  const aIds = new Uint32Array(termCount(a));
  const bIds = new Uint32Array(termCount(b));
  const bytes = new Uint8Array(a.bytes.length + b.bytes.length);
  const starts = new Uint32Array(aIds.length + bIds.length + 1);
  let size = 0;
  for (let aId = 0, bId = 0, end = 0; aId < aIds.length || bId < bIds.length; starts[++size] = end) {
    const order = aId === aIds.length ? 1 : bId === bIds.length ? -1 : compareTerms(a, aId, b, bId);
    const list = order <= 0 ? a : b;
    const id = order <= 0 ? aId : bId;
    for (let at = list.starts[id]; at < list.starts[id + 1]; at++) bytes[end++] = list.bytes[at];
    if (order <= 0) aIds[aId++] = size;
    if (order >= 0) bIds[bId++] = size;
  }
  checkLimit(size, LIMITS.terms);
  checkLimit(starts[size], LIMITS.termBytes);
  return { terms: { bytes: bytes.subarray(0, starts[size]), starts: starts.subarray(0, size + 1) }, ids: [aIds, bIds] };
}
