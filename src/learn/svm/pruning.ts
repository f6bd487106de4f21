import { sum } from '../../base/arrays.js';
import type { Column } from '../../weights/columns.js';
import type { Linear } from '../../weights/linear.js';
import type { Blend } from '../blend/blend.js';
import { importanceOf } from './importance.js';
import type { TermSpace } from './matrix.js';
import type { Solved } from './solve.js';
import type { SvmKernel } from './svm-kernel.js';

/** The least weight that a typical term keeps is about this many steps, so most weights fit in one byte. */
const STEPS_IN_LEAST = 6;
/** Weights are in units of log odds. Common terms are in every document, and need a step this fine. */
const COARSEST_STEP = 0.1;

/** A model over the corpus's ids, with its weights still by label. A term that has no weight has no documents. */
export interface PrunedLinear extends Omit<Linear, 'sparse'> {
  readonly space: TermSpace;
  readonly columns: readonly (Column & { readonly values: Float64Array })[];
}

/**
 * Adds the sparse learners, which come first in the blend, into one model. It drops the weights whose importance is below
 * `least`, and rounds the others to whole steps. `lifts` join the biases.
 */
export function blendAndPrune(
  kernel: SvmKernel,
  { fits, frequencies, space }: Solved,
  blend: Blend,
  lifts: Float64Array,
  least: number,
): PrunedLinear {
  const { exports, memory } = kernel;
  const { documents } = frequencies;
  const terms = space.termDocuments.length;
  const step = Math.min(COARSEST_STEP, least / importanceOf(Math.sqrt(documents), documents) / STEPS_IN_LEAST);
  kernel.clear();
  const shared = [memory.put(blend.weights), memory.put(space.termDocuments), memory.put(space.importances)] as const;
  const keptDocuments = memory.put(new Uint32Array(terms));
  const columns = fits.map((fit) => {
    if (fit === undefined) return { ids: new Uint32Array(), values: new Float64Array() };
    const release = kernel.mark();
    const [ids, weights, values] = [memory.put(fit.ids), memory.put(fit.weights), memory.allocate(8 * fit.ids.length)];
    const kept = exports.blendWeights(ids, weights, fit.ids.length, ...shared, least, step, values, keptDocuments);
    release();
    return {
      ids: memory.view(Uint32Array, ids, kept).slice(),
      values: memory.view(Float64Array, values, kept).slice(),
    };
  });
  const termDocuments = memory.view(Uint32Array, keptDocuments, terms).slice();
  const ownBias = (label: number): number => sum(fits[label]?.biases.map((own, at) => blend.weights[at] * own) ?? []);
  return {
    ...frequencies,
    termDocuments,
    space: { ...space, termDocuments },
    bias: blend.biases.map((bias, label) => bias + lifts[label] + ownBias(label)),
    perLabel: Float64Array.from(fits, (fit) => blend.weights[2] * (fit?.shared ?? 0)),
    columns,
    step,
  };
}
