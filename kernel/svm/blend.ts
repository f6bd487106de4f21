// From the three learners' weights of a label to the weights that a model stores.
import { f32At, setU32, u32At } from '../memory';
import { addressOfTerm } from './matrix';

/**
 * Adds up each term's three weights, each times its learner's factor. It drops the sums whose importance is below `least`
 * or that are smaller than a step, and rounds the others to whole steps. Their ids overwrite `ids`, their values go to
 * `values`, and their terms' documents are copied to `keptDocuments`. Returns their number.
 */
export function blendWeights(
  ids: usize,
  weights: usize,
  count: u32,
  factors: usize,
  termDocuments: usize,
  importances: usize,
  least: f64,
  step: f64,
  values: usize,
  keptDocuments: usize,
): u32 {
  const plain = load<f64>(factors);
  const scaled = load<f64>(factors, 8);
  const bayes = load<f64>(factors, 16);
  let kept: u32 = 0;
  for (let at: u32 = 0; at < count; at++) {
    const id = u32At(ids, at);
    const own = weights + 12 * at;
    const sum = plain * load<f32>(own) + scaled * load<f32>(own, 4) + bayes * load<f32>(own, 8);
    setU32(ids, kept, id);
    store<f64>(values + 8 * kept, nearest(sum / step) * step);
    kept += <u32>(abs(sum) >= step) & <u32>(abs(sum) * f32At(importances, u32At(termDocuments, id)) >= least);
  }
  for (let at: u32 = 0; at < kept; at++) setU32(keptDocuments, u32At(ids, at), u32At(termDocuments, u32At(ids, at)));
  return kept;
}

/** Puts a label's weights in a lane of the matrix, which must have a column for each of their terms. */
export function loadWeights(lane: u32, ids: usize, values: usize, count: u32): void {
  for (let at: u32 = 0; at < count; at++)
    store<f32>(addressOfTerm(u32At(ids, at)) + 4 * lane, <f32>load<f64>(values + 8 * at));
}
