import { pickOptions } from '../../../base/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { TRAIN_OPTION_GROUPS } from '../../../learn/options.js';
import { trainAndAssess } from '../../../learn/train.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { save } from '../../../node/store/model-updates.js';
import { MODEL_FILE } from '../../../node/store/output-kinds.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { outputFile } from '../../output.js';
import { DEFAULT_MODEL_PATH, outputOption, printTrained } from '../../print/model-summary.js';
import { REPORT_OPTION, Reporter } from '../../report.js';

export const command: Command = {
  arguments: '[data...]',
  details: 'DATA is a file, a folder with a sub-folder for each label, a glob, or - for standard input.',
  options: {
    Output: {
      output: outputOption(`where to save the model (default: ${DEFAULT_MODEL_PATH})`),
      ...JSON_OPTION,
      ...REPORT_OPTION,
    },
    ...TRAIN_OPTION_GROUPS,
    Input: READ_OPTIONS,
  },
  examples: [
    'train tickets.csv -o tickets.bagwise --precision 0.95',
    'train mail/ --preset spam',
    'train --as good=praise.txt --as bad=complaints.txt --method multinomial',
  ],
  async run(data, flags) {
    const path = (flags.output as string | undefined) ?? DEFAULT_MODEL_PATH;
    const files = openFiles(data, pickOptions(READ_OPTIONS, flags));
    const reporter = new Reporter(flags, data);
    const inputs = [...(await files.paths()), ...recipePathsOf(flags)];
    const output = outputFile(path, MODEL_FILE, inputs, flags);
    reporter.check(inputs);
    const { model, assessment, groups } = await trainAndAssess(files, {
      ...(await recipeOptionsOf(flags)),
      ...reporter.controls,
    });
    printTrained(await save(model, output), { assessment, groups }, flags);
    await reporter.write({ command: 'train', model, assessment });
  },
};
