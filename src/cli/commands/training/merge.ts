import { BagwiseError } from '../../../base/errors.js';
import { mergeModelFiles } from '../../../node/store/model-updates.js';
import { MODEL_FILE } from '../../../node/store/output-kinds.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { FORCE_OPTION, outputFile } from '../../output.js';
import { outputOption, printSummary } from '../../print/model-summary.js';

export const command: Command = {
  arguments: '<models...>',
  details:
    'The result is the very model that training on all their data would give. The models must have the same settings.',
  options: { Output: { output: outputOption('where to save the sum (required)'), ...FORCE_OPTION, ...JSON_OPTION } },
  examples: ['merge january.bagwise february.bagwise -o winter.bagwise'],
  async run(paths, flags) {
    if (typeof flags.output !== 'string')
      throw new BagwiseError('bad-option', 'say where to save the sum, with -o MODEL.');
    // The sum may not be an input: `merge *.bagwise -o all.bagwise`, run a second time, would count everything twice.
    printSummary(await mergeModelFiles(paths, outputFile(flags.output, MODEL_FILE, paths, flags)), flags);
  },
};
