import { parseOptions, pickOptions } from '../../../base/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { openFiles } from '../../../node/files/read.js';
import { updateModelFile } from '../../../node/store/model-updates.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { FORCE_OPTION, OUTPUT_OPTION } from '../../output.js';
import { outputOption, printSummary } from '../../print/model-summary.js';
import { terminalControls } from '../../print/terminal.js';

/** `learn` and `unlearn` differ only in their sign. */
export function updatingCommand(sign: 1 | -1, help: Pick<Command, 'details' | 'examples'>): Command {
  return {
    ...help,
    arguments: '<model> [data...]',
    options: {
      Output: { output: outputOption('save here, and leave the model as it is'), ...FORCE_OPTION, ...JSON_OPTION },
      Input: READ_OPTIONS,
    },
    async run([path, ...data], flags) {
      const replacement = parseOptions(OUTPUT_OPTION, flags);
      const files = openFiles(data, pickOptions(READ_OPTIONS, flags));
      printSummary(await updateModelFile({ ...replacement, path, files, sign }, terminalControls), flags);
    },
  };
}
