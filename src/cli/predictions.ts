// `--predictions`: each training row with the answer of a model that had not seen it.

import { text } from '../base/kinds.js';
import { type Declarations, parseOptions } from '../base/options.js';
import { formByEnding } from '../formats/answers/output-forms.js';
import { recordWriter } from '../formats/answers/records.js';
import type { Outcome } from '../learn/calibration/assessment.js';
import { ANSWERS_FILE } from '../node/store/output-kinds.js';
import type { Flags } from './command.js';
import { outputFile } from './output.js';

export const PREDICTIONS_OPTION = {
  predictions: {
    kind: text,
    argument: 'file',
    help: "write each row's out-of-fold prediction, as CSV, TSV or JSON Lines",
  },
} as const satisfies Declarations;

type Written = Pick<Outcome, 'row' | 'prediction'> & { readonly method?: string; readonly fold?: number };

/** What writes the file, if the flag is given. Call it before the work, so that a refusal costs no time. */
export function predictionsWriter(
  flags: Flags,
  inputs: readonly string[],
): ((outcomes: readonly Written[]) => Promise<void>) | undefined {
  const path = parseOptions(PREDICTIONS_OPTION, flags).predictions;
  if (path === undefined) return undefined;
  formByEnding(path);
  const file = outputFile(path, ANSWERS_FILE, inputs, flags);
  return (outcomes) => {
    const hasSets = outcomes.some(({ prediction }) => prediction.predictedLabels !== undefined);
    const writer = recordWriter(path, [
      ...['id', 'text', hasSets ? 'labels' : 'label'],
      ...(outcomes[0]?.method === undefined ? [] : ['method', 'fold']),
      ...['predicted', ...(hasSets ? ['predictedLabels'] : []), 'best', 'confidence', 'abstained'],
    ]);
    return file.writeRows(async (write) => {
      await write(writer.header);
      for (let start = 0; start < outcomes.length; start += 1000) {
        const lines = outcomes
          .slice(start, start + 1000)
          .map(({ row: { id, text, labels }, prediction, method, fold }) =>
            writer.line({ id, text, labels, label: labels[0], method, fold, ...prediction }),
          );
        await write(lines.join(''));
      }
    });
  };
}
