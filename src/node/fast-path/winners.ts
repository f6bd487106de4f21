import type { Model } from '../../model/model.js';
import { isEveryTermEvidence } from '../../text/evidence.js';
import { BlockVocabulary, blockKernel, type Leads } from '../../text/vocabulary/block-vocabulary.js';
import { termCount } from '../../text/vocabulary/term-list.js';
import type { Weights } from '../../weights/weights.js';

/** Past this many leads, the sparse weights are quicker, and far smaller. */
const MOST_LEADS = 2 ** 23;

/** A weight that all labels share changes no lead, so `perTerm` is left out. */
function leadsOf({ terms, bias, perLabel, chargesUnknown, sparse, valuation }: Weights): Leads {
  const width = bias.length - 1;
  const rows = new Float32Array((2 + termCount(terms)) * width);
  const weights = new Float64Array(bias.length);
  /** Returns the size of the largest. */
  function write(row: number, from: Float64Array): number {
    let largest = 0;
    for (let label = 0; label < width; label++) {
      rows[row * width + label] = from[label + 1] - from[0];
      largest = Math.max(largest, Math.abs(from[label + 1] - from[0]));
    }
    return largest;
  }
  const { starts, labels, values } = sparse;
  let largestLead = chargesUnknown ? write(1, perLabel) : 0;
  for (let term = 0; term + 1 < starts.length; term++) {
    for (let label = 0; label <= width; label++) weights[label] = perLabel[label];
    for (let entry = starts[term]; entry < starts[term + 1]; entry++) weights[labels[entry]] += values[entry];
    largestLead = Math.max(largestLead, write(2 + term, weights));
  }
  return { rows, width, largestBias: write(0, bias), largestLead, once: valuation === 'presence' };
}

/** Whether a model gives its best label to every text of which it knows a term, and the kernel can find that label. */
export function hasClearWinners({ data, classifier }: Model): boolean {
  const { analyser, labels, terms } = classifier;
  const givesBest = data.final === undefined && !data.multiLabel && isEveryTermEvidence(analyser.settings);
  const fits = labels.length > 1 && labels.length * termCount(terms.weights.terms) <= MOST_LEADS;
  return givesBest && fits && terms.weights.perGroup === undefined;
}

/** A vocabulary that finds the best labels of such a model for whole blocks. */
export function winnerFinderOf({ classifier: { analyser, terms } }: Model): BlockVocabulary {
  const vocabulary = new BlockVocabulary(blockKernel() as WebAssembly.Module, analyser, { terms: terms.weights.terms });
  vocabulary.setLeads(leadsOf(terms.weights));
  return vocabulary;
}
