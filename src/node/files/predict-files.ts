import { AnswerColumns } from '../../formats/answers/columns.js';
import { answerWriter } from '../../formats/answers/writers.js';
import type { Needs } from '../../formats/pipeline/rows.js';
import type { Model } from '../../model/model.js';
import { columnsToKeep, costOf, type SentModel, sendModel } from '../../model/sharing.js';
import { hasOnlyWords } from '../../text/options.js';
import type { Write } from '../store/output-file.js';
import type { Files } from './files.js';
import { type AnswerSettings, answerer, type PredictSetup, predictJob, takesFoldedBlocks } from './predict-job.js';

/** Writes an answer for each row of the files, in their order. */
export async function predictFiles(
  model: Model,
  files: Files,
  given: Omit<AnswerSettings, 'layout'>,
  write: Write,
): Promise<void> {
  const own = given.form !== 'labels' && given.form !== 'terminal';
  const needs: Needs = { labels: 'unused', fields: model.usesFields, keep: columnsToKeep(model), everyRow: true, own };
  const { first, blocks } = await files.begin(needs, model.columns);
  const settings = { ...given, layout: first?.layout ?? { names: ['text'] } };
  if (own) new AnswerColumns(settings).checkAgainst(settings.layout.names, { file: first?.file });
  await write(answerWriter(settings).header);

  // The main thread has the model already, so it is turned into bytes only if a worker starts.
  const job = { ...predictJob, start: () => answerer(model, settings) };
  let sent: SentModel | undefined;
  const setup: PredictSetup = {
    settings,
    get model() {
      sent ??= sendModel(model);
      return sent;
    },
  };
  const isLight = takesFoldedBlocks(model, settings) && hasOnlyWords(model.data.text);
  await files.run(job, setup, blocks, needs, { cost: costOf(model) ?? { isLight }, onOutput: write });
}
