import { BagwiseError } from '../../base/errors.js';
import { probability } from '../../base/kinds.js';
import { cleanLabel, cleanLabels } from '../../base/labels.js';
import { quoted } from '../../base/phrases.js';
import type { Answer } from '../../metrics/answer.js';

type Label = string | number | boolean | null | undefined;

/** A label, a list of labels, or an example. `null` and the empty string are no label. */
export type Labelled =
  | Label
  | readonly Label[]
  | { readonly label?: Label; readonly labels?: readonly Label[]; readonly text?: string; readonly id?: string };

/** What a system answered: as the truth is given, or in the form of a model's prediction. */
export type Predicted =
  | Labelled
  | {
      readonly predicted: Label;
      readonly predictedLabels?: readonly Label[];
      readonly best?: Label;
      readonly confidence?: number | null;
      readonly abstained?: string | null;
    };

export function isRecord(item: unknown): item is Readonly<Record<string, unknown>> {
  return typeof item === 'object' && item !== null && !Array.isArray(item);
}

export function toTruth(item: unknown): string[] | undefined {
  return cleanLabels(isRecord(item) ? (item.labels ?? item.label) : item);
}

function toConfidence(value: unknown): number | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  const confidence = probability.parse(value as number);
  if (confidence !== undefined) return confidence;
  throw new BagwiseError('bad-row', `a confidence must be ${probability.expects}, not ${quoted(String(value))}.`);
}

function toRanked(entry: unknown): { probability: number }[] {
  const found = isRecord(entry) ? toConfidence(entry.probability) : undefined;
  return found === undefined ? [] : [{ probability: found }];
}

function answerOf(labels: readonly string[] | undefined): Answer {
  if (labels === undefined) return { best: null, abstained: 'no-answer' };
  return labels.length === 1 ? { best: labels[0] } : { best: labels[0] ?? null, predictedLabels: labels };
}

export function toAnswer(item: unknown): Answer {
  if (!isRecord(item) || !('predicted' in item || 'predictedLabels' in item)) return answerOf(toTruth(item));
  const predictedLabels = cleanLabels(item.predictedLabels);
  const answer = answerOf(predictedLabels ?? cleanLabels(item.predicted));
  return {
    best: cleanLabel(item.best) || answer.best,
    predicted: answer.best,
    predictedLabels: predictedLabels ?? answer.predictedLabels,
    confidence: toConfidence(item.confidence),
    familiarity: typeof item.familiarity === 'number' ? item.familiarity : undefined,
    top: Array.isArray(item.top) ? item.top.slice(0, 1).flatMap(toRanked) : undefined,
    abstained: item.abstained ? String(item.abstained) : answer.abstained,
  };
}
