import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, createReadStream, existsSync, openSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { systemError } from '../node/system-error.js';
import { decodeFailure } from './protocol.js';

/** The path of one of Spark's programs, under SPARK_HOME if that is set. */
export function findSpark(program: string): string | undefined {
  const { SPARK_HOME, PATH = '' } = process.env;
  const folders = SPARK_HOME ? [join(SPARK_HOME, 'bin')] : PATH.split(delimiter);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

export function needSparkSql(): string {
  const path = findSpark('spark-sql');
  if (path !== undefined) return path;
  const where = process.env.SPARK_HOME
    ? `in ${process.env.SPARK_HOME}/bin (SPARK_HOME)`
    : 'on the path, and SPARK_HOME is not set';
  const remedy =
    'Install Java 17 and Spark 4, such as with `pip install pyspark` or `conda install -c conda-forge pyspark`.';
  throw new BagwiseError('system', `there is no spark-sql ${where}. ${remedy}`);
}

/** Causes whose remedy Spark's own words do not give. */
const KNOWN_CAUSES: readonly (readonly [RegExp, string])[] = [
  [
    /exec: node: not found/,
    'the executors have no `node`. Install Node there, or pass --conf spark.executorEnv.PATH=…',
  ],
  [/Relative path in absolute URI/, 'it cannot open a path with a colon in it. Rename the file or folder.'],
  [
    /UNRESOLVED_ROUTINE.*try_validate_utf8|PARSE_SYNTAX_ERROR.*'DECLARE'/,
    'this Spark is too old. Use Spark 4.0 or later.',
  ],
];
const ERROR_LINE = /^(\[[A-Z_.]+\] |Exception in thread|Error\b|Job aborted|JAVA_HOME|[\w.]+(Exception|Error): )/;
const LONGEST_CAUSE = 600;

/** The cause of a failure, from a log in which it stands among stack traces. */
async function failureIn(log: string): Promise<BagwiseError> {
  const pointer = `\nSpark's log is ${log}`;
  let known: string | undefined;
  let first: string | undefined;
  let root: string | undefined;
  let last = 'it gave no reason.';
  for await (const line of createInterface({ input: createReadStream(log) })) {
    const own = decodeFailure(line);
    if (own !== undefined) return new BagwiseError(own.code, own.problem + pointer, own);
    known ??= KNOWN_CAUSES.find(([pattern]) => pattern.test(line))?.[1];
    // A statement that ended well, or a warning, means that the trace before it was not the failure.
    if (line.startsWith('Time taken')) [first, root] = [undefined, undefined];
    else if (ERROR_LINE.test(line) && !/ WARN /.test(last)) first ??= line;
    else if (line.startsWith('Caused by: ') && first !== undefined) root = line;
    if (/^\S/.test(line)) last = line;
  }
  const lines = known ? [known] : [first ?? last, root ?? []].flat().map((line) => line.slice(0, LONGEST_CAUSE));
  return new BagwiseError('system', `Spark failed: ${lines.join('\n')}${pointer}`);
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs spark-sql to its end, and gives the lines that it printed. */
export async function launch(
  program: string,
  args: readonly string[],
  log: string,
  { onProgress }: Controls,
): Promise<string[]> {
  // A local master finds Node on this path; so does the spark-sql of pip or conda its own Python.
  const PATH = [dirname(program), process.env.PATH, dirname(process.execPath)].join(delimiter);
  const logFile = openSync(log, 'w');
  // Without a locale, Java cannot open a path that is not ASCII.
  const child = spawn(program, args, {
    env: { LANG: 'C.UTF-8', ...process.env, PATH },
    stdio: ['ignore', 'pipe', logFile],
  });
  closeSync(logFile);
  const printed: string[] = [];
  createInterface({ input: child.stdout as NodeJS.ReadableStream }).on('line', (line) => printed.push(line));

  // Spark gets the time to cancel its jobs, and the callers to remove what is half written.
  const stop = (): boolean => child.kill('SIGTERM');
  for (const signal of SIGNALS) process.on(signal, stop);
  const ticker = setInterval(() => onProgress?.({ stage: 'running on Spark', done: 0 }), 1000);
  try {
    const [status] = await once(child, 'close');
    if (child.killed) throw new BagwiseError('system', `the job was interrupted.\nSpark's log is ${log}`);
    if (status !== 0) throw await failureIn(log);
    return printed;
  } catch (error) {
    throw systemError(error, program);
  } finally {
    clearInterval(ticker);
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
