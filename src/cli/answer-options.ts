import { warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { probability, text, toggle } from '../base/kinds.js';
import { naturalOrder } from '../base/labels.js';
import { type Declarations, type Parsed, pickOptions } from '../base/options.js';
import type { AnswerShape } from '../formats/answers/columns.js';
import type { Model } from '../model/model.js';
import { PREDICT_OPTIONS } from '../model/prediction.js';
import { terminalControls } from './print/terminal.js';

/** What `predict` and `spark predict` take about the answers. */
export const ANSWER_OPTIONS = {
  ...PREDICT_OPTIONS,
  minProbability: {
    kind: probability,
    argument: 'p',
    help: 'keep only the rows where --label reaches this probability',
  },
  wide: { kind: toggle, help: 'also write a column of 0 and 1 for each label' },
  prefix: { kind: text, argument: 'text', help: 'put this before the names of the added columns' },
} as const satisfies Declarations;

/** Refuses, before anything is read, what the model cannot answer. */
export function checkAnswerOptions(model: Model, options: Parsed<typeof ANSWER_OPTIONS>): void {
  if (options.minProbability !== undefined && options.label === undefined) {
    throw new BagwiseError('bad-option', '--min-probability needs --label, to say whose probability it is.');
  }
  const { label, threshold, familiarity, minFamiliarity } = options;
  if (label ?? threshold ?? familiarity ?? minFamiliarity) model.predict('', pickOptions(PREDICT_OPTIONS, options));
  if (!model.calibrated && (options.minConfidence ?? options.minProbability) !== undefined) {
    warn(
      terminalControls,
      model.open
        ? "this model's probabilities are over-sure, so a threshold means little. Train it with --calibrate."
        : "this model's confidence is not calibrated, so a threshold means little. Run `bagwise calibrate` on a labelled sample.",
    );
  }
}

/** The columns of an answer that depend on the model. */
export function answerShapeOf(
  { multiLabel, labels }: Model,
  { wide }: Parsed<typeof ANSWER_OPTIONS>,
): Pick<AnswerShape, 'multiLabel' | 'wideLabels'> {
  return { multiLabel, wideLabels: wide ? labels.toSorted(naturalOrder()) : undefined };
}
