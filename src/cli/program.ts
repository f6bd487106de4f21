import { Option as Flag, Command as Parser } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { BagwiseError } from '../base/errors.js';
import { joinLists } from '../base/kinds.js';
import type { Option } from '../base/options.js';
import { flagOf } from '../base/remedies.js';
import type { Command, CommandGroup } from './command.js';

interface CommandEntry {
  readonly summary: string;
  load(): Promise<{ command: Command | CommandGroup }>;
}

/** Only the command that was asked for is loaded. */
export const COMMANDS: Readonly<Record<string, CommandEntry>> = {
  train: { summary: 'learn a model from labelled text', load: () => import('./commands/training/train.js') },
  test: { summary: 'evaluate a model on labelled text', load: () => import('./commands/evaluation/test.js') },
  predict: {
    summary: 'label files, standard input or one text',
    load: () => import('./commands/prediction/predict.js'),
  },
  cv: { summary: 'cross-validate and compare methods', load: () => import('./commands/evaluation/cv.js') },
  score: { summary: "evaluate any system's answers", load: () => import('./commands/evaluation/score.js') },
  curve: {
    summary: 'show quality against training size or selected terms',
    load: () => import('./commands/evaluation/curve.js'),
  },
  compare: { summary: 'compare two models on the same rows', load: () => import('./commands/evaluation/compare.js') },
  drift: {
    summary: 'say whether texts have moved away from earlier ones',
    load: () => import('./commands/evaluation/drift.js'),
  },
  shares: {
    summary: 'estimate how common each label is, from a labelled sample',
    load: () => import('./commands/evaluation/shares.js'),
  },
  terms: { summary: "list each label's most telling terms", load: () => import('./commands/data/terms.js') },
  explain: {
    summary: 'say why a text gets its label, or what a model holds',
    load: () => import('./commands/prediction/explain.js'),
  },
  convert: { summary: 'print every record as it was read', load: () => import('./commands/data/convert.js') },
  pick: { summary: 'write the rows that are most worth labelling next', load: () => import('./commands/data/pick.js') },
  label: { summary: 'label texts in a page on this machine', load: () => import('./commands/data/label.js') },
  audit: {
    summary: 'find likely wrong labels, duplicates and conflicts',
    load: () => import('./commands/data/audit.js'),
  },
  calibrate: {
    summary: 'fit confidence and thresholds to a sample of live traffic',
    load: () => import('./commands/training/calibrate.js'),
  },
  learn: { summary: 'add labelled text to an open model', load: () => import('./commands/training/learn.js') },
  unlearn: { summary: 'take labelled text out of an open model', load: () => import('./commands/training/unlearn.js') },
  merge: { summary: 'add open models up', load: () => import('./commands/training/merge.js') },
  encoder: {
    summary: 'download a pretrained encoder, or write it as one file',
    load: () => import('./commands/training/encoder.js'),
  },
  serve: { summary: 'answer predictions over HTTP', load: () => import('./commands/prediction/serve.js') },
  spark: { summary: 'train, predict or test on a Spark cluster', load: () => import('./commands/prediction/spark.js') },
};

function flagsFor(name: string, option: Option): Flag[] {
  const argument = option.argument === undefined ? '' : ` <${option.argument}>`;
  const short = option.short === undefined ? '' : `-${option.short}, `;
  const showsDefault = option.argument !== undefined && option.default !== undefined;
  const remark = showsDefault ? ` (default: ${option.default})` : option.repeatable ? ' (repeatable)' : '';
  const help = option.help + remark;
  const flag = new Flag(`${short}${flagOf(name)}${argument}`, help);
  if (option.repeatable) flag.argParser((value, earlier: string[] = []) => [...earlier, value]);
  else if (option.kind.isList) flag.argParser((value, earlier?: string) => joinLists(earlier, value));
  if (!option.negatable) return [flag];
  return [flag, new Flag(flagOf(name).replace('--', '--no-'), `the opposite of ${flagOf(name)}`)];
}

/** Otherwise only the last of the values would count, in silence. */
function refuseRepeats(parser: Parser, name: string, flags: readonly Flag[]): void {
  let uses = 0;
  for (const flag of flags) {
    parser.on(`option:${flag.name()}`, () => {
      if (++uses > 1) throw new BagwiseError('bad-option', `${flagOf(name)} is given twice. Give it once.`);
    });
  }
}

function define(parser: Parser, summary: string, command: Command | CommandGroup): void {
  parser.description([summary, command.details ?? []].flat().join('\n\n'));
  if ('commands' in command) {
    for (const [name, part] of Object.entries(command.commands)) {
      define(parser.command(name).summary(part.summary), part.summary, part.command);
    }
    return;
  }
  parser.arguments(command.arguments);
  for (const [heading, declarations] of Object.entries(command.options)) {
    for (const [name, option] of Object.entries(declarations)) {
      // Several groups may bring the same flag, as each output brings --force.
      if (parser.options.some((flag) => flag.long === flagOf(name))) continue;
      const flags = flagsFor(name, option);
      for (const flag of flags) parser.addOption(flag.helpGroup(`${heading}:`));
      if (!option.repeatable && !option.kind.isList) refuseRepeats(parser, name, flags);
    }
  }
  parser.addHelpText('after', `\nExamples:\n${command.examples.map((line) => `  bagwise ${line}`).join('\n')}`);
  parser.action(() => command.run(parser.args, parser.opts()));
}

/** Runs a command line. Bad usage and `--help` end in a `CommanderError`, with their text already printed. */
export async function run(args: readonly string[]): Promise<void> {
  const program = new Parser('bagwise')
    .description('Learns to sort text into labels, and says how far it can be trusted.')
    .version(packageJson.version)
    // Otherwise the program would look for its own flags among a command's values, and find -V in '-Very bad'.
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help to see what it takes.')
    .addHelpText('after', '\nExamples:\n  bagwise train tickets.csv -o tickets.bagwise')
    .addHelpText('after', '  bagwise predict tickets.bagwise --text "my card has not arrived"');
  // The parser's own `help` goes only one command deep.
  const words = args[0] === 'help' && Object.hasOwn(COMMANDS, args[1]) ? [...args.slice(1), '--help'] : args;
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const parser = program.command(name).summary(summary);
    if (name === words[0]) define(parser, summary, (await load()).command);
  }
  await program.parseAsync(words, { from: 'user' });
}
