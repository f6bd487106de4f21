import { parseOptions, pickOptions } from '../../../base/options.js';
import { RANKING_OPTIONS, TERMS_OPTIONS, tellingTerms } from '../../../evaluate/terms.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { read } from '../../../node/files/read.js';
import { recipeOptionsOf } from '../../../node/files/recipe-files.js';
import { TEXT_OPTIONS } from '../../../text/options.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { print, printJson, terminalControls } from '../../print/terminal.js';
import { formatTerms } from '../../print/terms.js';

export const command: Command = {
  arguments: '[data...]',
  details: 'Mutual information (mi) and chi2 also rank a term that speaks against a label, by being rare under it.',
  options: { Ranking: { ...RANKING_OPTIONS, ...JSON_OPTION }, Text: TEXT_OPTIONS, Input: READ_OPTIONS },
  examples: ['terms tickets.csv', 'terms tickets.csv --by chi2 --top 10 --ngrams 1-2'],
  async run(paths, flags) {
    const { by } = parseOptions(RANKING_OPTIONS, flags);
    const options = { ...pickOptions(TERMS_OPTIONS, flags), ...(await recipeOptionsOf(flags)), ...terminalControls };
    const result = await tellingTerms(read(paths, pickOptions(READ_OPTIONS, flags)), options);
    if (flags.json) printJson(result);
    else print(formatTerms(result.labels, by));
  },
};
