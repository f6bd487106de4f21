// What `bagwise spark` does before Spark starts. These tests need no Spark.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { train } from '../src/index.js';
import { CLI, jsonLines, workspace } from './support/command.js';
import { parquet } from './support/parquet.js';

const ROWS = [
  { text: 'good', label: 'a' },
  { text: 'bad', label: 'b' },
];
const DATA = jsonLines(ROWS);
const MODEL = (await train(ROWS, { method: 'multinomial' })).toBytes();
const VARIABLE = `\${user.name}`;
const TRAIN = ['train', '--method', 'multinomial'];
const PREDICT = ['predict', 'model.bagwise'];

/** `bagwise spark` beside a model, where there is no Spark to find and temporary files go with the workspace. */
function withoutSpark(files = {}) {
  const { folder } = workspace({ 'a.jsonl': DATA, 'model.bagwise': MODEL, ...files });
  const env = { PATH: folder, TMPDIR: folder };
  const spark = (args) => spawnSync(process.execPath, [CLI, 'spark', ...args], { cwd: folder, env, encoding: 'utf8' });
  return { folder, spark };
}

it.each([
  [[...TRAIN, 'a.jsonl'], 1, /no spark-sql on the path.*pip install pyspark/],
  [['train', 'a.jsonl'], 2, /train on a sample here, then run `bagwise spark predict`/],
  [['train', 'a.jsonl', '--method', 'svm'], 2, /train on a sample here/],
  [[...TRAIN, 'a.jsonl', '--calibrate'], 2, /train on a sample here/],
  [[...TRAIN, 'a.jsonl', '--conf', 'memory'], 2, /KEY=VALUE/],
  [[...TRAIN, 'missing.jsonl'], 1, /missing\.jsonl/],
  [[...TRAIN, 'a.csv'], 2, /JSON Lines or Parquet/],
  [[...TRAIN, '-'], 2, /cannot read standard input/],
  [[...TRAIN, '_a.jsonl'], 1, /passes over names/],
  [[...TRAIN, 'parts'], 1, /_b\.jsonl: Spark passes over names/],
  [[...TRAIN, '10:30.jsonl'], 1, /colon in its name/],
  [[...TRAIN, 'hdfs:///reviews'], 2, /Pass --format/],
  [[...TRAIN, 'a.jsonl', '-o', 'hdfs:///model'], 2, /saved on this machine/],
  [[...TRAIN, 'a.jsonl', '-o', 'missing/model'], 1, /there is no folder missing/],
  [[...TRAIN, 'a.jsonl', '-o', 'notes'], 1, /is a folder/],
  [[...TRAIN, 'a.jsonl', '-o', './a.jsonl'], 2, /also an input/],
  [[...PREDICT, 'a.jsonl'], 2, /name the folder to write/],
  [[...PREDICT, 'a.jsonl', '-o', 'out', '--label', 'c'], 2, /"c"/],
  [[...PREDICT, 'a.jsonl', '-o', 'earlier'], 2, /already exists\. Pass --overwrite/],
  [[...PREDICT, 'a.jsonl', '-o', 'notes', '--overwrite'], 2, /not an earlier output of predict.*--force/],
  [[...PREDICT, 'a.jsonl', '-o', 'table', '--overwrite'], 2, /not an earlier output of predict/],
  [[...PREDICT, 't*/*.jsonl', '-o', 'table', '--force'], 2, /holds an input/],
  [[...TRAIN, 'table', '-o', 'table/part-0.jsonl', '--force'], 2, /also an input/],
  [[...TRAIN, 'mixed'], 1, /differ in their format, columns or label names/],
  [[...TRAIN, 'a.jsonl', '--master', 'yarn', '--conf', 'spark.master=local', '--dry-run'], 2, /different clusters/],
  [[...PREDICT, 'earlier/part-0.jsonl', '-o', 'earlier/', '--overwrite'], 2, /holds an input/],
  [[...PREDICT, 'a.jsonl', '-o', `${VARIABLE}/out`], 2, /would take for a variable/],
  [[...PREDICT, 'a.jsonl', '-o', `hdfs:///${VARIABLE}`], 2, /would take for a variable/],
])('refuses spark %j', (args, status, message) => {
  const earlier = {
    'earlier/_SUCCESS': '',
    'earlier/part-0.jsonl': jsonLines([{ text: 'good', predicted: 'a', best: 'a', confidence: 1 }]),
    'table/_SUCCESS': '',
    'table/part-0.jsonl': DATA,
    'mixed/a.parquet': parquet(ROWS),
    'mixed/b.parquet': parquet([{ body: 'good', label: 'a' }]),
  };
  const misnamed = { '_a.jsonl': DATA, 'parts/_b.jsonl': DATA, '10:30.jsonl': DATA, [`${VARIABLE}/.keep`]: '' };
  const { folder, spark } = withoutSpark({ 'a.csv': 'text\n', 'notes/mine.txt': '', ...misnamed, ...earlier });
  const before = readdirSync(folder, { recursive: true });
  expect(spark(args)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(readdirSync(folder, { recursive: true })).toEqual(before);
});

it('keeps names out of the SQL, and spells a location so that spark-sql cannot split or expand it', () => {
  const name = "it's;\n`$" + '{x}`.jsonl';
  const { stdout } = withoutSpark({ [name]: DATA }).spark([...TRAIN, name, '--text-column', 'my column', '--dry-run']);
  expect(stdout).toContain("/it\\u0027s\\u003b\\u000a\\u0060\\u0024\\u005c\\u007bx\\u005c\\u007d\\u0060.jsonl'");
  expect(stdout).not.toContain('my column');
});

it('hands Spark the files that a local run reads, each once', () => {
  const names = ['_old/a', 'b', '_temporary/c', '.d'].map((name) => [`pages/${name}.jsonl`, DATA]);
  const { spark } = withoutSpark({ ...Object.fromEntries(names), 'pages/README.md': '#' });
  const { stdout } = spark([...TRAIN, 'pages', 'pages/b.jsonl', '--dry-run']);
  expect(stdout.match(/pages\/[\w/.]+/g)).toEqual(['pages/_old/a.jsonl', 'pages/b.jsonl']);
});

it('takes the cluster and further files from --conf', () => {
  const conf = ['--conf', 'spark.master=yarn', '--conf', 'spark.files=hdfs:///node'];
  const [command] = withoutSpark()
    .spark([...TRAIN, 'a.jsonl', ...conf, '--dry-run'])
    .stdout.split('\n');
  expect(command).toMatch(/--master yarn .*bagwise-task.json,hdfs:\/\/\/node /);
  expect(command).not.toContain('127.0.0.1');
});
