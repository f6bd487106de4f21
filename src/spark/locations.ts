// Which files a job reads. For paths on this machine, they are the very files that a local command would read.
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BagwiseError } from '../base/errors.js';
import { listed } from '../base/phrases.js';
import { formatByEnding } from '../formats/detect/endings.js';
import { pathColumnsOf } from '../formats/json/path-columns.js';
import { type Input, STANDARD_INPUT } from '../node/files/input.js';
import { listInputs } from '../node/files/inputs.js';
import { randomAccessToFile } from '../node/files/packed/random-access.js';
import type { SparkFormat } from './options.js';
import type { RowAdditions } from './protocol.js';

export interface Location {
  /** As the user typed it. */
  readonly name: string;
  /** As Hadoop takes it: with a scheme, and without percent-encoding. */
  readonly uri: string;
  readonly format: SparkFormat;
}

export interface InputLocation extends Location {
  readonly additions: RowAdditions;
  /** Its files, if they are on this machine. */
  readonly files: readonly Input[];
}

interface Choices {
  readonly format: SparkFormat | undefined;
  readonly split: string | undefined;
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
function checkFile({ path, archive, isSplit }: Input, { split }: Choices): void {
  const refuse = (problem: string): never => {
    throw new BagwiseError('bad-input', problem, { file: archive ?? path });
  };
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (archive !== undefined) refuse('Spark cannot read a zip archive. Unpack it first.');
  if (/^[._]/.test(name)) refuse('Spark passes over names that start with . or _. Rename it.');
  if (name.includes(':')) refuse('Spark cannot open a file with a colon in its name. Rename it.');
  if (split !== undefined && !isSplit)
    refuse('on Spark, --split chooses among the files of a folder. Name the folder.');
}

/** What all the files of one location must have in common, since Spark finds it from one of them. */
async function shapeOf(
  file: Input,
  named: SparkFormat | undefined,
): Promise<{ format: SparkFormat; names: string[] } & RowAdditions> {
  const format = named ?? (file.format === 'parquet' ? file.format : sparkFormatOf(file.path)) ?? 'jsonl';
  const inPath = file.columns?.map(([name]) => name) ?? [];
  const folders = resolve(dirname(file.path)).split('/');
  const start = folders.findIndex((_, at) => pathColumnsOf(folders.slice(at)).length === inPath.length);
  const partitionsFrom = inPath.length === 0 ? undefined : start;
  if (format === 'jsonl') return { format, names: inPath, partitionsFrom };
  const { ParquetFile } = await import('../formats/parquet/parquet.js');
  const { names, classLabels } = await ParquetFile.open(randomAccessToFile(file.path, file.size ?? 0), file.path);
  return { format, names: [...new Set([...names, ...inPath])].sort(), partitionsFrom, classLabels };
}

/** To Hadoop every path is a pattern, and `{a,b}` lists several. It takes one layer of escapes off inside the braces. */
function patternOf(files: readonly Input[]): string {
  const paths = files.map(({ path }) => resolve(path).replace(/[\\*?[\]{}]/g, '\\$&'));
  if (paths.length === 1) return `file:${paths[0]}`;
  return `file:/{${paths.map((path) => path.slice(1).replace(/[\\{},]/g, '\\$&')).join(',')}}`;
}

async function localInput(name: string, files: readonly Input[], choices: Choices): Promise<InputLocation> {
  for (const file of files) checkFile(file, choices);
  const first = await shapeOf(files[0], choices.format);
  for (const file of files.slice(1)) {
    const shape = await shapeOf(file, choices.format);
    if (JSON.stringify(shape) === JSON.stringify(first)) continue;
    const both = listed([files[0].path, file.path].map((path) => path.slice(-60)));
    const problem = `its files differ in their format, columns or label names: ${both}.`;
    throw new BagwiseError('bad-input', `${problem} Give each kind as an argument of its own.`, { file: name });
  }
  const { format, partitionsFrom, classLabels } = first;
  return { name, format, files, uri: patternOf(files), additions: { partitionsFrom, classLabels } };
}

function remoteInput(name: string, { format: named, split }: Choices): InputLocation {
  const refuse = (problem: string): never => {
    throw new BagwiseError('bad-option', problem, { file: name });
  };
  if (split !== undefined) refuse("--split cannot look into a URI. Name the split's own folder, or a pattern.");
  const format =
    named ??
    sparkFormatOf(name) ??
    refuse('the name does not say what this holds. Pass --format jsonl or --format parquet.');
  const folders = name
    .replace(/^[^:]+:(\/\/[^/]*)?/, '')
    .replace(/\/+$/, '')
    .split('/');
  const wildcard = folders.findIndex((folder) => /[*?[{]/.test(folder));
  return {
    name,
    uri: name,
    format,
    files: [],
    additions: { partitionsFrom: wildcard < 0 ? folders.length : wildcard },
  };
}

/** A location for each of the user's arguments, unless earlier ones have all its files. */
export async function inputsAt(names: readonly string[], choices: Choices): Promise<InputLocation[]> {
  if (names.includes(STANDARD_INPUT))
    throw new BagwiseError('bad-option', 'Spark cannot read standard input. Name a file.');
  const pathOf = (name: string): string | undefined =>
    name.startsWith('file:/') ? localPath(name) : localPath(name) && name;
  const paths = names.flatMap((name) => pathOf(name) ?? []);
  let files = await listInputs(paths, choices);
  // Hadoop's parts have no ending.
  if (files.every(({ isDocument, path }) => isDocument && sparkFormatOf(path) === undefined)) {
    files = await listInputs(paths, { ...choices, format: 'jsonl' });
  }
  const inputs: InputLocation[] = [];
  for (const name of new Set(names)) {
    const own = files.filter(({ given }) => given === pathOf(name));
    if (pathOf(name) === undefined) inputs.push(remoteInput(name, choices));
    else if (own.length > 0 && !inputs.some((input) => input.files[0] === own[0]))
      inputs.push(await localInput(name, own, choices));
  }
  if (inputs.length > 0) return inputs;
  throw new BagwiseError('too-little-data', 'there are no data files here. Check the path.', { file: names[0] });
}
