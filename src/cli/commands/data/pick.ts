import { inform } from '../../../base/controls.js';
import { choice } from '../../../base/kinds.js';
import { type Declarations, parseOptions, pickOptions } from '../../../base/options.js';
import { counted, quoted } from '../../../base/phrases.js';
import { amendingWriter, columnsOf } from '../../../formats/answers/amended-rows.js';
import { formByEnding } from '../../../formats/answers/output-forms.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { LEARN_ONLY } from '../../../learn/data/row-roles.js';
import { TRAIN_OPTION_GROUPS } from '../../../learn/options.js';
import { type Recipe, toRecipe } from '../../../learn/recipe.js';
import { readPile } from '../../../node/files/pile.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { type OutputKind, rowsWith } from '../../../node/store/output-kinds.js';
import { statOrNothing } from '../../../node/store/output-path.js';
import { PICK_OPTIONS, pickRows } from '../../../picking/pick.js';
import type { Command } from '../../command.js';
import { OUTPUT_OPTION, withOutput } from '../../output.js';
import { terminalControls } from '../../print/terminal.js';

const OPTIONS = {
  ...PICK_OPTIONS,
  ...OUTPUT_OPTION,
  to: {
    kind: choice(['csv', 'tsv', 'jsonl']),
    argument: 'form',
    help: "csv, tsv or jsonl (default: by -o's ending, else jsonl)",
  },
} as const satisfies Declarations;

const BATCH_FILE = rowsWith('a batch of pick that is still without labels', ['suggested', 'id']);

/** A batch is made to be filled in, and is replaced only until it has been. */
async function kindOfOutput(
  path: string | undefined,
  recipe: Recipe,
  labelColumn: string | undefined,
): Promise<OutputKind> {
  if (path === undefined || !statOrNothing(path)?.isFile()) return BATCH_FILE;
  const isUnused = await readPile(openFiles(path, { labelColumn }), recipe, {}).then(
    ({ rows }) => rows.every(({ labels }) => labels === undefined),
    () => false,
  );
  return isUnused ? BATCH_FILE : { ...BATCH_FILE, recognises: () => false };
}

export const command: Command = {
  arguments: '[data...]',
  details:
    'Fill in the labels, keep the column learnOnly, and give the file to the next pick or to train along with the ' +
    'others. --labels may name labels that no row has yet.',
  options: { Picking: OPTIONS, ...TRAIN_OPTION_GROUPS, Input: READ_OPTIONS },
  examples: [
    'pick pile.csv --labels billing,delivery,login -o batch1.csv',
    'pick pile.csv batch1.csv --encoder english --count 100 -o batch2.csv',
  ],
  async run(paths, flags) {
    const { count, output, to } = parseOptions(OPTIONS, flags);
    const byEnding = output === undefined || output === '-' ? 'jsonl' : formByEnding(output);
    const recipe = toRecipe(await recipeOptionsOf(flags));
    const files = openFiles(paths, { ...pickOptions(READ_OPTIONS, flags), ...terminalControls });
    const inputs = [...(await files.paths()), ...recipePathsOf(flags)];
    await withOutput(await kindOfOutput(output, recipe, files.columns.labelColumn), inputs, flags, async (write) => {
      const { rows, layout, labelColumn, multiLabel } = await readPile(files, recipe, terminalControls);
      const batch = await pickRows(rows, count, { ...recipe, multiLabel }, files.executor, terminalControls);
      const own = new Set([...layout.names, ...batch.flatMap(({ index }) => [...columnsOf(rows[index])])]);
      const learnOnlyColumn = recipe.learnOnlyColumn ?? LEARN_ONLY;
      const names = [...new Set([...own, 'id', 'suggested', learnOnlyColumn, labelColumn])];
      const writer = amendingWriter(to ?? byEnding, layout, names);
      const lines = batch.map(({ index, id, suggested, learnOnly }) => {
        const hasId = [...columnsOf(rows[index])].includes('id');
        const added = { id: hasId ? undefined : id, suggested, [learnOnlyColumn]: learnOnly, [labelColumn]: null };
        return writer.line(rows[index], added);
      });
      await write(writer.header + lines.join(''));
      const next = `Fill in ${quoted(labelColumn)}, and give this file to \`pick\` or \`train\` with the others.`;
      inform(terminalControls, `Picked ${counted(batch.length, 'row')}. ${next}`);
    });
  },
};
