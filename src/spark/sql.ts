// The SQL of a job. The only user text in it is locations, as literals; all else travels in the task's file.
import { SAMPLE_RECORDS } from '../formats/detect/line-formats.js';
import type { Location } from './locations.js';
import { OUTPUT_PROBLEMS, type Replacing } from './outputs.js';
import { FILES, NOT_UTF8, SEPARATOR, type SparkStep, TAGS } from './protocol.js';

/**
 * A string literal. Before it parses anything, spark-sql splits at `;` and substitutes `${…}`, so all but plain
 * characters are spelt as escapes.
 */
function literal(text: string): string {
  return `'${text.replace(/[^\w ./:=*@+,()-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}'`;
}

const ROW_FORMAT = `ROW FORMAT DELIMITED FIELDS TERMINATED BY ${literal(SEPARATOR)}`;

/** Where there is no Node, `cat` takes the rows, or Spark would report a closed pipe in place of the cause. */
const NODE = '(type node || cat) >/dev/null && exec node';

function transform(step: SparkStep, inputs: string, outputs: string, from: string): string {
  return `SELECT TRANSFORM(${inputs}) ${ROW_FORMAT}
  USING '${NODE} ${FILES.script} ${step}' AS (${outputs}) ${ROW_FORMAT}
  FROM ${from}`;
}

/** Spark's JSON rounds times to milliseconds unless it is told otherwise. */
const EXACT_TIMES = `, 'timestampFormat', "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX", 'timestampNTZFormat', "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"`;

/** With the look-up, Spark takes no columns from folders' names. It would turn `007` into 7, so the executor adds them. */
const readingOptions = ({ uri }: Location): string => `path ${literal(uri)}, recursiveFileLookup 'true'`;

/** One input as rows of JSON, and the plan of its columns, which is found once from its first rows. */
function openInput(location: Location, number: number, keepsRows: boolean): string[] {
  const [input, rows, plan, taken] = ['input', 'rows', 'plan', 'taken'].map((name) => `bagwise_${name}_${number}`);
  // JSON Lines stay text, so that each row is read as it is locally, and written back as it came.
  const [source, json] =
    location.format === 'jsonl'
      ? ['text', `nvl(try_validate_utf8(value), ${literal(NOT_UTF8)})`]
      : [
          'parquet',
          `to_json(struct(*), map('ignoreNullFields', 'false', 'timeZone', 'UTC'${keepsRows ? EXACT_TIMES : ''}))`,
        ];
  // Without the hint, every partition would send its first rows.
  const sample = `(SELECT * FROM (SELECT /*+ COALESCE(1) */ * FROM ${rows}) LIMIT ${SAMPLE_RECORDS})`;
  return [
    `CREATE OR REPLACE TEMPORARY VIEW ${input} USING ${source} OPTIONS (${readingOptions(location)})`,
    `CREATE OR REPLACE TEMPORARY VIEW ${rows} AS
  SELECT input_file_name() AS file, input_file_block_start() AS start,
    to_json(array(typeof(struct(*)), '${number - 1}')) AS type,
    ${json} AS json
  FROM ${input}`,
    `DECLARE OR REPLACE VARIABLE ${plan} STRING`,
    `DECLARE OR REPLACE VARIABLE ${taken} STRING`,
    `SET VARIABLE (${plan}, ${taken}) = (${transform('plan', 'type, file, start, json', 'plan, taken', sample)})`,
    `SELECT '${TAGS.columns}', nvl(${taken}, 'null')`,
  ];
}

function overAllRows(step: SparkStep, outputs: string, inputs: readonly Location[]): string {
  const each = inputs.map(
    (_, at) => `SELECT bagwise_plan_${at + 1} AS plan, file, start, json FROM bagwise_rows_${at + 1}`,
  );
  return transform(step, 'plan, file, start, json', outputs, `(${each.join('\n    UNION ALL ')})`);
}

/** Each partition is summarised in shards, and each shard is added up where the shuffle brings it. */
export function summingSql(inputs: readonly Location[]): string[] {
  return [
    ...inputs.flatMap((input, at) => openInput(input, at + 1, false)),
    `CREATE OR REPLACE TEMPORARY VIEW bagwise_pieces AS ${overAllRows('summarise', 'shard, piece', inputs)}`,
    transform('add', 'piece', 'tag, piece', '(SELECT * FROM bagwise_pieces DISTRIBUTE BY shard)'),
  ];
}

