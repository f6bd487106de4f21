import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BagwiseError } from '../base/errors.js';
import { formatByEnding } from '../formats/detect/endings.js';
import { type Input, STANDARD_INPUT } from '../node/files/input.js';
import { listInputs } from '../node/files/inputs.js';
import type { SparkFormat } from './options.js';

export interface Location {
  /** As the user typed it. */
  readonly name: string;
  /** As Hadoop takes it: with a scheme, and without percent-encoding. */
  readonly uri: string;
  readonly format: SparkFormat;
  /** It has sub-folders that are no `column=value` partitions, which Spark passes over unless it is told to look. */
  readonly isNested?: boolean;
  /** It is a folder, in which the local commands would pass over an editor's backups, such as `a.jsonl~`. */
  readonly skipsBackups?: boolean;
}

/** The path of a location on this machine. As in the other commands, that is any location without a scheme. */
export function localPath(name: string): string | undefined {
  if (name.startsWith('file:/')) return fileURLToPath(name.replace(/[?#]/g, encodeURIComponent));
  return /^[a-z][a-z\d+.-]+:\//i.test(name) ? undefined : resolve(name);
}

/** Spark names its JSON Lines `.json`. */
export function sparkFormatOf(name: string): SparkFormat | undefined {
  const format = formatByEnding(name.replace(/\/+$/, '').replace(/\.(bz2|zst|lz4|snappy|deflate)$/, ''));
  if (format === undefined || format === 'jsonl' || format === 'parquet') return format;
  if (format === 'json') return 'jsonl';
  const remedy = '`bagwise convert` makes JSON Lines of other formats.';
  throw new BagwiseError('bad-option', `on Spark, files are JSON Lines or Parquet. ${remedy}`, { file: name });
}

/** Spark would silently leave out, or fail to open, some files that the local commands read. */
function checkFileName({ path, base: within }: Input): void {
  const name = basename(path);
  // In a folder, such names are mostly the bookkeeping of the program that wrote it.
  const isData = within === undefined || formatByEnding(name) === 'parquet' || formatByEnding(name) === 'jsonl';
  if (isData && /^[._]/.test(name)) {
    throw new BagwiseError('bad-input', 'Spark passes over names that start with . or _. Rename it.', { file: path });
  }
  if (name.includes(':')) {
    throw new BagwiseError('bad-input', 'Spark cannot open a file with a colon in its name. Rename it.', {
      file: path,
    });
  }
}

async function localInput(name: string, path: string, given: SparkFormat | undefined): Promise<Location> {
  const files = await listInputs([name.startsWith('file:/') ? path : name], { format: given });
  for (const file of files) checkFileName(file);
  const formats = new Set(files.map((file) => given ?? sparkFormatOf(file.path) ?? 'jsonl'));
  const format = formats.has('parquet') ? 'parquet' : 'jsonl';
  // To Spark every path is a glob, but a name that exists means itself.
  const escaped = (literal: string): string => literal.replace(/[\\*?[\]{}]/g, '\\$&');
  const isPlainFolder = (part: string): boolean => part !== '.' && !part.includes('=');
  const isNested = files.some(
    (file) =>
      file.base !== undefined && existsSync(path) && dirname(relative(path, file.path)).split(sep).some(isPlainFolder),
  );
  return {
    name,
    format,
    isNested,
    skipsBackups: files.every((file) => file.base !== undefined),
    uri: `file:${existsSync(path) ? escaped(path) : resolve(escaped(process.cwd()), name.replace(/^file:/, ''))}`,
  };
}

export async function inputAt(name: string, given: SparkFormat | undefined): Promise<Location> {
  if (name === STANDARD_INPUT) throw new BagwiseError('bad-option', 'Spark cannot read standard input. Name a file.');
  const path = localPath(name);
  if (path !== undefined) return localInput(name, path, given);
  const format = given ?? sparkFormatOf(name);
  if (format !== undefined) return { name, uri: name, format };
  const problem = 'the name does not say what this holds. Pass --format jsonl or --format parquet.';
  throw new BagwiseError('bad-option', problem, { file: name });
}
