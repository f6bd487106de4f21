// Naive Bayes as one classifier over all labels (Manning, Raghavan and Schütze 2008, chapter 13), written as the
// weights of a linear model. A score is then the log joint probability of document and label.
import { sum } from '../base/arrays.js';
import { termCount } from '../text/vocabulary/term-list.js';
import type { SparseWeights, Weights } from '../weights/weights.js';
import { type Counts, sumByLabel } from './counts.js';
import type { CountSettings } from './options.js';

const { log } = Math;

export function logPriors({ labelDocuments, documents }: Counts, { prior }: CountSettings): Float64Array {
  return labelDocuments.map((count) => log(prior === 'uniform' ? 1 / labelDocuments.length : count / documents));
}

/** One weight for each cell of the counts. */
export function weighCells(
  { cells }: Counts,
  weigh: (cell: number, label: number, term: number) => number,
): SparseWeights {
  const { starts, labels } = cells;
  const values = new Float64Array(labels.length);
  for (let term = 0; term + 1 < starts.length; term++) {
    for (let cell = starts[term]; cell < starts[term + 1]; cell++) values[cell] = weigh(cell, labels[cell], term);
  }
  return { starts, labels, values };
}

/** P(term | label) = (count + α) / (label's total + α·|V|). `binary` counts a term once a document. */
export function multinomial(counts: Counts, settings: CountSettings): Weights {
  const { alpha, method, vocabulary } = settings;
  const seen = method === 'binary' ? counts.cells.documents : counts.cells.occurrences;
  const ownTerms = vocabulary === 'per-label' ? sumByLabel(counts) : undefined;
  const sizeOf = (label: number): number => Math.max(1, ownTerms?.[label] ?? termCount(counts.terms));
  return {
    terms: counts.terms,
    valuation: method === 'binary' ? 'presence' : 'count',
    bias: logPriors(counts, settings),
    perLabel: sumByLabel(counts, seen).map((total, label) => log(alpha / (total + alpha * sizeOf(label)))),
    chargesUnknown: vocabulary === 'per-label',
    sparse: weighCells(counts, (cell) => log((seen[cell] + alpha) / alpha)),
  };
}

/**
 * P(term | label) = (documents with it + α) / (documents + 2α). The bias holds Σ ln(1 - P), as if every term were
 * absent, and a term that is present trades its ln(1 - P) for ln P.
 */
export function bernoulli(counts: Counts, settings: CountSettings): Weights {
  const { alpha } = settings;
  const { labelDocuments, cells } = counts;
  const bias = logPriors(counts, settings).map(
    (prior, label) =>
      prior + termCount(counts.terms) * log((labelDocuments[label] + alpha) / (labelDocuments[label] + 2 * alpha)),
  );
  const sparse = weighCells(counts, (cell, label) => {
    const absence = log((labelDocuments[label] - cells.documents[cell] + alpha) / (labelDocuments[label] + alpha));
    bias[label] += absence;
    return log((cells.documents[cell] + alpha) / alpha) - absence;
  });
  const perLabel = labelDocuments.map((documents) => log(alpha / (documents + alpha)));
  return { terms: counts.terms, valuation: 'presence', bias, perLabel, sparse };
}

/** A weight is -ln P(term | the other labels), with no prior (Rennie et al. 2003, without weight normalisation). */
export function complement(counts: Counts, { alpha }: CountSettings): Weights {
  const { totals, cells, labels, terms } = counts;
  const allTokens = sum(totals.occurrences);
  const smoothing = alpha * Math.max(1, termCount(terms));
  return {
    terms,
    valuation: 'count',
    bias: new Float64Array(labels.length),
    perLabel: sumByLabel(counts, cells.occurrences).map((tokens) => log(allTokens - tokens + smoothing)),
    perTerm: totals.occurrences.map((total) => -log(total + alpha)),
    sparse: weighCells(counts, (cell, _, term) =>
      log((totals.occurrences[term] + alpha) / (totals.occurrences[term] - cells.occurrences[cell] + alpha)),
    ),
  };
}
