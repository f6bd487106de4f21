import { isTermEvidence } from '../../text/evidence.js';
import { knownLength, typicalityOf } from '../../weights/typicality.js';
import { type Fold, type HeldOutRow, UNLEARNED } from '../folds/held-out.js';
import type { Features } from './frequencies.js';
import { FIGURES, fillMatrix } from './matrix.js';
import type { PrunedLinear } from './pruning.js';
import { LANES, type SvmKernel } from './svm-kernel.js';

/** Row after row, the product of the kernel's matrix with each label's weights. */
function multiply(kernel: SvmKernel, { columns }: PrunedLinear, rows: number): Float64Array {
  const { exports, memory } = kernel;
  const products = new Float64Array(rows * columns.length);
  const address = memory.allocate(4 * LANES * rows);
  for (let first = 0; first < columns.length; first += LANES) {
    const lanes = columns.slice(first, first + LANES);
    const release = kernel.mark();
    exports.clearColumns();
    for (const [lane, { ids, values }] of lanes.entries())
      exports.loadWeights(lane, memory.put(ids), memory.put(values), ids.length);
    release();
    exports.score(0, rows, address);
    const scores = memory.view(Float32Array, address, LANES * rows);
    for (let row = 0; row < rows; row++)
      for (let lane = 0; lane < lanes.length; lane++)
        products[row * columns.length + first + lane] = scores[LANES * row + lane];
  }
  return products;
}

function hasEvidence({ corpus, text }: Features, termDocuments: Uint32Array, row: number): boolean {
  const { starts, ids, terms } = corpus;
  for (let entry = starts[row]; entry < starts[row + 1]; entry++)
    if (termDocuments[ids[entry]] > 0 && isTermEvidence(terms, ids[entry], text)) return true;
  return false;
}

/** Scores a fold's held-out rows as the stored model would score their text. */
export function scoreFold(
  kernel: SvmKernel,
  linear: PrunedLinear,
  { heldOut, isLearned }: Fold,
  features: Features,
): HeldOutRow[] {
  const { space, bias, perLabel } = linear;
  const { dropped } = features.corpus;
  const figures = fillMatrix(kernel, features.corpus, space, heldOut);
  const starts = kernel.memory.view(Uint32Array, kernel.exports.starts.value, heldOut.length + 1).slice();
  const products = multiply(kernel, linear, heldOut.length);
  return Array.from(heldOut, (row, position) => {
    const at = FIGURES.length * position;
    const scores = products.subarray(position * bias.length, (position + 1) * bias.length);
    const total = figures[at + FIGURES.total];
    for (let label = 0; label < scores.length; label++)
      scores[label] = isLearned[label] ? scores[label] + bias[label] + total * perLabel[label] : UNLEARNED;
    const knownShare = knownLength(
      figures[at + FIGURES.characters],
      figures[at + FIGURES.words],
      figures[at + FIGURES.unknownCharacters] + (dropped?.characters[row] ?? 0),
      figures[at + FIGURES.unknownWords] + (dropped?.words[row] ?? 0),
      space.unknownIdf,
    );
    const scored = {
      row,
      scores,
      // Each row of the matrix has one more entry, for the bias.
      length: starts[position + 1] - starts[position] - 1,
      knownShare,
      typicality: 0,
      hasEvidence: hasEvidence(features, space.termDocuments, row),
    };
    scored.typicality = typicalityOf(space, scored, UNLEARNED);
    return scored;
  });
}
