import { BagwiseError } from '../../../base/errors.js';
import { mergeModelFiles } from '../../../node/store/model-updates.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { outputOption, printSummary } from '../../print/model-summary.js';

export const command: Command = {
  arguments: '<models...>',
  details:
    'The result is the very model that training on all their data would give. The models must have the same settings.',
  options: { Output: { output: outputOption('where to save the sum (required)'), ...JSON_OPTION } },
  examples: ['merge january.bagwise february.bagwise -o winter.bagwise'],
  async run(paths, flags) {
    if (typeof flags.output !== 'string')
      throw new BagwiseError('bad-option', 'say where to save the sum, with -o MODEL.');
    printSummary(await mergeModelFiles(paths, flags.output), flags);
  },
};
