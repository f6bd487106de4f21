import { termCount } from '../text/vocabulary/term-list.js';
import { inverse } from '../text/vocabulary/term-order.js';
import type { Weights } from '../weights/weights.js';
import { bernoulliAgainstRest, multinomialAgainstRest, selectedAgainstRest } from './against-rest.js';
import { type Counts, keepTerms } from './counts.js';
import { bernoulli, complement, multinomial } from './one-of.js';
import type { CountSettings } from './options.js';
import { eligibleTerms, selectedTerms, unionOf } from './selection.js';

export function isAgainstRest(counts: Counts, settings: CountSettings): boolean {
  return counts.multiLabel || settings.oneVsRest;
}

/** The counts of the terms that the settings keep and, where each label keeps its own, their ids among those. */
export function applySelection(all: Counts, settings: CountSettings): { counts: Counts; byLabel?: Uint32Array[] } {
  const eligible = keepTerms(all, settings.method === 'majority' ? new Uint32Array() : eligibleTerms(all, settings));
  const lists = selectedTerms(eligible, settings.select, isAgainstRest(all, settings));
  if (lists === undefined) return { counts: eligible };
  const union = unionOf(lists, termCount(eligible.terms));
  const counts = keepTerms(eligible, union);
  if (!isAgainstRest(all, settings)) return { counts };
  const position = inverse(union, termCount(eligible.terms));
  return { counts, byLabel: lists.map((ids) => ids.map((id) => position[id])) };
}

/** Selects terms, and turns their counts into weights. `majority` is `multinomial` with no terms. */
export function naiveBayes(all: Counts, settings: CountSettings): Weights {
  const { counts, byLabel } = applySelection(all, settings);
  if (byLabel !== undefined) return selectedAgainstRest(counts, settings, byLabel);
  if (isAgainstRest(counts, settings)) {
    return (settings.method === 'bernoulli' ? bernoulliAgainstRest : multinomialAgainstRest)(counts, settings);
  }
  if (settings.method === 'bernoulli') return bernoulli(counts, settings);
  return (settings.method === 'complement' ? complement : multinomial)(counts, settings);
}
