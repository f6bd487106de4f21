import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Controls, inform, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import type { Parsed } from '../base/options.js';
import { printable } from '../base/printable.js';
import type { Model } from '../model/model.js';
import { encoderOf } from '../model/sharing.js';
import { launch, needSparkSql } from './launch.js';
import type { InputLocation } from './locations.js';
import type { SPARK_OPTIONS } from './options.js';
import { FILES, type SparkTask, TAGS, tagged } from './protocol.js';

/** Everything that one run of spark-sql needs. */
export interface Application {
  readonly cluster: Parsed<typeof SPARK_OPTIONS>;
  readonly inputs: readonly InputLocation[];
  readonly statements: readonly string[];
  readonly task: SparkTask;
  readonly model?: Model;
}

const sqlOf = ({ statements }: Application): string => statements.map((statement) => `${statement};\n`).join('');

/** The last value that the user gave to a Spark setting. */
function settingOf({ conf = [] }: Application['cluster'], key: string): string | undefined {
  return conf.findLast((setting) => setting.startsWith(`${key}=`))?.slice(key.length + 1);
}

function masterOf(cluster: Application['cluster']): string {
  const set = settingOf(cluster, 'spark.master');
  if (set === undefined || (cluster.master ?? set) === set) return cluster.master ?? set ?? 'local[*]';
  throw new BagwiseError('bad-option', '--master and --conf spark.master name different clusters. Give one of them.');
}

/** Writes the application's files into a new folder, and gives the arguments of spark-sql that run it. */
function stage(application: Application): { folder: string; args: string[] } {
  const { cluster, task, model } = application;
  const master = masterOf(cluster);
  const folder = mkdtempSync(join(tmpdir(), 'bagwise-spark-'));
  const require = createRequire(import.meta.url);
  copyFileSync(require.resolve('#spark-executor'), join(folder, FILES.script));
  writeFileSync(join(folder, FILES.task), JSON.stringify(task));
  if (model !== undefined) writeFileSync(join(folder, FILES.model), model.toBytes());
  const encoder = model && encoderOf(model);
  if (encoder !== undefined) writeFileSync(join(folder, FILES.encoder), encoder.prepared.bytes);
  writeFileSync(join(folder, 'job.sql'), sqlOf(application));

  const uriOf = (name: string): string => pathToFileURL(join(folder, name)).href.replaceAll(',', '%2C');
  const shipped = [
    FILES.script,
    FILES.task,
    ...(model === undefined ? [] : [FILES.model]),
    ...(encoder === undefined ? [] : [FILES.encoder]),
  ];
  const settings = [
    // No metastore, which takes seconds to start and leaves files in the working folder.
    'spark.sql.catalogImplementation=in-memory',
    `spark.sql.warehouse.dir=${join(folder, 'warehouse')}`,
    // A job on this machine alone opens no port to others.
    ...(/^local(\[|$)/.test(master) ? ['spark.driver.host=127.0.0.1', 'spark.ui.enabled=false'] : []),
    ...(cluster.conf ?? []),
  ];
  // These flags win over the settings that mean the same, so they must take those in.
  const files = [...shipped.map(uriOf), settingOf(cluster, 'spark.files') || []].flat().join(',');
  const args = [
    '--master',
    master,
    '--name',
    settingOf(cluster, 'spark.app.name') ?? `bagwise ${task.kind}`,
    '--files',
    files,
  ];
  return {
    folder,
    args: [...args, ...settings.flatMap((setting) => ['--conf', setting]), '-f', join(folder, 'job.sql')],
  };
}

function shellWord(word: string): string {
  return /^[\w./:=,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The SQL, under a comment that says how to run it. The files that it needs stay in a temporary folder. */
export function describeApplication(application: Application, resultPath?: string): string {
  const { folder, args } = stage(application);
  const words = ['spark-sql', ...args].map(shellWord);
  if (application.task.kind !== 'predict') words.push('|', 'node', shellWord(join(folder, FILES.script)), 'finish');
  if (resultPath !== undefined) words.push('>', shellWord(resultPath));
  return `-- ${printable(words.join(' '))}\n${sqlOf(application).trimEnd()}`;
}

/** Runs an application, and gives the lines that its SQL printed. After a failure, its folder stays for the log. */
export async function runApplication(application: Application, controls: Controls): Promise<string[]> {
  const program = needSparkSql();
  for (const { note } of application.inputs.flatMap(({ files }) => files))
    if (note !== undefined) inform(controls, note);
  const { folder, args } = stage(application);
  const printed = await launch(program, args, join(folder, 'spark.log'), controls);
  rmSync(folder, { recursive: true, force: true });
  for (const [at, json] of tagged(printed, TAGS.columns).entries()) {
    const taken: string | null = JSON.parse(json);
    if (taken === null) warn(controls, `${application.inputs[at].name}: Spark found no rows here.`);
    else if (taken !== '') inform(controls, `${application.inputs[at].name}: ${taken}`);
  }
  return printed;
}
