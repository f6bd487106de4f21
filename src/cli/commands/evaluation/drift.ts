import { text } from '../../../base/kinds.js';
import { type Declarations, pickOptions } from '../../../base/options.js';
import { drift } from '../../../evaluate/drift/drift.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { openFiles } from '../../../node/files/read.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { checkNotSpread } from '../../data-arguments.js';
import { DRIFT_PATHS } from '../../figure-paths.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { formatDrift } from '../../print/drift.js';
import { print, printJson, terminalControls } from '../../print/terminal.js';
import { REQUIRE_OPTION, Requirements } from '../../requirements.js';

const BASELINE_OPTION = {
  baseline: {
    kind: text,
    argument: 'data',
    repeatable: true,
    help: "an earlier period's file, folder or quoted glob (default: what the model expects)",
  },
} as const satisfies Declarations;

export const command: Command = {
  arguments: '<model> [data...]',
  details: "The texts need no labels. Drift is no failure: for an exit status, pass --require 'drifted=false'.",
  options: {
    Drift: { ...BASELINE_OPTION, ...REQUIRE_OPTION, ...JSON_OPTION },
    Model: MODEL_OPTIONS,
    Input: READ_OPTIONS,
  },
  examples: [
    'drift tickets.bagwise this-week.jsonl --baseline last-week.jsonl',
    "drift tickets.bagwise today.csv --require 'unfamiliar.share<0.1'",
  ],
  async run([modelPath, ...paths], flags) {
    checkNotSpread('--baseline', paths);
    const requirements = new Requirements(flags, DRIFT_PATHS);
    const reading = pickOptions(READ_OPTIONS, flags);
    const files = openFiles(paths, reading);
    const earlier = flags.baseline as string[] | undefined;
    const baseline = earlier && openFiles(earlier, { ...reading, as: undefined });
    const model = await modelAt(modelPath, flags);
    requirements.checkLabels(model.labels);
    const result = await drift(model, files, { baseline, ...terminalControls });
    if (flags.json) printJson(result);
    else print(formatDrift(result));
    requirements.enforce(result);
  },
};
