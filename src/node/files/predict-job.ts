import { locate } from '../../base/errors.js';
import type { Job, Runner } from '../../base/jobs.js';
import type { RowAnswer } from '../../formats/answers/columns.js';
import { answerWriter, type WriterSettings } from '../../formats/answers/writers.js';
import type { ParsedRow } from '../../formats/pipeline/rows.js';
import type { Model } from '../../model/model.js';
import { receiveModel, type SentModel } from '../../model/sharing.js';

export interface AnswerSettings extends WriterSettings {
  readonly minConfidence?: number;
  /** Rows whose `probability` is lower are left out. */
  readonly minProbability?: number;
}

export interface PredictSetup {
  readonly model: SentModel;
  readonly settings: AnswerSettings;
}

interface Answerer extends Runner<readonly ParsedRow[], string, void> {
  step(entries: readonly ParsedRow[]): string;
}

/** Turns rows into the lines of their answers. */
export function answerer({ classifier }: Model, settings: AnswerSettings): Answerer {
  const writer = answerWriter(settings);
  const { minProbability } = settings;
  function lineFor(entry: ParsedRow): string {
    const answer: RowAnswer = classifier.predict(entry, settings);
    if (minProbability !== undefined && (entry.isBad || (answer.probability ?? 0) < minProbability)) return '';
    if (!entry.isBad) return writer.line(entry, answer);
    return writer.line(entry, {
      ...answer,
      predicted: null,
      predictedLabels: answer.predictedLabels && [],
      abstained: 'bad-row',
    });
  }
  return {
    step(entries) {
      for (const scorer of classifier.scorers) scorer.expect?.(entries);
      let lines = '';
      for (const entry of entries) {
        try {
          lines += lineFor(entry);
        } catch (error) {
          throw locate(error, entry);
        }
      }
      return lines;
    },
    finish() {},
  };
}

export const predictJob: Job<PredictSetup, readonly ParsedRow[], string, void> = {
  name: 'predict',
  start: async ({ model, settings }) => answerer(await receiveModel(model), settings),
};
