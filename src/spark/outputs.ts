import { chmodSync, existsSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { BagwiseError } from '../base/errors.js';
import { randomAccessToFile } from '../node/files/packed/random-access.js';
import { ANSWERS_FILE, isReplaceable } from '../node/store/output-kinds.js';
import { modeWithin } from '../node/store/output-mode.js';
import { systemError } from '../node/system-error.js';
import { localPath } from './locations.js';

export interface Replacing {
  readonly overwrite: boolean;
  readonly force: boolean;
}

export const OUTPUT_PROBLEMS = {
  holdsInput: 'The output holds an input, which would be lost. Give -o another path.',
  otherKind:
    'The output already exists, and is not an earlier output of predict. Give -o another path, or pass --force.',
  exists: 'The output already exists. Pass --overwrite, or give -o another path.',
} as const;

function refuse(output: string, problem: string): never {
  throw new BagwiseError('bad-option', `${output} ${problem}`);
}

function canonical(name: string): string {
  const path = localPath(name);
  return `${(path !== undefined && existsSync(path) ? realpathSync(path) : (path ?? name)).replace(/\/+$/, '')}/`;
}

export function checkModelPath(output: string): void {
  if (localPath(output) === resolve(output)) return;
  refuse(output, 'is a URI, but the model is saved on this machine. Give -o a path.');
}

/** Whether a file is a part of what `spark predict` wrote. */
async function isPartOfAnswers(folder: string, name: string): Promise<boolean> {
  const path = join(folder, name);
  const stats = statSync(path);
  if (!stats.isFile()) return false;
  if (!name.startsWith('part-')) return /^(_SUCCESS|\..*\.crc|\.DS_Store)$/.test(name);
  if (!name.endsWith('.parquet')) return isReplaceable(path, ANSWERS_FILE);
  const { ParquetFile } = await import('../formats/parquet/parquet.js');
  const parquet = await ParquetFile.open(randomAccessToFile(path, stats.size), path).catch(() => undefined);
  const header = Object.fromEntries(parquet?.names.map((column) => [column, null]) ?? []);
  return ANSWERS_FILE.recognises(Buffer.from(`${JSON.stringify(header)}\n`));
}

/**
 * Spark empties its output folder. So that must hold none of `inputs`, and nothing but an earlier output unless it is
 * forced. What lies at a URI is checked by the job itself.
 */
export async function checkOutput(
  output: string,
  inputs: readonly string[],
  { overwrite, force }: Replacing,
): Promise<void> {
  const refusal = (problem: string): BagwiseError =>
    new BagwiseError(
      'bad-option',
      problem.replace('The output', () => output),
    );
  if (inputs.some((name) => canonical(name).startsWith(canonical(output)))) throw refusal(OUTPUT_PROBLEMS.holdsInput);
  const path = localPath(output);
  if (force || path === undefined || !existsSync(path)) return;
  if (!statSync(path).isDirectory()) throw refusal(OUTPUT_PROBLEMS.otherKind);
  const names = readdirSync(path);
  for (const name of names) if (!(await isPartOfAnswers(path, name))) throw refusal(OUTPUT_PROBLEMS.otherKind);
  if (names.length > 0 && !overwrite) throw refusal(OUTPUT_PROBLEMS.exists);
}

/** Hadoop would expand a variable in the path that it writes to, and has no escape for one. */
export function checkUnexpanded(output: string, uri: string): void {
  const variable = /\$\{[^}$ ]+\}/.exec(uri)?.[0];
  if (variable === undefined) return;
  refuse(output, `has ${variable} in its path, which Spark would take for a variable. Give -o another path.`);
}

/**
 * Lets `produce` fill a folder beside `path`, which takes the place of any old one only when it is whole. It keeps
 * the old one's mode, or else is closed to those who cannot read `inputs`.
 */
export async function writeFolder(
  path: string,
  inputs: readonly string[],
  produce: (folder: string) => Promise<unknown>,
): Promise<void> {
  let staging: string | undefined;
  try {
    const target = existsSync(path) ? realpathSync(path) : path;
    staging = mkdtempSync(join(dirname(target), '.bagwise-'));
    // Executors may run as another user, who can write wherever this folder's parent lets them.
    const readers = modeWithin(target, inputs);
    const allowed = 0o7000 | readers | ((readers & 0o444) >> 2);
    chmodSync(staging, statSync(dirname(target)).mode & allowed);
    const fresh = join(staging, 'new');
    await produce(fresh);
    const old = existsSync(target) ? statSync(target) : undefined;
    // Only its owner may change a folder's mode.
    if (statSync(fresh).uid === process.getuid?.())
      chmodSync(fresh, old?.isDirectory() ? old.mode : statSync(fresh).mode & allowed);
    if (old !== undefined) renameSync(target, join(staging, 'old'));
    renameSync(fresh, target);
  } catch (error) {
    throw systemError(error, path);
  } finally {
    if (staging !== undefined) rmSync(staging, { recursive: true, force: true });
  }
}
