import { BagwiseError } from '../../../base/errors.js';
import { parseOptions, pickOptions } from '../../../base/options.js';
import { formByEnding } from '../../../formats/answers/output-forms.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { convert } from '../../../node/files/convert.js';
import { openFiles } from '../../../node/files/read.js';
import { CONVERTED_FILE } from '../../../node/store/output-kinds.js';
import type { Command } from '../../command.js';
import { controlsBeside, OUTPUT_OPTION, withOutput } from '../../output.js';

export const command: Command = {
  arguments: '[data...]',
  details: 'Each line has `id` and `text`, and where the record has them, `label` or `labels`, and `fields`.',
  options: { Input: READ_OPTIONS, Output: OUTPUT_OPTION },
  examples: ['convert tickets.xlsx | head', 'convert --as ham=Inbox.mbox --as spam=Junk.mbox -o mail.jsonl'],
  async run(paths, flags) {
    const { output } = parseOptions(OUTPUT_OPTION, flags);
    if (output !== undefined && formByEnding(output) !== 'jsonl') {
      throw new BagwiseError('bad-option', 'convert writes JSON Lines. Give -o a name that ends in .jsonl.');
    }
    const controls = controlsBeside(output);
    const files = openFiles(paths, { ...pickOptions(READ_OPTIONS, flags), ...controls });
    await withOutput(CONVERTED_FILE, await files.paths(), flags, (write) => convert(files, write, controls));
  },
};
