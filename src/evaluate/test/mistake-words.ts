import { contributionsTo, leadOf } from '../../model/explain/explanation.js';
import type { Model } from '../../model/model.js';
import type { Mistake } from './mistakes.js';

/** Adds to a mistake how each word moves the model: towards a wrong label (above 0), or towards a missed one. */
export function withWords(model: Model, mistake: Mistake): Mistake {
  const { text, truth, answer } = mistake;
  const firstOnlyIn = (labels: readonly string[], others: readonly string[]): number | undefined =>
    labels
      .filter((label) => !others.includes(label))
      .map((label) => model.labels.indexOf(label))
      .find((at) => at >= 0);
  const [wrong, missed] = [firstOnlyIn(answer, truth), firstOnlyIn(truth, answer)];
  // Where labels compete, a score means something only beside another.
  if (!model.multiLabel && (wrong === undefined || missed === undefined)) return mistake;
  return { ...mistake, words: [...contributionsTo(leadOf(wrong, missed), model.classifier, { text }).words] };
}
