import type { Estimate, Method, ModelData } from './model-data.js';
import type { DecisionPolicy } from './policy.js';

export interface ModelDescription {
  /** A short digest of the model's bytes. */
  id: string;
  method: Method;
  labels: string[];
  multiLabel: boolean;
  open: boolean;
  /** The documents that it has learned from. */
  documents: number;
  /** The terms that it predicts with. */
  terms: number;
  /** The options that shape it, by their names in `train`. */
  settings: Record<string, unknown>;
  /** The confidence below which it does not answer. */
  minConfidence: number;
  /** The familiarity below which it does not answer. */
  minFamiliarity: number;
  /** For each label that has a threshold of its own, the probability above which it is given. */
  thresholds?: Record<string, number>;
  estimate?: Estimate;
}

function thresholdsOf(
  labels: readonly string[],
  { thresholds, recallThresholds }: DecisionPolicy,
): ModelDescription['thresholds'] {
  const entries = labels.flatMap((label, at) => {
    const recall = recallThresholds?.[at] ?? 1;
    const threshold = recall < 1 ? recall : thresholds?.[at];
    return threshold ? [[label, threshold]] : [];
  });
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}

export function describe(data: ModelData, id: string, documents: number): ModelDescription {
  const { method, labels, multiLabel, components, text, reading, final } = data;
  const ranges = { ngrams: text.ngrams, chars: text.chars };
  const spelt = Object.entries(ranges).map(([name, range]) => [name, [...new Set(range)].join('-')]);
  const settings = {
    ...Object.assign({}, ...components.map((component) => component.settings)),
    method: undefined,
    ...text,
    ...Object.fromEntries(spelt),
    ...reading.columns,
    labels: reading.labels,
    ...final?.trainedWith,
  };
  const minConfidence = final?.policy.minConfidence ?? 0;
  const description = {
    id,
    method,
    labels,
    multiLabel,
    open: !final,
    documents,
    terms: components[0].termCount,
    settings,
    minConfidence,
    minFamiliarity: final?.policy.minFamiliarity ?? 0,
    thresholds: final && thresholdsOf(labels, final.policy),
    estimate: final?.estimate,
  };
  // A copy without the undefined entries, which the caller may change.
  return JSON.parse(JSON.stringify(description));
}
