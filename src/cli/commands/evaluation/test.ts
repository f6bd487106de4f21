import { parseOptions, pickOptions } from '../../../base/options.js';
import { evaluateInDetail } from '../../../evaluate/test/evaluate.js';
import { EVALUATE_OPTIONS } from '../../../evaluate/test/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { openFiles } from '../../../node/files/read.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { TEST_PATHS } from '../../figure-paths.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { formatEvaluation } from '../../print/evaluation.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';
import { REQUIRE_OPTION, Requirements } from '../../requirements.js';

export const command: Command = {
  arguments: '<model> [data...]',
  details: 'The main figures score every row, also those whose answer the model would withhold.',
  options: {
    Evaluation: { ...EVALUATE_OPTIONS, ...REQUIRE_OPTION, ...JSON_OPTION, ...REPORT_OPTION },
    Model: MODEL_OPTIONS,
    Input: READ_OPTIONS,
  },
  examples: [
    'test tickets.bagwise test.csv',
    'test spam.bagwise mail/test --beta 0.5 --json',
    "test intents.bagwise traffic.csv --outside other --by channel --require 'answered.accuracy>=0.9'",
  ],
  async run([modelPath, ...paths], flags) {
    const { beta, by } = parseOptions(EVALUATE_OPTIONS, flags);
    const requirements = new Requirements(flags, TEST_PATHS);
    const reporter = new Reporter(flags, paths);
    const files = openFiles(paths, pickOptions(READ_OPTIONS, flags));
    const model = await modelAt(modelPath, flags);
    requirements.checkLabels(model.labels);
    reporter.check([modelPath, ...(await files.paths())]);
    const options = { ...pickOptions(EVALUATE_OPTIONS, flags), ...reporter.controls };
    const findings = await evaluateInDetail(model, files, options, { mistakes: reporter.isWanted });
    const { evaluation } = findings;
    if (flags.json) printJson(evaluation);
    else print(formatEvaluation(findings, { beta, by }));
    await reporter.write({ command: 'test', beta, model, modelPath, findings });
    requirements.enforce(evaluation);
  },
};
