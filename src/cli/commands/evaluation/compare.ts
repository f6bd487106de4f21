import { parseOptions, pickOptions } from '../../../base/options.js';
import { compareInDetail } from '../../../evaluate/compare/compare.js';
import type { ChangedRow } from '../../../evaluate/compare/comparer.js';
import { SCORING_OPTIONS } from '../../../evaluate/test/options.js';
import { recordWriter } from '../../../formats/answers/records.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { openFiles } from '../../../node/files/read.js';
import type { OutputFile } from '../../../node/store/output-file.js';
import { rowsWith } from '../../../node/store/output-kinds.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { COMPARE_PATHS } from '../../figure-paths.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { OUTPUT_OPTION, outputFile } from '../../output.js';
import { formatComparison } from '../../print/comparison.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';
import { REQUIRE_OPTION, Requirements } from '../../requirements.js';

const CHANGES_FILE = rowsWith('a file of changed rows', ['old', 'new', 'change']);

const CHANGES_OPTION = {
  output: { ...OUTPUT_OPTION.output, help: 'write the rows whose labels changed, as CSV, TSV or JSON Lines' },
} as const;

function recordOf({ truth, old, new: next, ...row }: ChangedRow, multiLabel: boolean): object {
  return multiLabel
    ? { ...row, labels: truth, old, new: next }
    : { ...row, label: truth?.[0], old: old[0], new: next[0] };
}

type Compared = Awaited<ReturnType<typeof compareInDetail>>;
type Comparing = (onChanges?: (rows: readonly ChangedRow[]) => void | Promise<void>) => Promise<Compared>;

/** Runs the comparison, and writes the changed rows as they are found. */
function writingChanges(file: OutputFile, multiLabel: boolean, compare: Comparing): Promise<Compared> {
  const writer = recordWriter(file.path, ['id', 'text', multiLabel ? 'labels' : 'label', 'old', 'new', 'change']);
  return file.writeRows(async (write) => {
    await write(writer.header);
    return compare((rows) => write(rows.map((row) => writer.line(recordOf(row, multiLabel))).join('')));
  });
}

export const command: Command = {
  arguments: '<old> <new> [data...]',
  details:
    'Without labels in the data, it says only what changed. The verdict rests on rows that neither model was trained on.',
  options: {
    Comparison: { ...SCORING_OPTIONS, ...REQUIRE_OPTION, ...CHANGES_OPTION, ...JSON_OPTION, ...REPORT_OPTION },
    Model: MODEL_OPTIONS,
    Input: READ_OPTIONS,
  },
  examples: [
    'compare served.bagwise retrained.bagwise test.csv -o changed.csv',
    "compare served.bagwise retrained.bagwise test.csv --require 'difference.low>-0.02'",
  ],
  async run([oldPath, newPath, ...paths], flags) {
    const { beta, output: path } = parseOptions({ ...SCORING_OPTIONS, ...CHANGES_OPTION }, flags);
    const requirements = new Requirements(flags, COMPARE_PATHS);
    const reporter = new Reporter(flags, paths);
    // The models come first, so that `compare MODEL DATA` is told that DATA is no model.
    const models = [await modelAt(oldPath, flags), await modelAt(newPath, flags)];
    const files = openFiles(paths, pickOptions(READ_OPTIONS, flags));
    const inputs = [oldPath, newPath, ...(await files.paths())];
    requirements.checkLabels([...new Set(models.flatMap(({ labels }) => labels))]);
    reporter.check(inputs);
    const options = { ...pickOptions(SCORING_OPTIONS, flags), ...reporter.controls };

    const compare: Comparing = (onChanges) => compareInDetail(models, files, options, onChanges);
    const { comparison, examples } = await (path === undefined
      ? compare()
      : writingChanges(outputFile(path, CHANGES_FILE, inputs, flags), models[1].multiLabel, compare));
    if (flags.json) printJson(comparison);
    else print(formatComparison(comparison, beta));
    await reporter.write({ command: 'compare', beta, comparison, examples, modelPaths: [oldPath, newPath] });
    requirements.enforce(comparison);
  },
};
