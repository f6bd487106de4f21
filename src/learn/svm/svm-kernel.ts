import { requiredKernel } from '../../base/kernels/compile.js';
import { type Allocator, KernelMemory } from '../../base/kernels/memory.js';
import { option } from '../../base/remedies.js';
import { KERNEL_HEX } from './kernel.generated.js';

/** What kernel/svm.ts exports. Its files say what each function does, and how each array is laid out. */
interface Kernel extends Allocator, Record<'columns' | 'columnCount' | 'starts', WebAssembly.Global> {
  allocated(): bigint;
  releaseFrom(mark: bigint): void;
  reserveMatrix(
    rows: number,
    entries: number,
    termDocuments: number,
    terms: number,
    documents: number,
    idfs: number,
    firstExtra: number,
    firstWord: number,
    blockLengths: number,
  ): number;
  appendRow(ids: number, counts: number, size: number): void;
  clearColumns(): void;
  score(first: number, end: number, scores: number): void;
  reserveSolver(rows: number, weights: number): void;
  resetSolver(cost: number): void;
  setSigns(lane: number, ...rows: LaneRows): void;
  solve(tolerance: number, seed: number): number;
  reserveLabels(blends: boolean): void;
  prepareLabel(lane: number, ...rest: [...LaneRows, alpha: number, againstRest: boolean]): number;
  collect(
    lane: number,
    blends: boolean,
    importances: number,
    least: number,
    most: number,
    ids: number,
    weights: number,
  ): number;
  scoreBayes(first: number, end: number, scores: number): void;
  blendWeights(
    ids: number,
    weights: number,
    count: number,
    factors: number,
    termDocuments: number,
    importances: number,
    least: number,
    step: number,
    values: number,
    keptDocuments: number,
  ): number;
  loadWeights(lane: number, ids: number, values: number, count: number): void;
}

/** Where two lists of rows are, and how long each is. */
export type LaneRows = [positives: number, positiveCount: number, unjudged: number, unjudgedCount: number];

/** The solver works on this many problems at once. */
export const LANES = 4;

const instantiate = requiredKernel<Kernel>(
  KERNEL_HEX,
  'training auto or svm',
  `Allow it, or train a count model such as ${option('method', 'multinomial')}.`,
);

/** One instance of the kernel. It holds one matrix at a time. */
export class SvmKernel {
  readonly exports: Kernel = instantiate();
  readonly memory: KernelMemory = new KernelMemory(this.exports);
  /** Frees all memory for the next job. */
  readonly clear: () => void = this.mark();

  /** Returns a function that frees all that is allocated from now on. */
  mark(): () => void {
    const mark = this.exports.allocated();
    return () => this.exports.releaseFrom(mark);
  }
}
