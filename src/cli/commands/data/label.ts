import { BagwiseError } from '../../../base/errors.js';
import { integer, label, list, splitAround, toggle } from '../../../base/kinds.js';
import { type Declarations, parseOptions, pickOptions } from '../../../base/options.js';
import { printable } from '../../../base/printable.js';
import { asFlag } from '../../../base/remedies.js';
import { SUSPECT_OPTIONS } from '../../../evaluate/audit/audit.js';
import { formByEnding } from '../../../formats/answers/output-forms.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { DEFAULT_PORT, journalPathOf, startApp } from '../../../labelling/app.js';
import { TRAIN_OPTION_GROUPS, TRAIN_OPTIONS } from '../../../learn/options.js';
import { toRecipe } from '../../../learn/recipe.js';
import { columnChoicesOf } from '../../../node/files/files.js';
import { type Pile, readPile } from '../../../node/files/pile.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { isStream, statOrNothing } from '../../../node/store/output-path.js';
import type { Command, Flags } from '../../command.js';
import { OUTPUT_OPTION, outputFile } from '../../output.js';
import { print, terminalControls } from '../../print/terminal.js';

const OPTIONS = {
  ...OUTPUT_OPTION,
  output: { ...OUTPUT_OPTION.output, help: 'the .csv, .tsv or .jsonl file for the labelled table' },
  port: {
    kind: integer(0, 65_535),
    argument: 'n',
    help: `listen on this port; 0 takes a free one (default: ${DEFAULT_PORT} if it is free)`,
  },
  review: { kind: toggle, default: false, help: 'check the labels that audit suspects' },
  top: { ...SUSPECT_OPTIONS.top, help: 'with --review, check exactly this many rows' },
} as const satisfies Declarations;

/** Unlike `train`, the app keeps their order, which gives them their keys. */
const LABELS_OPTION = {
  labels: { kind: list(label), argument: 'a,b', help: 'labels to start with, beside those of the data' },
} as const satisfies Declarations;

/** These are applied as the data is read, so the table has their result already. */
const APPLIED_TO_DATA = { labels: undefined, labelNames: undefined, rename: undefined, excludeLabels: undefined };

function checkOutput(path: string | undefined): string {
  if (
    path === undefined ||
    path === '-' ||
    /\.gz$/i.test(path) ||
    (isStream(path) && !statOrNothing(path)?.isDirectory())
  ) {
    throw new BagwiseError(
      'bad-option',
      'give -o a .csv, .tsv or .jsonl file for the labels, such as -o labelled.csv.',
    );
  }
  formByEnding(path);
  return path;
}

/** The flags with which `train` reads the app's table, and learns from it as the app does. */
function flagsForTrain({ labelColumn, layout }: Pile, flags: Flags): Flags {
  const { textColumn, idColumn, labelSeparator, exactLabels } = flags;
  const isUsual = /^labels?$/.test(labelColumn) && layout.names.filter((name) => /^labels?$/i.test(name)).length < 2;
  const reading = { textColumn, idColumn, labelSeparator, exactLabels, labelColumn: isUsual ? undefined : labelColumn };
  return {
    ...reading,
    ...pickOptions(TRAIN_OPTIONS, flags),
    ...APPLIED_TO_DATA,
    multiLabel: undefined,
    outside: undefined,
  };
}

const wordsOf = (flags: Flags): string[] =>
  Object.entries(flags).flatMap(([option, given]) =>
    [given ?? []].flat().map((value) => asFlag({ option, value: value as string })),
  );

export const command: Command = {
  arguments: '[data...]',
  details:
    'Opens a page on this machine that shows one text at a time. Each answer goes to FILE.journal at once, and FILE ' +
    'is the data with the labels. The data is not changed, and the same command goes on where you stopped.',
  options: {
    Labelling: OPTIONS,
    ...TRAIN_OPTION_GROUPS,
    Learning: { ...TRAIN_OPTION_GROUPS.Learning, ...LABELS_OPTION },
    Input: READ_OPTIONS,
  },
  examples: [
    'label pile.csv -o labelled.csv --labels billing,delivery,login',
    'label pile.csv -o labelled.csv --encoder english',
    'label tickets.csv -o corrected.csv --review',
  ],
  async run(paths, flags) {
    const { output: given, port, review, top, force = false } = parseOptions(OPTIONS, flags);
    if (top !== undefined && !review) throw new BagwiseError('bad-option', '--top needs --review.');
    if (flags.distill) throw new BagwiseError('bad-option', 'pass --distill to train, once the table has labels.');
    const path = checkOutput(given);
    const files = openFiles(paths, { ...pickOptions(READ_OPTIONS, flags), ...terminalControls });
    const inputs = [...(await files.paths()), ...recipePathsOf(flags)];
    const hasJournal = statOrNothing(journalPathOf(path)) !== undefined;
    const output = outputFile(
      path,
      { name: 'a table with a journal beside it', recognises: () => hasJournal },
      inputs,
      flags,
    );
    const options = await recipeOptionsOf(flags);
    const pile = await readPile(files, toRecipe(options), terminalControls, review);
    const inData = new Set(pile.rows.flatMap((row) => row.labels ?? []));
    const named = typeof flags.labels === 'string' ? splitAround(inData, flags.labels) : flags.labels;
    const { labels = [] } = parseOptions(LABELS_OPTION, { labels: named });
    const trainFlags = flagsForTrain(pile, flags);
    const settings = {
      output,
      inputs,
      port,
      force,
      labels,
      review: review ? { top } : undefined,
      options: { ...options, ...APPLIED_TO_DATA },
      columns: columnChoicesOf(parseOptions(READ_OPTIONS, trainFlags)),
      trainFlags: wordsOf(trainFlags),
    };
    const { url, close } = await startApp(pile, settings, terminalControls);
    await new Promise((stop) => {
      process.once('SIGTERM', stop).once('SIGINT', stop).once('SIGHUP', stop);
      print(`Label at ${url}\nEvery answer is saved at once. Stop with Ctrl-C; the same command goes on from there.`);
    });
    await close();
    print(`Saved ${printable(path)}.`);
  },
};
