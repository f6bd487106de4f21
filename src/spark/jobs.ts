// The three jobs. Each checks all that it can before Spark starts, which takes many seconds.

import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { parseOptions, pickOptions } from '../base/options.js';
import { evaluatorOptionsOf } from '../evaluate/test/evaluate.js';
import type { Findings } from '../evaluate/test/findings.js';
import { EVALUATE_OPTIONS } from '../evaluate/test/options.js';
import type { Needs } from '../formats/pipeline/rows.js';
import { warnOfIdleOptions } from '../learn/idle-options.js';
import { isOpenRecipe, textSettingsOf, toRecipe } from '../learn/recipe.js';
import type { Model } from '../model/model.js';
import { columnsToKeep } from '../model/sharing.js';
import { columnChoicesOf } from '../node/files/files.js';
import type { AnswerSettings } from '../node/files/predict-job.js';
import { usesFields } from '../text/options.js';
import { type Application, describeApplication, runApplication } from './application.js';
import { concludeTest, concludeTraining } from './conclusions.js';
import { type InputLocation, inputsAt, type Location, localPath, sparkFormatOf } from './locations.js';
import { SPARK_OPTIONS, SPARK_OUTPUT_OPTIONS, SPARK_READ_OPTIONS } from './options.js';
import { checkModelPath, checkOutput, checkUnexpanded, writeFolder } from './outputs.js';
import type { SparkReading } from './protocol.js';
import { guardSql, predictingSql, summingSql } from './sql.js';

export interface SparkJob<Result> {
  /** The files on this machine that it reads. */
  readonly paths: readonly string[];
  /** What `--dry-run` prints. */
  describe(): string;
  run(controls: Controls): Promise<Result>;
}

const pathsOf = (inputs: readonly InputLocation[]): string[] =>
  inputs.flatMap(({ files }) => files.map(({ path }) => path));

async function open(
  data: readonly string[],
  options: object,
  needs: Needs,
  model?: Model,
): Promise<Pick<Application, 'cluster' | 'inputs' | 'model'> & { reading: SparkReading }> {
  const settings = parseOptions(SPARK_READ_OPTIONS, options);
  const inputs = await inputsAt(data, settings);
  const reading = { settings, needs, remembered: model?.columns, additions: inputs.map(({ additions }) => additions) };
  return { cluster: parseOptions(SPARK_OPTIONS, options), inputs, model, reading };
}

export async function trainingJob(
  data: readonly string[],
  options: object,
  modelPath: string,
): Promise<SparkJob<Model>> {
  const recipe = toRecipe(options);
  if (!isOpenRecipe(recipe)) {
    throw new BagwiseError(
      'bad-option',
      'Spark trains open count models: pass --method multinomial (or another count model) and none of --calibrate, ' +
        '--max-size, --precision, --recall, --outside and --min-familiarity. For auto, svm or those flags, train on a ' +
        'sample here, then run `bagwise spark predict`.',
    );
  }
  const text = await textSettingsOf(recipe);
  const { reading, ...opened } = await open(data, options, { labels: 'required', fields: usesFields(text) });
  checkModelPath(modelPath);
  const task = { kind: 'train', recipe, text, columns: columnChoicesOf(reading.settings), reading } as const;
  const application = { ...opened, task, statements: summingSql(opened.inputs) };
  return {
    paths: pathsOf(opened.inputs),
    describe: () => describeApplication(application, modelPath),
    async run(controls) {
      warnOfIdleOptions(recipe, controls);
      return concludeTraining(task, await runApplication(application, controls), controls);
    },
  };
}

export async function testingJob(model: Model, data: readonly string[], options: object): Promise<SparkJob<Findings>> {
  const scoring = evaluatorOptionsOf(model, options);
  const needs = {
    labels: 'required',
    fields: model.usesFields,
    keep: [...columnsToKeep(model), ...(scoring.by ? [scoring.by] : [])],
  } as const;
  const { reading, ...opened } = await open(data, options, needs, model);
  const task = { kind: 'test', options: pickOptions(EVALUATE_OPTIONS, options), scoring, reading } as const;
  const application = { ...opened, task, statements: summingSql(opened.inputs) };
  return {
    paths: pathsOf(opened.inputs),
    describe: () => describeApplication(application),
    run: async (controls) => concludeTest(model, task, await runApplication(application, controls), controls),
  };
}

export async function predictingJob(
  model: Model,
  modelPath: string,
  data: readonly string[],
  options: object,
  shape: Omit<AnswerSettings, 'form' | 'layout'>,
): Promise<SparkJob<void>> {
  const { output: name, to, ...replacing } = parseOptions(SPARK_OUTPUT_OPTIONS, options);
  if (name === undefined || name === '-') throw new BagwiseError('bad-option', 'name the folder to write with -o.');
  const needs = {
    labels: 'unused',
    fields: model.usesFields,
    keep: columnsToKeep(model),
    everyRow: true,
    own: true,
  } as const;
  const { reading, ...opened } = await open(data, options, needs, model);
  const { inputs } = opened;
  const paths = pathsOf(inputs);
  await checkOutput(name, [modelPath, ...data, ...paths], replacing);

  const task = { kind: 'predict', answers: { ...shape, form: 'jsonl', layout: { names: [] } }, reading } as const;
  const format = to ?? sparkFormatOf(name) ?? inputs[0].format;
  const writingTo = (uri: string, isGuarded: boolean): Application => {
    checkUnexpanded(name, uri);
    const output: Location = { name: uri, uri, format };
    return {
      ...opened,
      task,
      statements: [...(isGuarded ? guardSql(output, inputs, replacing) : []), ...predictingSql(inputs, output)],
    };
  };
  const path = localPath(name);
  const direct = (): Application => writingTo(path === undefined ? name : `file:${path}`, true);
  return {
    paths,
    describe: () => describeApplication(direct()),
    async run(controls) {
      if (path === undefined) await runApplication(direct(), controls);
      else await writeFolder(path, paths, (folder) => runApplication(writingTo(`file:${folder}`, false), controls));
    },
  };
}
