import { sum } from '../../base/arrays.js';
import { displayTerm, FIELD } from '../../text/terms.js';
import { isDigest } from '../../text/vocabulary/digests.js';
import { lowerBound, termAt, termCount } from '../../text/vocabulary/term-list.js';
import type { Weights } from '../../weights/weights.js';
import { linkOf } from '../classifier.js';
import type { Model } from '../model.js';

export interface StrongestTerms {
  readonly label: string;
  /** Strongest first. */
  readonly terms: readonly { readonly term: string; readonly weight: number }[];
}

/** Receives how far a term speaks for a label. */
type Offer = (label: number, id: number, weight: number) => void;

/**
 * Only a stored weight can speak for a label: the others are smoothing. Where labels compete, an amount that all of
 * them share means nothing, so a weight is measured from the mean of the other labels'.
 */
function visitWeights(weights: Weights, labelsCompete: boolean, firstId: number, offer: Offer): void {
  const { perLabel, perTerm, perGroup, sparse } = weights;
  const count = perLabel.length;
  const allPerLabel = sum(perLabel);
  for (let id = firstId; id < termCount(weights.terms); id++) {
    const [start, end] = [sparse.starts[id], sparse.starts[id + 1]];
    const all = allPerLabel + sum(sparse.values.subarray(start, end));
    for (let entry = start; entry < end; entry++) {
      const label = sparse.labels[entry];
      const own = perLabel[label] + sparse.values[entry];
      const shared = (perTerm?.[id] ?? 0) + (perGroup?.table[perGroup.groupOf[id] * count + label] ?? 0);
      const weight = labelsCompete ? own - (all - own) / Math.max(1, count - 1) : own + shared;
      offer(label, id, weight);
      // Of two labels, one may have no stored weight: what speaks against the other speaks for it.
      if (labelsCompete && count === 2 && end - start === 1) offer(1 - label, id, -weight);
    }
  }
}

/** The terms that speak most for each label. Character n-grams say little to a reader, so words go in their place. */
export function strongestTerms({ classifier, data }: Model, most: number): StrongestTerms[] {
  const { labels } = classifier;
  const { weights } = classifier.terms;
  const leaders = labels.map((): { id: number; weight: number; strength: number }[] => []);
  const floors = new Float64Array(labels.length);
  function trim(label: number): void {
    leaders[label] = leaders[label].sort((a, b) => b.strength - a.strength).slice(0, most);
    floors[label] = leaders[label][most - 1]?.strength ?? 0;
  }
  // Character n-grams sort before every other kind of term.
  const firstId = data.text.ngrams[1] > 0 ? lowerBound(weights.terms, FIELD) : 0;
  visitWeights(weights, linkOf(data, false) === 'softmax', firstId, (label, id, weight) => {
    if (isDigest(weights.terms, id)) return;
    const strength = weight * data.components[0].prominenceOf(id);
    if (strength > floors[label] && leaders[label].push({ id, weight, strength }) > 2 * most) trim(label);
  });
  return labels.map((label, at) => {
    trim(at);
    const terms = leaders[at].map(({ id, weight }) => ({ term: displayTerm(termAt(weights.terms, id)), weight }));
    return { label, terms };
  });
}
