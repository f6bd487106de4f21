import { type Controls, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import type { Model } from '../model/model.js';
import type { Final } from '../model/model-data.js';
import { readModelHeader } from '../node/store/model-files.js';
import { statOrNothing } from '../node/store/output-path.js';

/** With many labels a document a model always has thresholds, so only those that someone asked for count. */
function hasThresholds(final: Pick<Final, 'policy' | 'trainedWith'> | undefined): boolean {
  if (final === undefined) return false;
  const { policy, trainedWith = {} } = final;
  return policy.minConfidence > 0 || ['precision', 'recall', 'minFamiliarity'].some((target) => target in trainedWith);
}

/** A retraining that forgets its flags makes a served model answer everything, and nothing else would show it. */
export async function warnOfLostThresholds(model: Model, path: string, controls: Controls): Promise<void> {
  if (hasThresholds(model.data.final) || !statOrNothing(path)?.isFile()) return;
  const earlier = await readModelHeader(path).catch((error: unknown) => {
    if (!(error instanceof BagwiseError)) throw error;
  });
  if (!hasThresholds(earlier?.final)) return;
  const problem = `the model at ${path} had thresholds, and the one that replaces it has none, so it answers when unsure too.`;
  warn(controls, `${problem} Give the targets again, and keep them next time with --like ${path}.`);
}
