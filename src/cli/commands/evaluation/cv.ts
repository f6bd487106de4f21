import { parseOptions, pickOptions } from '../../../base/options.js';
import { crossValidateInDetail, DEFAULT_FOLDS } from '../../../evaluate/cross-validation/cross-validate.js';
import { EXPERIMENT_OPTIONS, RECIPES_OPTION_GROUPS } from '../../../evaluate/cross-validation/experiment.js';
import { SPLIT_OPTIONS } from '../../../evaluate/cross-validation/splits.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { BETA_OPTION } from '../../../metrics/evaluation.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { CV_PATHS } from '../../figure-paths.js';
import { PREDICTIONS_OPTION, predictionsWriter } from '../../predictions.js';
import { formatCrossValidation } from '../../print/cross-validation.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';
import { REQUIRE_OPTION, Requirements } from '../../requirements.js';

export const command: Command = {
  arguments: '[data...]',
  details: `Without --folds or --holdout, it makes ${DEFAULT_FOLDS} folds. Each has its share of every label, and copies of a text stay together.`,
  options: {
    Evaluation: {
      ...SPLIT_OPTIONS,
      ...BETA_OPTION,
      ...REQUIRE_OPTION,
      ...PREDICTIONS_OPTION,
      ...JSON_OPTION,
      ...REPORT_OPTION,
    },
    ...RECIPES_OPTION_GROUPS,
    Input: READ_OPTIONS,
  },
  examples: [
    'cv tickets.csv',
    'cv tickets.csv --method multinomial,complement,majority',
    'cv tickets.csv --group-column customer --folds 5',
    'cv news.jsonl --holdout 0.25 --order-column published',
  ],
  async run(paths, flags) {
    const { beta } = parseOptions(BETA_OPTION, flags);
    const requirements = new Requirements(flags, CV_PATHS);
    const reporter = new Reporter(flags, paths);
    const options = {
      ...pickOptions(EXPERIMENT_OPTIONS, flags),
      ...(await recipeOptionsOf(flags)),
      ...reporter.controls,
    };
    const files = openFiles(paths, pickOptions(READ_OPTIONS, flags));
    const inputs = [...(await files.paths()), ...recipePathsOf(flags)];
    const writePredictions = predictionsWriter(flags, inputs);
    reporter.check(inputs);
    const { findings, predictions, ...validation } = await crossValidateInDetail(files, options, {
      mistakes: reporter.isWanted,
      predictions: writePredictions !== undefined,
      onLabels: (labels) => requirements.checkLabels(labels),
    });
    await writePredictions?.(predictions);
    if (flags.json) printJson(validation);
    else print(formatCrossValidation(validation, findings, beta));
    await reporter.write({ command: 'cv', beta, validation, findings });
    // A figure that names no method must hold for each.
    requirements.enforce(...validation.results.map((result) => ({ ...validation, ...result })));
  },
};
