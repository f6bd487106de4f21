// The program that Spark pipes partitions through: `node bagwise-executor.cjs STEP`. It is bundled into one file.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Controls } from '../base/controls.js';
import { BagwiseError, templateOf } from '../base/errors.js';
import { inlineExecutor, type Job } from '../base/jobs.js';
import { printable, printableJson } from '../base/printable.js';
import { asFlag, worded } from '../base/remedies.js';
import { readPrepared } from '../encoder/prepared-file.js';
import { evaluateJob } from '../evaluate/test/evaluator.js';
import { RepeatSample } from '../formats/labels/long-form.js';
import { asWritten, labelRulesOf } from '../formats/labels/review.js';
import type { Block } from '../formats/pipeline/blocks.js';
import { WarningTally } from '../formats/pipeline/parse-warnings.js';
import type { ParsedRow } from '../formats/pipeline/rows.js';
import { countJob } from '../learn/bayes/count.js';
import { receiveModel, type SentModel } from '../model/sharing.js';
import { predictJob } from '../node/files/predict-job.js';
import { overBlocks } from '../node/threads/over-blocks.js';
import { concludeTest, concludeTraining } from './conclusions.js';
import { blocksOf, linesOf, runsOf } from './partition.js';
import { outputSchema, planInput, rowType } from './planning.js';
import { encodeFailure, FILES, type PredictTask, SEPARATOR, type SparkStep, type SparkTask, TAGS } from './protocol.js';
import { type Addable, addPieces, COUNTS, EVALUATIONS, piecesOf, type Total } from './sums.js';

const { stdout, stderr } = process;
/** It stays open when a step fails, so that the rest can be drained. */
const stdin: AsyncIterable<Uint8Array> = process.stdin.iterator({ destroyOnReturn: false });
const pathOf = (name: string): string => join(dirname(process.argv[1]), name);
const shipped = (name: string): Buffer => readFileSync(pathOf(name));
const task: SparkTask = JSON.parse(shipped(FILES.task).toString());
const addable: Addable<unknown, unknown> = task.kind === 'train' ? COUNTS : EVALUATIONS;

async function shippedModel(): Promise<SentModel> {
  const encoder = existsSync(pathOf(FILES.encoder)) ? await readPrepared(shipped(FILES.encoder)) : undefined;
  return { bytes: shipped(FILES.model), encoder };
}

async function write(output: string | Uint8Array): Promise<void> {
  if (!stdout.write(output)) await once(stdout, 'drain');
}

const writeRow = (...columns: (string | number)[]): Promise<void> => write(`${columns.join(SEPARATOR)}\n`);

async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const gathered: Item[] = [];
  for await (const item of items) gathered.push(item);
  return gathered;
}

/** Gives the partition's rows to the job that a local thread would run. */
async function run<Setup, Output, Summary>(
  job: Job<Setup, readonly ParsedRow[], Output, Summary>,
  setup: Setup,
  onOutput?: (output: Output) => Promise<void>,
): Promise<Total<Summary>> {
  const { needs, settings, remembered, additions } = task.reading;
  const warnings = new WarningTally();
  const blockSetup = { setup, needs, skipBadRows: settings.skipBadRows };
  const seeksRepeats = task.kind !== 'predict' && (settings.repeats ?? remembered?.repeats) !== 'keep';
  let sample: RepeatSample | undefined;
  async function* blocks(): AsyncIterable<Block> {
    for await (const block of blocksOf(stdin, additions, labelRulesOf(settings, needs, remembered))) {
      sample ??= new RepeatSample({ isPart: true, seed: block.file });
      if (seeksRepeats) await sample.addSome(asWritten(block));
      yield block;
    }
  }
  const [summary] = await inlineExecutor.run(overBlocks(job), blockSetup, blocks(), {
    onOutput(block) {
      warnings.add(block.warnings);
      return onOutput?.(block.output);
    },
  });
  return { summary, warnings, sample: sample ?? new RepeatSample() };
}

async function summarise(): Promise<Total<unknown>> {
  if (task.kind === 'train') return run(countJob, { text: task.text, allowsManyLabels: true });
  const model = await shippedModel();
  return run(evaluateJob(), { model, ...(task.kind === 'test' && task.scoring) });
}

const STEPS: Record<SparkStep, () => Promise<unknown>> = {
  plan: async () => writeRow(...(await planInput(await all(runsOf(stdin, task.reading.additions)), task))),
  async schema() {
    const [line] = await all(linesOf(stdin));
    const inputs: [type: string, plan: string | null][] = JSON.parse(line);
    const types = inputs.map(([type, plan], at) =>
      rowType(type, JSON.parse(plan ?? '[]')[2] ?? [], task.reading.additions[at]),
    );
    await writeRow(Buffer.from(outputSchema(types, (task as PredictTask).answers)).toString('base64'));
  },
  predict: async () => run(predictJob, { model: await shippedModel(), settings: (task as PredictTask).answers }, write),
  async summarise() {
    for (const [shard, piece] of piecesOf(addable, await summarise())) await writeRow(shard, piece);
  },
  async add() {
    for (const [, piece] of piecesOf(addable, await addPieces(addable, linesOf(stdin))))
      await writeRow(TAGS.sum, piece);
  },
  /** For those who run the SQL themselves: does with its rows what the command would. */
  async finish() {
    const printed = await all(linesOf(stdin));
    const controls: Controls = { onNote: ({ template }) => stderr.write(`${printable(worded(template, asFlag))}\n`) };
    if (task.kind === 'train') await write((await concludeTraining(task, printed, controls)).toBytes());
    if (task.kind !== 'test') return;
    const { evaluation } = await concludeTest(await receiveModel(await shippedModel()), task, printed, controls);
    await writeRow(printableJson(evaluation));
  },
};

STEPS[process.argv[2] as SparkStep]().catch((error: unknown) => {
  if (!(error instanceof BagwiseError)) throw error;
  stderr.write(`${printable(worded(templateOf(error), asFlag))}\n${encodeFailure(error)}\n`);
  process.exitCode = 1;
  // If the rest of the partition were refused, Spark would report a broken pipe in place of the cause.
  process.stdin.resume();
});
