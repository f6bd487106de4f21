import type { FoldedBlock } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import type { RowAnswer } from '../../formats/answers/columns.js';
import { answerWriter, type CopiedRow, labelLine, type WriterSettings } from '../../formats/answers/writers.js';
import { OutputBuffer } from '../../formats/bytes/output-buffer.js';
import type { ParsedRow } from '../../formats/pipeline/rows.js';
import type { DecisionOptions } from '../../model/decision.js';
import type { Model } from '../../model/model.js';
import { receiveModel, type SentModel } from '../../model/sharing.js';
import type { BlockVocabulary } from '../../text/vocabulary/block-vocabulary.js';
import { hasClearWinners, winnerFinderOf } from '../fast-path/winners.js';
import type { RowRunner } from '../threads/over-blocks.js';

export interface AnswerSettings
  extends WriterSettings,
    Pick<DecisionOptions, 'minConfidence' | 'minFamiliarity' | 'threshold'> {
  /** Rows whose `probability` is lower are left out, and so are those in which the model knows nothing. */
  readonly minProbability?: number;
}

export interface PredictSetup {
  readonly model: SentModel;
  readonly settings: AnswerSettings;
}

interface Answerer extends RowRunner<string | Uint8Array, void> {
  step(entries: readonly CopiedRow[]): string | Uint8Array;
}

/** What stands in for the answer to a row that could not be read. */
function forBadRow(answer: RowAnswer): RowAnswer {
  return { ...answer, predicted: null, predictedLabels: answer.predictedLabels && [], abstained: 'bad-row' };
}

const takesFoldedText = ({ classifier }: Model): boolean =>
  classifier.analyser.takesFoldedText && classifier.scorers.length === 1;

/** Whether the kernel can answer whole blocks: nothing but a row's best label is asked for, and it can find that. */
export function takesFoldedBlocks(model: Model, settings: AnswerSettings): boolean {
  const { form, minConfidence, minProbability, minFamiliarity, threshold } = settings;
  const hasBar = [minConfidence, minProbability, minFamiliarity, threshold].some((set) => set !== undefined);
  return form === 'labels' && !hasBar && takesFoldedText(model) && hasClearWinners(model);
}

/** Turns rows into the lines of their answers. */
export function answerer(model: Model, settings: AnswerSettings): Answerer {
  const { classifier } = model;
  const writer = answerWriter(settings);
  const output = new OutputBuffer();
  const { minProbability } = settings;
  /** It has the model's terms, so it also makes the bags of the rows that it leaves to the scorer. */
  let finder: BlockVocabulary | undefined;
  function addLine(entry: CopiedRow): void {
    try {
      const answer: RowAnswer = classifier.predict(entry, settings, finder?.bagOf(entry));
      const isUnknown = entry.isBad || answer.abstained === 'no-evidence';
      if (minProbability !== undefined && (isUnknown || (answer.probability ?? 0) < minProbability)) return;
      if (entry.copied !== undefined) output.addBytes(entry.copied);
      output.addText(writer.line(entry, entry.isBad ? forBadRow(answer) : answer));
    } catch (error) {
      throw locate(error, entry);
    }
  }

  const lines = classifier.labels.map(labelLine);
  function stepFolded(block: FoldedBlock): string | Uint8Array {
    finder ??= winnerFinderOf(model);
    // A copy, because making a bag may empty the kernel's views.
    const winners = finder.winnersOf(block).slice();
    for (let at = 0; at < winners.length; at++) {
      const row = winners[at] < 0 ? block.rowAt(at) : undefined;
      if (row !== undefined) addLine(row);
      else if (winners[at] >= 0) output.addText(lines[winners[at]]);
    }
    return output.take();
  }
  return {
    takesFoldedText: takesFoldedText(model),
    copyStyle: writer.copyStyle,
    step(entries) {
      for (const scorer of classifier.scorers) scorer.expect?.(entries);
      for (const entry of entries) addLine(entry);
      return output.take();
    },
    stepFolded: takesFoldedBlocks(model, settings) ? stepFolded : undefined,
    finish() {},
  };
}

export const predictJob: Job<PredictSetup, readonly ParsedRow[], string | Uint8Array, void> = {
  name: 'predict',
  start: async ({ model, settings }) => answerer(await receiveModel(model), settings),
};
