// From the rows that the SQL printed to a model or an evaluation.
import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { concludeEvaluation } from '../evaluate/test/evaluate.js';
import type { Findings } from '../evaluate/test/findings.js';
import { modelFromCounts } from '../learn/bayes/open-model.js';
import type { Model } from '../model/model.js';
import { MERGE_FIRST, TAGS, type TestTask, type TrainTask, tagged } from './protocol.js';
import { type Addable, addPieces, COUNTS, EVALUATIONS } from './sums.js';

async function totalOf<Summary, Shard>(
  addable: Addable<Summary, Shard>,
  printed: readonly string[],
  controls: Controls,
): Promise<Summary> {
  const pieces = tagged(printed, TAGS.sum);
  if (pieces.length === 0)
    throw new BagwiseError('too-little-data', 'the data has no rows. Check the path and --format.');
  const { summary, warnings, sample } = await addPieces(addable, pieces);
  sample.check(MERGE_FIRST);
  warnings.report(controls);
  return summary;
}

export async function concludeTraining(
  task: TrainTask,
  printed: readonly string[],
  controls: Controls,
): Promise<Model> {
  return modelFromCounts(await totalOf(COUNTS, printed, controls), task, controls);
}

export async function concludeTest(
  model: Model,
  { options }: TestTask,
  printed: readonly string[],
  controls: Controls,
): Promise<Findings> {
  return concludeEvaluation(model, [await totalOf(EVALUATIONS, printed, controls)], { ...options, ...controls });
}
