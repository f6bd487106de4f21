import { parseOptions } from '../../../base/options.js';
import { EVALUATE_OPTIONS } from '../../../evaluate/test/options.js';
import { TRAIN_OPTION_GROUPS } from '../../../learn/options.js';
import { recipeOptionsOf, recipePathsOf } from '../../../node/files/recipe-files.js';
import { save } from '../../../node/store/model-updates.js';
import { MODEL_FILE } from '../../../node/store/output-kinds.js';
import { predictingJob, type SparkJob, testingJob, trainingJob } from '../../../spark/jobs.js';
import { SPARK_OPTIONS, SPARK_OUTPUT_OPTIONS, SPARK_READ_OPTIONS } from '../../../spark/options.js';
import { ANSWER_OPTIONS, answerShapeOf, checkAnswerOptions } from '../../answer-options.js';
import { type Command, type CommandGroup, type Flags, JSON_OPTION } from '../../command.js';
import { TEST_PATHS } from '../../figure-paths.js';
import { MODEL_OPTIONS, modelAt } from '../../model-input.js';
import { FORCE_OPTION, outputFile } from '../../output.js';
import { formatEvaluation } from '../../print/evaluation.js';
import { DEFAULT_MODEL_PATH, outputOption, printSummary } from '../../print/model-summary.js';
import { print, printJson, terminalControls } from '../../print/terminal.js';
import { REQUIRE_OPTION, Requirements } from '../../requirements.js';

const details =
  'DATA is JSON Lines or Parquet: a file, a folder or a quoted glob, as a path or any URI that Spark reads.';
const COMMON = { Spark: SPARK_OPTIONS, Input: SPARK_READ_OPTIONS };

async function perform<Result>(job: SparkJob<Result>, flags: Flags, then?: (result: Result) => unknown): Promise<void> {
  if (flags.dryRun) return print(job.describe());
  const result = await job.run(terminalControls);
  await then?.(result);
}

const train: Command = {
  arguments: '<data...>',
  details: `${details} --method must name a count model.`,
  options: {
    Output: {
      output: outputOption(`where to save the model (default: ${DEFAULT_MODEL_PATH})`),
      ...FORCE_OPTION,
      ...JSON_OPTION,
    },
    ...COMMON,
    ...TRAIN_OPTION_GROUPS,
  },
  examples: ["spark train 'hdfs:///reviews/*.parquet' --method multinomial --master yarn -o reviews.bagwise"],
  async run(data, flags) {
    const path = (flags.output as string | undefined) ?? DEFAULT_MODEL_PATH;
    const job = await trainingJob(data, { ...flags, ...(await recipeOptionsOf(flags)) }, path);
    const output = outputFile(path, MODEL_FILE, [...job.paths, ...recipePathsOf(flags)], flags);
    await perform(job, flags, async (model) => printSummary(await save(model, output), flags));
  },
};

const predict: Command = {
  arguments: '<model> <data...>',
  details,
  options: { Output: SPARK_OUTPUT_OPTIONS, Answers: ANSWER_OPTIONS, Model: MODEL_OPTIONS, ...COMMON },
  examples: ['spark predict quality.bagwise pages.parquet -o good --label good --min-probability 0.9'],
  async run([modelPath, ...data], flags) {
    const options = parseOptions(ANSWER_OPTIONS, flags);
    const model = await modelAt(modelPath, flags);
    checkAnswerOptions(model, options);
    await perform(
      await predictingJob(model, modelPath, data, flags, { ...options, ...answerShapeOf(model, options) }),
      flags,
    );
  },
};

const test: Command = {
  arguments: '<model> <data...>',
  details,
  options: { Evaluation: { ...EVALUATE_OPTIONS, ...REQUIRE_OPTION, ...JSON_OPTION }, Model: MODEL_OPTIONS, ...COMMON },
  examples: ['spark test reviews.bagwise held-out.jsonl --conf spark.executor.memory=4g'],
  async run([modelPath, ...data], flags) {
    const { beta, by } = parseOptions(EVALUATE_OPTIONS, flags);
    const requirements = new Requirements(flags, TEST_PATHS);
    const model = await modelAt(modelPath, flags);
    requirements.checkLabels(model.labels);
    await perform(await testingJob(model, data, flags), flags, (findings) => {
      if (flags.json) printJson(findings.evaluation);
      else print(formatEvaluation(findings, { beta, by }));
      requirements.enforce(findings.evaluation);
    });
  },
};

export const command: CommandGroup = {
  details: 'It needs Spark 4, under SPARK_HOME or on the path, and Node on each executor.',
  commands: {
    train: { summary: 'learn an open count model on a cluster', command: train },
    predict: { summary: 'label or filter rows on a cluster', command: predict },
    test: { summary: 'evaluate a model on a cluster', command: test },
  },
};
