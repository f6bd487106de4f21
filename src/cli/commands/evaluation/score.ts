import { type Declarations, parseOptions, pickOptions } from '../../../base/options.js';
import { scorePairs } from '../../../evaluate/score/score.js';
import { SCORE_OPTIONS } from '../../../evaluate/test/options.js';
import { READ_OPTIONS } from '../../../formats/options.js';
import { readPairs } from '../../../node/files/score-files.js';
import { type Command, JSON_OPTION } from '../../command.js';
import { formatEvaluation } from '../../print/evaluation.js';
import { print, printJson } from '../../print/terminal.js';
import { REPORT_OPTION, Reporter } from '../../report.js';

const { as: _as, ...TABLE_OPTIONS } = READ_OPTIONS;

const INPUT_OPTIONS = {
  ...TABLE_OPTIONS,
  predictedColumn: { ...READ_OPTIONS.labelColumn, help: 'the column that holds the answers' },
} as const satisfies Declarations;

export const command: Command = {
  arguments: '<gold> [predicted]',
  details:
    'Two files are matched by id, text or order: labelled data, one label a line, or the output of predict. One file ' +
    'holds both sides: a table with a truth and a prediction column, or "gold predicted" pairs, one a line.',
  options: { Evaluation: { ...SCORE_OPTIONS, ...JSON_OPTION, ...REPORT_OPTION }, Input: INPUT_OPTIONS },
  examples: [
    'score test.csv answers.txt',
    'score labelled.csv',
    'score results.csv --label-column human --predicted-column llm',
  ],
  async run(paths, flags) {
    const [gold, predicted] = paths;
    const reporter = new Reporter(flags, paths);
    reporter.check(paths);
    const { beta, by } = parseOptions(SCORE_OPTIONS, flags);
    const pairs = readPairs(gold, predicted, { ...parseOptions(INPUT_OPTIONS, flags), ...reporter.controls, by });
    const options = { ...pickOptions(SCORE_OPTIONS, flags), ...reporter.controls };
    const findings = await scorePairs(pairs, options, { mistakes: reporter.isWanted });
    if (flags.json) printJson(findings.evaluation);
    else print(formatEvaluation(findings, { beta, by }));
    await reporter.write({ command: 'score', beta, findings });
  },
};
