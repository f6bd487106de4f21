import { parseOptions, pickOptions } from '../../../base/options.js';
import { evaluateInDetail } from '../../../evaluate/test/evaluate.js';
import { EVALUATE_OPTIONS } from '../../../evaluate/test/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { coverageOf } from '../../../metrics/confidence.js';
import { openFiles } from '../../../node/files/read.js';
import { loadModel } from '../../../node/store/model-files.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { formatEvaluation } from '../../print/evaluation.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';

export const command: Command = {
  arguments: '<model> [data...]',
  details: 'The main figures score the best label of every row, whether or not the model would answer.',
  options: { Evaluation: { ...EVALUATE_OPTIONS, ...JSON_OPTION, ...REPORT_OPTION }, Input: READ_OPTIONS },
  examples: ['test tickets.bagwise test.csv', 'test spam.bagwise mail/test --beta 0.5 --json'],
  async run([modelPath, ...paths], flags) {
    const { beta } = parseOptions(EVALUATE_OPTIONS, flags);
    const reporter = new Reporter(flags, paths);
    const files = openFiles(paths, pickOptions(READ_OPTIONS, flags));
    const model = await loadModel(modelPath);
    reporter.check([modelPath, ...(await files.paths())]);
    const options = { ...pickOptions(EVALUATE_OPTIONS, flags), ...reporter.controls };
    const findings = await evaluateInDetail(model, files, options, { mistakes: reporter.isWanted });
    const { evaluation, tally } = findings;
    if (flags.json) printJson(evaluation);
    else print(formatEvaluation(evaluation, { beta, coverage: coverageOf(tally) }));
    await reporter.write({ command: 'test', beta, model, findings });
  },
};