/** The answer's columns, as a row of JSON Lines has them, and as the index of a Parquet file does. */
const ANSWER_COLUMNS = ['predicted', 'best', 'confidence'].map((name) => `${name}"(:|,"type")`).join('.*');

const refusing = (rows: string, problem: string): string => `SELECT assert_true(NOT EXISTS (${rows}), '${problem}')`;

/**
 * Fails unless what is at the output may be replaced, by the rule for a folder on this machine. A file can have several
 * URIs, so an input is known by its name and size. Dropping the table leaves its files alone.
 */
export function guardSql({ uri }: Location, inputs: readonly Location[], { overwrite, force }: Replacing): string[] {
  const files = (table: string): string => `SELECT _metadata.file_name, _metadata.file_size FROM ${table}`;
  const isAnswers = `startswith(_metadata.file_name, 'part-') AND value RLIKE ${literal(ANSWER_COLUMNS)}`;
  const others = `SELECT 1 FROM (SELECT _metadata.file_path AS file, ${isAnswers} AS is_answers FROM bagwise_output)
  GROUP BY file HAVING NOT bool_or(is_answers)`;
  const checks = inputs.flatMap((input) => [
    `CREATE OR REPLACE TEMPORARY VIEW bagwise_files USING binaryFile OPTIONS (${readingOptions(input)})`,
    refusing(
      `SELECT element_at(split(path, '/'), -1), length FROM bagwise_files INTERSECT ${files('bagwise_output')}`,
      OUTPUT_PROBLEMS.holdsInput,
    ),
  ]);
  if (!force) checks.push(refusing(others, OUTPUT_PROBLEMS.otherKind));
  return [
    'DROP TABLE IF EXISTS bagwise_output',
    `CREATE TABLE bagwise_output (value STRING) USING text OPTIONS (recursiveFileLookup 'true') LOCATION ${literal(uri)}`,
    ...(overwrite || force ? checks : [refusing('SELECT * FROM bagwise_output', OUTPUT_PROBLEMS.exists)]),
    'DROP TABLE bagwise_output',
  ];
}

function parquetSql(inputs: readonly Location[], into: string): string[] {
  const views = inputs.map(({ format }, at) => `bagwise_${format === 'jsonl' ? 'typed' : 'input'}_${at + 1}`);
  const inferring = inputs.flatMap((input, at) => {
    if (input.format !== 'jsonl') return [];
    return `CREATE OR REPLACE TEMPORARY VIEW ${views[at]} USING json OPTIONS (${readingOptions(input)}, mode 'DROPMALFORMED')`;
  });
  const types = views.map(
    (view, at) => `array((SELECT typeof(first(struct(*))) FROM ${view} WHERE false), bagwise_plan_${at + 1})`,
  );
  const schema = transform('schema', 'types', 'base64', `(SELECT to_json(array(${types.join(', ')})) AS types)`);
  return [
    ...inferring,
    'DECLARE OR REPLACE VARIABLE bagwise_schema STRING',
    `SET VARIABLE bagwise_schema = (SELECT string(unbase64(base64)) FROM (${schema}))`,
    `${into} USING parquet
  SELECT inline(array(from_json(json, bagwise_schema, map('mode', 'FAILFAST'${EXACT_TIMES})))) FROM bagwise_answers`,
  ];
}

/** Each partition is answered where it lies, with no shuffle. */
export function predictingSql(inputs: readonly Location[], output: Location): string[] {
  const into = `INSERT OVERWRITE DIRECTORY ${literal(output.uri)}`;
  return [
    ...inputs.flatMap((input, at) => openInput(input, at + 1, true)),
    `CREATE OR REPLACE TEMPORARY VIEW bagwise_answers AS ${overAllRows('predict', 'json', inputs)}`,
    ...(output.format === 'jsonl' ? [`${into} USING text SELECT json FROM bagwise_answers`] : parquetSql(inputs, into)),
  ];
}
