import { type Declarations, parseOptions, pickOptions } from '../../../base/options.js';
import { AUDIT_OPTIONS, AUDIT_RECIPE_GROUPS, audit, SUSPECT_OPTIONS } from '../../../evaluate/audit/audit.js';
import { suspectSheet } from '../../../formats/answers/audit-sheet.js';
import { formByEnding } from '../../../formats/answers/output-forms.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { AUDIT_FILE } from '../../../node/store/output-kinds.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { FORCE_OPTION, OUTPUT_OPTION, outputFile } from '../../output.js';
import { formatAudit } from '../../print/audit.js';
import { print, printJson, terminalControls } from '../../print/terminal.js';

const OPTIONS = {
  ...SUSPECT_OPTIONS,
  output: { ...OUTPUT_OPTION.output, help: 'also write the suspects to this .csv, .tsv or .jsonl file' },
  ...FORCE_OPTION,
  ...JSON_OPTION,
} as const satisfies Declarations;

export const command: Command = {
  arguments: '[data...]',
  details: 'Each row is judged by a model that was trained without it and its copies. The data is not changed.',
  options: { Audit: OPTIONS, ...AUDIT_RECIPE_GROUPS, Input: READ_OPTIONS },
  examples: ['audit tickets.csv', 'audit tickets.csv --top 100 -o suspects.csv'],
  async run(paths, flags) {
    const { top, output, json } = parseOptions(OPTIONS, flags);
    const files = openFiles(paths, pickOptions(READ_OPTIONS, flags));
    const inputs = [...(await files.paths()), ...recipePathsOf(flags)];
    const sheet =
      output === undefined
        ? undefined
        : { form: formByEnding(output), file: outputFile(output, AUDIT_FILE, inputs, flags) };
    const options = { ...pickOptions(AUDIT_OPTIONS, flags), ...(await recipeOptionsOf(flags)), ...terminalControls };
    const found = await audit(files, options);
    await sheet?.file.writeRows(async (write) => write(suspectSheet(found, sheet.form, files.layout)));
    if (json) printJson(found);
    else print(formatAudit(found, sheet ? undefined : top));
  },
};
