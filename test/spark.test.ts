// Each job costs many seconds of start-up, so each test packs several awkward things into one.
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parquetReadObjects } from 'hyparquet';
import { afterAll, beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { findSpark } from '../src/spark/launch.js';
import { CLI, jsonLines, workspace } from './support/command.js';
import { describeWith } from './support/needs.js';
import { parquet } from './support/parquet.js';
import { eventually, PATIENCE_MS, startCluster } from './support/spark-cluster.js';
import { prepared } from './support/tiny-encoder.js';

vi.setConfig({ testTimeout: 2 * PATIENCE_MS, hookTimeout: 2 * PATIENCE_MS });

const AWKWARD = `it's "a" \`b\` \${user.name} $(c); é`;
const [TEXT, LABEL] = ['text', 'label'].map((name) => `${name}.1 ${AWKWARD.replace('user.name', 'env:HOME')}`);
const LABELS = [AWKWARD, 'tab\there', '😀'];
const ODDITIES = ['a\tb', 'c\nd\r\ne', 'back\\slash \\n \\N', '😀📦', 'f\u0001g\u2028h', '无法登录', AWKWARD];

const ROWS = Array.from({ length: 1200 }, (_, at) => ({
  id: at,
  [TEXT]: at % 97 === 5 ? null : `${ODDITIES[at % 7]} hint${(at + (at % 5 ? 0 : at >> 3)) % 3} word${(at * at) % 401}`,
  [LABEL]: at % 89 === 7 ? null : LABELS[at % 3],
}));
const [JSONL, PARQUET] = [`${AWKWARD} [1].jsonl`, `${AWKWARD} [1].parquet`];
const FILES = { [JSONL]: jsonLines(ROWS), [PARQUET]: parquet(ROWS, { rowGroupSize: 100 }) };
const COLUMNS = ['--text-column', TEXT, '--label-column', LABEL];
const RECIPE = [...COLUMNS, '--method', 'multinomial', '--ngrams', '1-2', '--symbols'];

const ANSWER = jsonLines([{ text: 'old', predicted: 'a', best: 'a', confidence: 1 }]);

/** How Spark notes the answer's columns in a Parquet file. */
const SPARK_SCHEMA = JSON.stringify(['predicted', 'best', 'confidence'].map((name) => ({ name, type: 'string' })));

const splitting = (file, parts) => [
  '--conf',
  `spark.sql.files.maxPartitionBytes=${Math.ceil(Buffer.byteLength(FILES[file]) / parts)}`,
];
const byId = (a, b) => a.id - b.id;
const linesOf = (text) => text.split('\n').filter(Boolean);
const partsOf = (folder) =>
  readdirSync(folder)
    .filter((name) => name.startsWith('part-'))
    .map((name) => readFileSync(join(folder, name)));

/** The optimising compiler costs more than it gives in jobs as short as these. */
const QUICK_JAVA = { JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' };

/**
 * A worker's `node`, which notes each step that it runs. While the file `trap` exists, worker 0 hangs in its second
 * partition, and worker 1 waits for that.
 */
const spy = (worker) => `#!/bin/bash
echo "${worker} $2" >> "$SPY/steps"
if [ -e "$SPY/trap" ] && [ "$2" = summarise ]; then
  if [ "$(grep -c '^0 summarise' "$SPY/steps")" = 2 ] && [ ${worker} = 0 ]; then touch "$SPY/hung"; sleep 3600; fi
  while [ ${worker} = 1 ] && [ ! -e "$SPY/hung" ]; do sleep 0.1; done
fi
exec "$REAL_NODE" "$@"
`;

/** With `stderr` in it, a mismatch shows the cause. */
const SUCCESS = { status: 0, stderr: expect.not.stringContaining("Spark's log") };

/** Makes `viewfs://store/data` another name for a folder, and one that only Hadoop can resolve. */
const mounting = (folder) => ['--conf', `spark.hadoop.fs.viewfs.mounttable.store.link./data=file://${folder}`];

const sparkClass = findSpark('spark-class');

describeWith('Spark (SPARK_HOME or the path)', sparkClass, 'spark', () => {
  let spying: string;
  let cluster: Awaited<ReturnType<typeof startCluster>>;

  beforeAll(async () => {
    spying = mkdtempSync(join(tmpdir(), 'bagwise-spy-'));
    function envOf(worker) {
      const folder = join(spying, String(worker));
      mkdirSync(folder);
      writeFileSync(join(folder, 'node'), spy(worker), { mode: 0o755 });
      return { ...QUICK_JAVA, PATH: folder + delimiter + process.env.PATH, SPY: spying, REAL_NODE: process.execPath };
    }
    cluster = await startCluster(sparkClass, { envOf });
  });
  beforeEach(() => writeFileSync(join(spying, 'steps'), ''));
  afterAll(() => {
    cluster?.stop();
    rmSync(spying, { recursive: true });
  });

  /** How many partitions each worker has begun to count. */
  function partitionsCounted() {
    const steps = linesOf(readFileSync(join(spying, 'steps'), 'utf8'));
    return [0, 1].map((worker) => steps.filter((step) => step === `${worker} summarise`).length);
  }

  function setUp(files = {}) {
    const local = workspace({ ...FILES, ...files, 'tmp dir/.keep': '' });
    const env = { ...process.env, ...cluster.env, ...QUICK_JAVA, TMPDIR: local.path('tmp dir') };
    const execute = (program, args) =>
      new Promise((resolve) => {
        execFile(program, args, { cwd: local.folder, env }, (error, stdout, stderr) =>
          resolve({ status: error?.code ?? 0, stdout, stderr }),
        );
      });
    const spark = (args, flags = cluster.flags) => execute(process.execPath, [CLI, 'spark', ...args, ...flags]);
    /** Trains on the cluster, and expects what `train` says and saves. */
    async function expectSameModel(file, recipe) {
      const { stdout, stderr } = local.run(['train', file, ...recipe, '--json']);
      const args = ['train', file, ...recipe, '--json', '-o', AWKWARD, ...splitting(file, 10)];
      expect(await spark(args)).toEqual({ status: 0, stdout, stderr });
      expect(readFileSync(local.path(AWKWARD)).equals(readFileSync(local.path('model.bagwise')))).toBe(true);
    }
    return { ...local, execute, spark, expectSameModel };
  }

  it.each([
    [JSONL, RECIPE],
    [
      PARQUET,
      [...COLUMNS, '--method', 'bernoulli', '--chars', '2-3', '--select', 'chi2:50', '--labels', `${AWKWARD},😀`],
    ],
  ])('trains the same bytes as one machine from %s', async (file, recipe) => {
    await setUp().expectSameModel(file, recipe);
    const [first, second] = partitionsCounted();
    expect(Math.min(first, second)).toBeGreaterThan(0);
    expect(first + second).toBeGreaterThanOrEqual(8);
  });

  it('reads the rows of partitions, patterns and label names as one machine does', async () => {
    const texts = jsonLines([{ text: 'good film' }, { text: 'nice one' }]);
    const { run, path, spark } = setUp({
      'd {1},[2]/label=007/a.jsonl': texts,
      'd {1},[2]/_old/label=a%2Fb é/a.jsonl': texts,
      'd {1},[2]/_delta_log/0.json': '{}',
      'e (1)/label=7/a.jsonl': texts,
      'e (1)/label=__HIVE_DEFAULT_PARTITION__/a.jsonl': texts,
    });
    const awkward = ['hf.parquet', 'left', 'left2'].map((name) =>
      fileURLToPath(new URL(`awkward/parquet/${name}`, import.meta.url)),
    );
    const args = [
      'train',
      'd {1},[2]',
      'e (1)/*/*.jsonl',
      ...awkward,
      '--method',
      'multinomial',
      '--exact-labels',
      '--json',
    ];
    const { stdout } = run(args);
    expect(await spark([...args, '-o', 'spark.bagwise'])).toMatchObject({ ...SUCCESS, stdout });
    expect(readFileSync(path('spark.bagwise')).equals(readFileSync(path('model.bagwise')))).toBe(true);
    expect(JSON.parse(stdout).documents).toBe(17);
  });

  it('evaluates as one machine does, over a file and a glob', async () => {
    const { output, json, spark } = setUp();
    output(['train', JSONL, ...COLUMNS, '--method', 'svm']);
    const args = ['test', 'model.bagwise', JSONL, './*.parquet'];
    const { calibrationError, ...expected } = json(args);
    const { stdout, ...rest } = await spark([...args, '--json', ...splitting(JSONL, 4)]);
    expect(rest).toMatchObject(SUCCESS);
    expect(JSON.parse(stdout)).toEqual({ ...expected, calibrationError: expect.closeTo(calibrationError, 12) });
    expect(expected.accuracy).toBeLessThan(1);
  });

  it("ships a model's encoder to the executors", async () => {
    const { output, json, spark } = setUp({
      'tiny.encoder': await prepared(),
      'few.jsonl': jsonLines(ROWS.slice(0, 90)),
    });
    const flags = ['--encoder', 'tiny.encoder'];
    output(['train', 'few.jsonl', ...COLUMNS, ...flags]);
    const args = ['test', 'model.bagwise', JSONL, ...flags];
    const { stdout, ...rest } = await spark([...args, '--json']);
    expect(rest).toMatchObject(SUCCESS);
    const { accuracy, calibrationError } = json(args);
    expect(JSON.parse(stdout)).toMatchObject({ accuracy, calibrationError: expect.closeTo(calibrationError, 12) });
  });

  it('answers a folder as predict does, bad rows included, in place of an earlier output', async () => {
    const data = `${FILES[JSONL]}{"id": 1200, broken\n`;
    const { path, output, spark } = setUp({
      'new/2024/a.jsonl': data,
      'new/2024/a.jsonl~': data,
      [`${AWKWARD}/_SUCCESS`]: '',
      [`${AWKWARD}/part-old`]: ANSWER,
    });
    output(['train', JSONL, ...COLUMNS]);
    const args = ['predict', 'model.bagwise', 'new', '--format', 'jsonl', '--top', '2', '--skip-bad-rows'];
    args.push('--wide', '--familiarity', '--min-familiarity', '0.1', '--threshold', `${AWKWARD}=0.4`);
    expect(await spark([...args, '-o', AWKWARD, '--overwrite', ...splitting(JSONL, 4)])).toMatchObject(SUCCESS);
    const written = linesOf(partsOf(path(AWKWARD)).join(''));
    expect(written).toHaveLength(ROWS.length + 1);
    expect(written.toSorted()).toEqual(linesOf(output(args)).toSorted());
  });

  it('filters Parquet into Parquet at a URI, and keeps its columns and their types', async () => {
    const rows = ROWS.map((row) => ({ ...row, big: 2n ** 60n + BigInt(row.id), at: new Date(row.id * 1001) }));
    const old = parquet([{ text: 'old' }], { kvMetadata: [{ key: 'schema', value: SPARK_SCHEMA }] });
    const table = { 'new/code=007/a.parquet': parquet(rows, { rowGroupSize: 100 }) };
    const { folder, path, output, spark } = setUp({ ...table, 'out/part-old.parquet': old });
    output(['train', JSONL, ...RECIPE]);
    const args = ['predict', 'model.bagwise', '--label', AWKWARD, '--min-probability', '0.5'];
    const uris = [
      'viewfs://store/data/new',
      '--format',
      'parquet',
      '-o',
      'viewfs://store/data/out',
      '--overwrite',
      ...mounting(folder),
    ];
    expect(await spark([...args, ...uris, ...splitting(PARQUET, 2)])).toMatchObject(SUCCESS);
    const parts = partsOf(path('out')).map((bytes) => parquetReadObjects({ file: new Uint8Array(bytes).buffer }));
    const expected = linesOf(output([...args, 'new']))
      .map((line) => JSON.parse(line))
      .map((answer) => ({ abstained: null, ...answer, ...rows[answer.id] }));
    expect((await Promise.all(parts)).flat().toSorted(byId)).toEqual(expected);
    expect(expected[0].code).toBe('007');
    expect(expected.length).toBeGreaterThan(100);
    expect(expected.length).toBeLessThan(ROWS.length / 2);
  });

  it.each([
    [[JSONL], 'Pass --overwrite'],
    [[JSONL, '--overwrite'], 'not an earlier output'],
    [['out/part-0.jsonl', '--force'], 'holds an input'],
  ])('leaves alone what is already at a URI: %j', async (words, message) => {
    const { folder, path, output, spark } = setUp({ 'out/part-0.jsonl': FILES[JSONL] });
    output(['train', JSONL, ...RECIPE]);
    const args = ['predict', 'model.bagwise', ...words, '-o', 'viewfs://store/data/out', ...mounting(folder)];
    expect(await spark(args, [])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(partsOf(path('out')).join('')).toBe(FILES[JSONL]);
  });

  it('advises a path for executors without Node, and works with it', async () => {
    const { path, spark } = setUp({ 'bin/.keep': '' });
    symlinkSync('/bin/cat', path('bin/cat'));
    const along = (folder) => spark(['train', JSONL, ...RECIPE, '--conf', `spark.executorEnv.PATH=${folder}`]);
    expect((await along(path('bin'))).stderr).toContain('pass --conf spark.executorEnv.PATH=');
    expect(await along(dirname(process.execPath))).toMatchObject(SUCCESS);
  });

  it('advises a setting for text that Parquet calls bytes, and works with it', async () => {
    const bytes = parquet(['good', 'bad'].map((text) => ({ text: new TextEncoder().encode(text), label: text })));
    const { output, spark } = setUp({ 'a.parquet': bytes });
    const args = ['train', 'a.parquet', '--method', 'multinomial'];
    const [advised] = /--conf \S+true/.exec((await spark(args, [])).stderr);
    expect(await spark(args, advised.split(' '))).toMatchObject(SUCCESS);
    expect(output(['predict', 'model.bagwise', '--text', 'good', '--to', 'labels'])).toBe('good\n');
  });

  it('advises JSON Lines for inputs whose columns differ, and writes them', async () => {
    const { path, output, spark } = setUp({ 'other.parquet': parquet([{ [TEXT]: 'hint1', day: 1 }]) });
    output(['train', JSONL, ...RECIPE]);
    const args = ['predict', 'model.bagwise', PARQUET, 'other.parquet', '-o', 'out'];
    expect((await spark(args, [])).stderr).toContain('pass --to jsonl');
    expect(await spark([...args, '--to', 'jsonl'], [])).toMatchObject(SUCCESS);
    expect(linesOf(partsOf(path('out')).join(''))).toHaveLength(ROWS.length + 1);
  });

  it('advises on texts that have a row for each label, and trains either way', async () => {
    const rows = Array.from({ length: 80 }, (_, at) => ({
      text: `text ${at >> 1}`,
      label: at % 2 ? 'a' : `b${at % 3}`,
    }));
    const { output, spark } = setUp({ 'long.jsonl': jsonLines(rows) });
    const trained = (...words) => spark(['train', ...words, '--method', 'multinomial', '--json'], []);
    expect((await trained('long.jsonl')).stderr).toMatch(/convert --repeats merge.*--repeats keep/);
    expect(JSON.parse((await trained('long.jsonl', '--repeats', 'keep')).stdout).documents).toBe(80);
    output(['convert', 'long.jsonl', '--repeats', 'merge', '-o', 'merged.jsonl']);
    expect(JSON.parse((await trained('merged.jsonl')).stdout).documents).toBe(40);
  });

  it('names a bad row and the log, and leaves no output', async () => {
    // Far more follows the row than a pipe holds.
    const { folder, output, spark } = setUp({
      'bad.jsonl': `${FILES[JSONL]}{"id": 1200, broken\n${FILES[JSONL].repeat(10)}`,
    });
    output(['train', JSONL, ...RECIPE]);
    const before = readdirSync(folder);
    const { status, stderr } = await spark(['predict', 'model.bagwise', 'bad.jsonl', '-o', 'out'], []);
    expect(stderr).toMatch(/^\S*bad\.jsonl:1201: this is not valid JSON .*\nSpark's log is .*\n$/);
    expect(status).toBe(1);
    expect(existsSync(/log is (.*)/.exec(stderr)[1])).toBe(true);
    expect(readdirSync(folder)).toEqual(before);
  });

  it("gives Spark's own cause in a few lines, and saves no model", async () => {
    const { folder, path, spark } = setUp({ 'cut.parquet': FILES[PARQUET].subarray(0, 1000) });
    const { status, stderr } = await spark(['train', 'viewfs://store/data/cut.parquet', ...RECIPE], mounting(folder));
    expect(stderr).toMatch(/^error: Spark failed: (.*\n){1,2}Spark's log is .*\n$/);
    expect(stderr).toMatch(/cut\.parquet is not a Parquet file/);
    expect(status).toBe(1);
    expect(existsSync(path('model.bagwise'))).toBe(false);
  });

  it('prints a command that a shell runs to the same model', async () => {
    const { path, output, execute, spark } = setUp();
    output(['train', JSONL, ...RECIPE]);
    const { stdout } = await spark(['train', JSONL, ...RECIPE, '-o', AWKWARD, '--dry-run'], []);
    const command = linesOf(stdout)[0].replace('-- spark-sql', '"$0"');
    expect(await execute('bash', ['-c', command, findSpark('spark-sql')])).toMatchObject(SUCCESS);
    expect(readFileSync(path(AWKWARD)).equals(readFileSync(path('model.bagwise')))).toBe(true);
  });

  // Last, since the cluster is a worker short afterwards.
  it('trains the same bytes when a worker is killed with one partition done and one begun', async () => {
    writeFileSync(join(spying, 'trap'), '');
    const killing = eventually('a worker to hang', () => existsSync(join(spying, 'hung')));
    await Promise.all([setUp().expectSameModel(JSONL, RECIPE), killing.then(() => cluster.killWorker(0))]);
    expect(partitionsCounted()).toEqual([2, 10]);
  });
});
