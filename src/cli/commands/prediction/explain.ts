import { anyText, integer } from '../../../base/kinds.js';
import { type Declarations, type Parsed, parseOptions, pickOptions } from '../../../base/options.js';
import { printable } from '../../../base/printable.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { strongestTerms } from '../../../model/explain/strongest-terms.js';
import type { Model } from '../../../model/model.js';
import { columnsToKeep } from '../../../model/sharing.js';
import { type Command, type Flags, JSON_OPTION } from '../../command.js';
import { checkTextOrData } from '../../data-arguments.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { writeOut } from '../../output.js';
import { formatDescription } from '../../print/description.js';
import { formatExplanation } from '../../print/explanation.js';
import { print, printJson, terminalControls } from '../../print/terminal.js';

const OPTIONS = {
  text: { kind: anyText, argument: 'text', help: 'say why this text gets its label' },
  top: { kind: integer(1), argument: 'n', default: 10, help: 'how many terms to show, of the text or of each label' },
  ...JSON_OPTION,
} as const satisfies Declarations;

async function explainRows(
  model: Model,
  paths: readonly string[],
  flags: Flags,
  { top, json }: Parsed<typeof OPTIONS>,
): Promise<void> {
  const { openFiles } = await import('../../../node/files/read.js');
  const files = openFiles(paths, { ...pickOptions(READ_OPTIONS, flags), onNote: terminalControls.onNote });
  if (json) return (await import('../../../node/files/explain-job.js')).explainFiles(model, files, writeOut);
  const needs = { labels: 'unused', fields: model.usesFields, keep: columnsToKeep(model) } as const;
  const { blocks } = await files.begin(needs, model.columns);
  for await (const { entries } of files.parse(blocks, needs)) {
    for (const row of entries) print(`id ${printable(row.id)}\n\n${formatExplanation(model, row, top)}\n`);
  }
}

export const command: Command = {
  arguments: '<model> [data...]',
  details:
    "Without data or --text, it shows the model's settings, size and estimate, and each label's strongest terms.",
  options: { Explanation: OPTIONS, Model: MODEL_OPTIONS, Input: READ_OPTIONS },
  examples: [
    'explain tickets.bagwise --text "my card has not arrived"',
    'explain spam.bagwise mistake.eml',
    'explain tickets.bagwise --top 5',
  ],
  async run([path, ...data], flags) {
    const options = parseOptions(OPTIONS, flags);
    const { text, top, json } = options;
    checkTextOrData(text, data);
    const model = await modelAt(path, flags);
    if (data.length > 0 || flags.as !== undefined) return explainRows(model, data, flags, options);
    if (text !== undefined)
      return json ? printJson(model.explain(text)) : print(formatExplanation(model, { text }, top));
    const [description, bytes, strongest] = [model.describe(), model.toBytes().length, strongestTerms(model, top)];
    if (json) printJson({ ...description, bytes, strongestTerms: strongest });
    else print(formatDescription(description, bytes, strongest));
  },
};
