// What the driver and the executor script agree on.

import { BagwiseError } from '../base/errors.js';
import type { Parsed } from '../base/options.js';
import { option } from '../base/remedies.js';
import type { ColumnChoices } from '../base/source.js';
import type { EvaluatorOptions } from '../evaluate/test/evaluator.js';
import type { EvaluateOptions } from '../evaluate/test/options.js';
import type { ClassLabels } from '../formats/parquet/class-labels.js';
import type { Needs } from '../formats/pipeline/rows.js';
import type { Recipe } from '../learn/recipe.js';
import type { AnswerSettings } from '../node/files/predict-job.js';
import type { TextSettings } from '../text/options.js';
import type { SPARK_READ_OPTIONS } from './options.js';

/** Spark puts these in the working folder of each program that `TRANSFORM` starts. */
export const FILES = {
  script: 'bagwise-executor.cjs',
  task: 'bagwise-task.json',
  encoder: 'bagwise.encoder',
  model: 'bagwise-model',
} as const;

export type SparkStep = 'plan' | 'schema' | 'predict' | 'summarise' | 'add' | 'finish';

/** Between the columns of a line. JSON always escapes it. */
export const SEPARATOR = '\u0001';

/** Stands for a line that is not UTF-8, which Spark would hand on with its bad bytes replaced. */
export const NOT_UTF8 = '\u0000';

/** The remedy for data with a row for each label of a text. */
export const MERGE_FIRST = `Spark cannot merge such rows. Merge them with \`bagwise convert --repeats merge\`, or pass ${option('repeats', 'keep')} to keep them apart.`;

/** What the local readers add to the rows of one input, and Spark's do not. */
export interface RowAdditions {
  /** The position in a file's path from which folders named `column=value` give columns. */
  readonly partitionsFrom?: number;
  readonly classLabels?: ClassLabels;
}

export interface SparkReading {
  /** For each input. */
  readonly additions: readonly RowAdditions[];
  readonly settings: Parsed<typeof SPARK_READ_OPTIONS>;
  readonly needs: Needs;
  /** A model's columns. */
  readonly remembered?: ColumnChoices;
}

export interface TrainTask {
  readonly kind: 'train';
  readonly recipe: Recipe;
  readonly text: TextSettings;
  readonly columns: ColumnChoices;
}

export interface TestTask {
  readonly kind: 'test';
  readonly options: EvaluateOptions;
  /** `options` with the model's defaults. */
  readonly scoring: EvaluatorOptions;
}

export interface PredictTask {
  readonly kind: 'predict';
  readonly answers: AnswerSettings;
}

/** The content of `FILES.task`. */
export type SparkTask = (TrainTask | TestTask | PredictTask) & { readonly reading: SparkReading };

/** The first column of each row that the SQL prints. Spark may log to the same stream. */
export const TAGS = { columns: 'bagwise-columns', sum: 'bagwise-sum' } as const;

export function tagged(lines: readonly string[], tag: string): string[] {
  return lines.filter((line) => line.startsWith(`${tag}\t`)).map((line) => line.slice(tag.length + 1));
}

/** Spark logs the last 2,048 bytes of a failed program's standard error, in the JVM's encoding. */
export function encodeFailure({ code, problem, file, line }: BagwiseError): string {
  const clip = (text: string, bytes: number): string => Buffer.from(text).toString('utf8', 0, bytes);
  const failure = { code, problem: clip(problem, 800), file: file && clip(file, 400), line };
  return `bagwise-failure:${Buffer.from(JSON.stringify(failure)).toString('base64')}:`;
}

export function decodeFailure(logLine: string): BagwiseError | undefined {
  const encoded = /bagwise-failure:([\w+/=]+):/.exec(logLine)?.[1];
  if (encoded === undefined) return undefined;
  const { code, problem, ...place } = JSON.parse(Buffer.from(encoded, 'base64').toString());
  return new BagwiseError(code, problem, place);
}
