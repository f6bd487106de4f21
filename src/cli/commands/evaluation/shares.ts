import { parseOptions, pickOptions } from '../../../base/options.js';
import { shares } from '../../../evaluate/shares/shares.js';
import { BY_OPTION } from '../../../evaluate/slices.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { TRAIN_OPTION_GROUPS } from '../../../learn/options.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { formatShares } from '../../print/shares.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';

export const command: Command = {
  arguments: '[data...]',
  details:
    'The labelled rows must be a random part of the data. A model is trained on them and counts the others, and its ' +
    'mistakes on the labelled rows correct that count. --labels chooses the labels to report.',
  options: { Shares: { ...BY_OPTION, ...JSON_OPTION, ...REPORT_OPTION }, ...TRAIN_OPTION_GROUPS, Input: READ_OPTIONS },
  examples: ['shares tickets.csv', "shares answers.csv --label-separator ';' --blank unlabelled --by month"],
  async run(paths, flags) {
    const { by } = parseOptions(BY_OPTION, flags);
    const reporter = new Reporter(flags, paths);
    const files = openFiles(paths, pickOptions(READ_OPTIONS, flags));
    reporter.check([...(await files.paths()), ...recipePathsOf(flags)]);
    const result = await shares(files, { ...(await recipeOptionsOf(flags)), by, ...reporter.controls });
    if (flags.json) printJson(result);
    else print(formatShares(result, by));
    await reporter.write({ command: 'shares', shares: result, column: by });
  },
};
