import { BagwiseError } from '../../../base/errors.js';
import { text } from '../../../base/kinds.js';
import { type Declarations, parseOptions, pickOptions } from '../../../base/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { optionsLike } from '../../../learn/like.js';
import { TRAIN_OPTION_GROUPS } from '../../../learn/options.js';
import { isOpenRecipe, toRecipe } from '../../../learn/recipe.js';
import { trainAndAssess, trainingHere } from '../../../learn/train.js';
import type { Model } from '../../../model/model.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { save } from '../../../node/store/model-updates.js';
import { MODEL_FILE } from '../../../node/store/output-kinds.js';
import { type Command, type Flags, JSON_OPTION } from '../../command.js';
import { TRAIN_PATHS } from '../../figure-paths.js';
import { warnOfLostThresholds } from '../../lost-thresholds.js';
import { modelAt } from '../../model-input.js';
import { outputFile } from '../../output.js';
import { PREDICTIONS_OPTION, predictionsWriter } from '../../predictions.js';
import { DEFAULT_MODEL_PATH, outputOption, printEncoderHint, printTrained } from '../../print/model-summary.js';
import { REPORT_OPTION, Reporter } from '../../report.js';
import { REQUIRE_OPTION, Requirements } from '../../requirements.js';

const LIKE_OPTION = {
  like: { kind: text, argument: 'model', help: "take this model's method, text settings and targets; other flags win" },
} as const satisfies Declarations;

/** `--encoder` may name a new encoder to train with. It says where the model's own is only if that cannot be found. */
async function modelToFollow(path: string, flags: Flags): Promise<Model> {
  try {
    return await modelAt(path, {});
  } catch (error) {
    if (flags.encoder === undefined) throw error;
    return modelAt(path, flags);
  }
}

export const command: Command = {
  arguments: '[data...]',
  details:
    'DATA is a file, a folder with a sub-folder for each label, a glob, or - for standard input. For texts that ' +
    'have no labels yet, see `bagwise label` and `bagwise pick`.',
  options: {
    Output: {
      output: outputOption(`where to save the model (default: ${DEFAULT_MODEL_PATH})`),
      ...REQUIRE_OPTION,
      ...PREDICTIONS_OPTION,
      ...JSON_OPTION,
      ...REPORT_OPTION,
    },
    ...TRAIN_OPTION_GROUPS,
    Learning: { ...TRAIN_OPTION_GROUPS.Learning, ...LIKE_OPTION },
    Input: READ_OPTIONS,
  },
  examples: [
    'train tickets.csv -o tickets.bagwise --precision 0.95',
    "train tickets.csv --like tickets.bagwise -o tickets.bagwise --require 'accuracy>=0.9'",
    'train intents.csv --encoder english',
    'train mail/ --preset spam',
    'train --as good=praise.txt --as bad=complaints.txt --method multinomial',
  ],
  async run(data, flags) {
    const path = (flags.output as string | undefined) ?? DEFAULT_MODEL_PATH;
    const requirements = new Requirements(flags, TRAIN_PATHS);
    const files = openFiles(data, pickOptions(READ_OPTIONS, flags));
    const reporter = new Reporter(flags, data);
    const inputs = [...(await files.paths()), ...recipePathsOf(flags)];
    const output = outputFile(path, MODEL_FILE, inputs, flags);
    // Only the new model may replace the model of --like.
    const likePath = parseOptions(LIKE_OPTION, flags).like;
    const spared = likePath === undefined ? inputs : [...inputs, likePath];
    const writePredictions = predictionsWriter(flags, spared);
    reporter.check(spared);
    const like = likePath === undefined ? undefined : await modelToFollow(likePath, flags);
    const options = { ...(await recipeOptionsOf(flags)), like, ...reporter.controls };
    if (
      (requirements.areGiven || writePredictions) &&
      isOpenRecipe(toRecipe(like ? optionsLike(like, options) : options))
    ) {
      const flag = writePredictions ? '--predictions' : '--require';
      throw new BagwiseError(
        'bad-option',
        `${flag} needs an estimate, and an open model has none. Add --calibrate, or use \`bagwise cv\`.`,
      );
    }
    const { model, assessment, groups } = await trainAndAssess(
      files,
      options,
      trainingHere((labels) => requirements.checkLabels(labels)),
    );
    const estimate = assessment?.evaluation;
    const failure = requirements.failure([{ ...estimate, estimate }], `Nothing was saved at ${path}.`);
    if (failure === undefined) await warnOfLostThresholds(model, path, reporter.controls);
    const made = failure ? { model, bytes: model.toBytes().length } : await save(model, output);
    await writePredictions?.(assessment?.outcomes ?? []);
    printTrained(made, { assessment, groups }, flags);
    printEncoderHint(model, flags);
    await reporter.write({ command: 'train', model, assessment });
    if (failure) throw failure;
  },
};
