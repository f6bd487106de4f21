// One two-class Naive Bayes a label, against the documents that lack the label. A score is the label's log odds.
import { sum } from '../base/arrays.js';
import { termCount } from '../text/vocabulary/term-list.js';
import { type Column, fromColumns } from '../weights/columns.js';
import type { Weights } from '../weights/weights.js';
import { type Counts, cellsByLabel, sumByLabel } from './counts.js';
import { weighCells } from './one-of.js';
import type { CountSettings } from './options.js';

const { log } = Math;

/** With two classes, `complement` is `multinomial` without its prior. */
function priorOdds({ labelDocuments, documents }: Counts, { prior, method }: CountSettings): Float64Array {
  const isEven = prior === 'uniform' || method === 'complement';
  // A label that every document has is certain, but a score must stay finite.
  return labelDocuments.map((own) => (isEven ? 0 : log(own) - log(Math.max(documents - own, Number.MIN_VALUE))));
}

function unitOf({ method }: CountSettings): 'documents' | 'occurrences' {
  return method === 'binary' || method === 'bernoulli' ? 'documents' : 'occurrences';
}

function shapeOf(counts: Counts, settings: CountSettings): Pick<Weights, 'terms' | 'valuation' | 'bias'> {
  const valuation = unitOf(settings) === 'documents' ? 'presence' : 'count';
  return { terms: counts.terms, valuation, bias: priorOdds(counts, settings) };
}

/** The log ratios, label over rest, of the chances that a Bernoulli term is absent and that it is present. */
function bernoulliRatios(
  own: number,
  rest: number,
  ownDocuments: number,
  restDocuments: number,
  alpha: number,
): [number, number] {
  const sizes = log((restDocuments + 2 * alpha) / (ownDocuments + 2 * alpha));
  const absent = log((ownDocuments - own + alpha) / (Math.max(restDocuments - rest, 0) + alpha));
  return [absent + sizes, log((own + alpha) / (rest + alpha)) + sizes];
}

/** Every classifier has all terms. */
export function multinomialAgainstRest(counts: Counts, settings: CountSettings): Weights {
  const { alpha } = settings;
  const seen = counts.cells[unitOf(settings)];
  const totals = counts.totals[unitOf(settings)];
  const all = sum(totals);
  const smoothing = alpha * Math.max(1, termCount(counts.terms));
  return {
    ...shapeOf(counts, settings),
    perLabel: sumByLabel(counts, seen).map((own) => log((alpha * (all - own + smoothing)) / (own + smoothing))),
    perTerm: totals.map((total) => -log(total + alpha)),
    sparse: weighCells(counts, (cell, _, term) =>
      log(((seen[cell] + alpha) * (totals[term] + alpha)) / (alpha * (totals[term] - seen[cell] + alpha))),
    ),
  };
}

/** Every classifier has all terms. The weight of one that a label lacks depends only on how many documents hold it. */
export function bernoulliAgainstRest(counts: Counts, settings: CountSettings): Weights {
  const { labels, labelDocuments, documents, totals, cells } = counts;
  const shape = shapeOf(counts, settings);
  const ratios = (label: number, own: number, total: number): [number, number] =>
    bernoulliRatios(own, total - own, labelDocuments[label], documents - labelDocuments[label], settings.alpha);
  const groups = new Map<number, { index: number; terms: number }>();
  const groupOf = Uint32Array.from(totals.documents, (total) => {
    const group = groups.get(total) ?? { index: groups.size, terms: 0 };
    groups.set(total, group);
    group.terms++;
    return group.index;
  });
  const table = new Float64Array(groups.size * labels.length);
  for (const [total, { index, terms }] of groups) {
    for (let label = 0; label < labels.length; label++) {
      const [absent, present] = ratios(label, 0, total);
      table[index * labels.length + label] = present - absent;
      shape.bias[label] += terms * absent;
    }
  }
  const sparse = weighCells(counts, (cell, label, term) => {
    const [absent, present] = ratios(label, cells.documents[cell], totals.documents[term]);
    shape.bias[label] += absent - ratios(label, 0, totals.documents[term])[0];
    return present - absent - table[groupOf[term] * labels.length + label];
  });
  return { ...shape, perLabel: new Float64Array(labels.length), perGroup: { groupOf, table }, sparse };
}

/** Each classifier has its own terms, and knows of no others. */
export function selectedAgainstRest(
  counts: Counts,
  settings: CountSettings,
  selected: readonly Uint32Array[],
): Weights {
  const { alpha } = settings;
  const { labels, labelDocuments, documents } = counts;
  const shape = shapeOf(counts, settings);
  const seen = counts.cells[unitOf(settings)];
  const totals = counts.totals[unitOf(settings)];
  const byLabel = cellsByLabel(counts);
  const ownCounts = new Float64Array(termCount(counts.terms));
  const columns = selected.map((ids, label): Column => {
    for (const id of ids) ownCounts[id] = 0;
    for (let at = byLabel.starts[label]; at < byLabel.starts[label + 1]; at++)
      ownCounts[byLabel.terms[at]] = seen[byLabel.cells[at]];
    const own = Float64Array.from(ids, (id) => ownCounts[id]);
    const rest = own.map((count, at) => totals[ids[at]] - count);
    if (settings.method !== 'bernoulli') {
      const sizes = log((sum(rest) + alpha * ids.length) / (sum(own) + alpha * ids.length));
      return { ids, values: own.map((count, at) => log((count + alpha) / (rest[at] + alpha)) + sizes) };
    }
    const values = own.map((count, at) => {
      const [absent, present] = bernoulliRatios(
        count,
        rest[at],
        labelDocuments[label],
        documents - labelDocuments[label],
        alpha,
      );
      shape.bias[label] += absent;
      return present - absent;
    });
    return { ids, values };
  });
  return { ...shape, perLabel: new Float64Array(labels.length), sparse: fromColumns(columns, termCount(counts.terms)) };
}
