// The steps that run once, before the job proper: finding an input's columns, and the types of a Parquet output.
import { BagwiseError, locate } from '../base/errors.js';
import { parseOptions } from '../base/options.js';
import { quoted } from '../base/phrases.js';
import { AnswerColumns, type AnswerShape } from '../formats/answers/columns.js';
import { SAMPLE_RECORDS } from '../formats/detect/line-formats.js';
import { detectJsonSchema } from '../formats/json/rows.js';
import { reviewLabels } from '../formats/labels/review.js';
import { READ_OPTIONS } from '../formats/options.js';
import type { Block } from '../formats/pipeline/blocks.js';
import type { RecordSchema } from '../formats/pipeline/record-schemas.js';
import { fieldsOf, quoteFieldNames, quoteName } from './column-types.js';
import type { RowRun } from './partition.js';
import { MERGE_FIRST, type RowAdditions, type SparkTask } from './protocol.js';
import { asciiJson } from './sums.js';

/** In JSON, bytes are Base64, which would pass for text. */
function refuseBinary(columns: readonly string[], printedType: string): void {
  const type = quoteFieldNames(printedType);
  const binary = columns.find((name) => type.includes(`${quoteName(name)}:binary`));
  if (binary === undefined) return;
  const remedy = 'If it is text, pass --conf spark.sql.parquet.binaryAsString=true.';
  throw new BagwiseError('bad-input', `the column ${quoted(binary)} holds bytes. ${remedy}`);
}

/**
 * Spark passes a Parquet schema through Hadoop's settings, which expand what names one of them: `path`, or a name with
 * dots. Such a column would be read as nulls, and written under another name.
 */
function refuseVariables(type: string): void {
  const variable = /\$\{(path|[^}$ .]+\.[^}$ ]+)\}/.exec(type)?.[0];
  if (variable === undefined) return;
  const problem = `Spark would take ${variable} in the name of a Parquet column for a variable. Rename the column.`;
  throw new BagwiseError('bad-input', problem);
}

/** The schema once the first rows' labels have been looked at, as a local run does: they may need a separator. */
async function reviewed(sample: Extract<Block, { kind: 'records' }>, { reading }: SparkTask): Promise<RecordSchema> {
  const settings = parseOptions(READ_OPTIONS, { ...reading.settings });
  async function* blocks(): AsyncIterable<Block> {
    yield sample;
  }
  for await (const block of reviewLabels(blocks(), { ...reading, settings }))
    if ('schema' in block) return block.schema;
  throw new BagwiseError('bad-input', `a text has a row for each of its labels here. ${MERGE_FIRST}`);
}

/** From an input's first rows: the plan that all its partitions follow, and what to tell the user of it. */
export async function planInput(sample: readonly RowRun[], task: SparkTask): Promise<[plan: string, taken: string]> {
  const { settings, remembered, needs } = task.reading;
  const records = sample.flatMap((run) => run.records);
  try {
    const [type, position] = JSON.parse(sample[0]?.about ?? '["struct<>"]');
    refuseVariables(type);
    const request = { given: settings, remembered, labels: needs.labels, keep: needs.keep };
    const { schema, layout, taken = '' } = detectJsonSchema(records, records.length < SAMPLE_RECORDS, request);
    refuseBinary([...schema.text, ...schema.label], type);
    if (task.kind === 'predict') new AnswerColumns(task.answers).checkAgainst(layout.names, {});
    const [file, lines] = [sample[0]?.file ?? '', sample.flatMap((run) => run.lines)];
    const final = await reviewed(
      { kind: 'records', schema, layout, records, lines, file, label: undefined, firstRow: 1 },
      task,
    );
    const separator =
      'labelSeparator' in final && final.labelSeparator !== schema.labelSeparator && final.labelSeparator;
    const notes = [taken, separator && `labels are split at ${quoted(separator)}`].filter(Boolean);
    return [asciiJson([final, position, sample[0]?.pathColumns.map(([name]) => name)]), asciiJson(notes.join('; '))];
  } catch (error) {
    throw locate(error, { file: sample[0]?.file });
  }
}

const ANSWER_TYPES: Readonly<Record<string, string>> = {
  predictedLabels: 'array<string>',
  confidence: 'double',
  top: 'array<struct<label:string,probability:double,score:double>>',
  familiarity: 'double',
  probability: 'double',
};

/** The type of an input's rows, as `typeof` prints it, once they have their label names and their partitions' columns. */
export function rowType(printed: string, pathColumns: readonly string[], { classLabels = {} }: RowAdditions): string {
  const fields = new Map(fieldsOf(printed));
  for (const [name, type] of fields)
    if (Object.hasOwn(classLabels, name)) fields.set(name, type.replace(/\w*int\b/, 'string'));
  for (const name of pathColumns) if (!fields.has(name)) fields.set(name, 'string');
  return `struct<${[...fields].map(([name, type]) => `${name}:${type}`).join(',')}>`;
}

/** The type of an output row: the columns that all inputs have, as `typeof` prints them, then the answer's. */
export function outputSchema(printedTypes: readonly string[], shape: AnswerShape): string {
  if (new Set(printedTypes).size > 1) {
    const remedy = 'Run a job for each input, or pass --to jsonl.';
    throw new BagwiseError('bad-input', `the inputs differ in their columns, and Parquet has one set. ${remedy}`);
  }
  const own = quoteFieldNames(printedTypes[0]).slice('struct<'.length, -1);
  const added = new AnswerColumns({ ...shape, prefix: '' }).names.map(
    (name) =>
      `${quoteName((shape.prefix ?? '') + name)}:${shape.wideLabels?.includes(name) ? 'int' : (ANSWER_TYPES[name] ?? 'string')}`,
  );
  const schema = `struct<${[own, ...added].filter((fields) => fields !== '').join(',')}>`;
  refuseVariables(schema);
  return schema;
}
