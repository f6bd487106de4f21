import { text } from '../../../base/kinds.js';
import { type Declarations, parseOptions, pickOptions } from '../../../base/options.js';
import { RECIPES_OPTION_GROUPS } from '../../../evaluate/cross-validation/experiment.js';
import { SPLIT_OPTIONS } from '../../../evaluate/cross-validation/splits.js';
import { curve } from '../../../evaluate/curve/curve.js';
import { AXIS_OPTIONS, CURVE_OPTIONS, DEFAULT_HOLDOUT } from '../../../evaluate/curve/options.js';
import { READ_OPTIONS, type ReadOptions } from '../../../formats/options.js';
import { BETA_OPTION } from '../../../metrics/evaluation.js';
import type { Files } from '../../../node/files/files.js';
import { openFiles } from '../../../node/files/read.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { checkNotSpread } from '../../data-arguments.js';
import { formatCurve } from '../../print/curve.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';

const TEST_OPTION = {
  test: {
    kind: text,
    argument: 'data',
    repeatable: true,
    help: 'test on this file, folder or quoted glob; after --split train, on its test part',
  },
} as const satisfies Declarations;

function openTestData(paths: readonly string[], options: ReadOptions): Files {
  return openFiles(paths, { ...options, as: undefined, split: options.split === 'train' ? 'test' : options.split });
}

export const command: Command = {
  arguments: '[data...]',
  details: `Without --test, --folds or --holdout, it tests on a holdout of ${DEFAULT_HOLDOUT}.`,
  options: {
    Curve: { ...AXIS_OPTIONS, ...TEST_OPTION, ...SPLIT_OPTIONS, ...BETA_OPTION, ...JSON_OPTION, ...REPORT_OPTION },
    ...RECIPES_OPTION_GROUPS,
    Input: READ_OPTIONS,
  },
  examples: [
    'curve tickets.csv --over size',
    'curve train.csv --test test.csv --over features --at 10,100,all --by mi,chi2 --method multinomial,bernoulli',
  ],
  async run(paths, flags) {
    checkNotSpread('--test', paths);
    const { beta } = parseOptions(BETA_OPTION, flags);
    const reporter = new Reporter(flags, paths);
    const reading = pickOptions(READ_OPTIONS, flags);
    const test = flags.test === undefined ? undefined : openTestData(flags.test as string[], reading);
    const options = { ...pickOptions(CURVE_OPTIONS, flags), ...(await recipeOptionsOf(flags)), ...reporter.controls };
    const files = openFiles(paths, reading);
    reporter.check([...(await files.paths()), ...((await test?.paths()) ?? []), ...recipePathsOf(flags)]);
    const result = await curve(files, { ...options, test });
    if (flags.json) printJson(result);
    else print(formatCurve(result.points, beta));
    await reporter.write({ command: 'curve', beta, points: result.points });
  },
};
