// What the files of a folder or an archive are: tables, or documents that their sub-folders label.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BagwiseError } from '../../../base/errors.js';
import { cleanLabel } from '../../../base/labels.js';
import { listed, quoted } from '../../../base/phrases.js';
import { option } from '../../../base/remedies.js';
import { endingOf, formatByEnding, isTableFormat } from '../../../formats/detect/endings.js';
import type { Format } from '../../../formats/options.js';
import type { Input, ListSettings } from '../input.js';
import { randomAccessToFile } from '../packed/random-access.js';
import { filesOfSplit, refuseSeveralSplits } from './splits.js';
import type { FoundFile } from './walk.js';

/** Files that describe a data set. */
const ABOUT = /^(readme|licen[cs]e|copying|citation|changelog|dataset[-_](infos?|dict|metadata)|datapackage)(\.|$)/i;

/** What Spark, Hadoop and Delta Lake write beside a table's parts. */
const BOOKKEEPING = /^_(temporary|delta_log|spark_metadata|(common_)?metadata|manifest|(started|committed)_.*)$/i;

const isTable = ({ name, isMail }: FoundFile): boolean => !isMail && isTableFormat(formatByEnding(name));
const isAtTop = ({ folders }: FoundFile): boolean => folders.length === 0;
const namesOn = ({ folders, name }: FoundFile): string[] => [...folders, name];
const subFoldersOf = (files: readonly FoundFile[]): Set<string> =>
  new Set(files.flatMap(({ folders }) => folders[0] ?? []));

/** Hive and Athena give their Parquet files no ending. */
async function startsLikeParquet(file: FoundFile | undefined): Promise<boolean> {
  if (file === undefined || file.member !== undefined || file.size < 8) return false;
  return Buffer.from(await randomAccessToFile(file.path, file.size).slice(0, 5)).toString('latin1') === 'PAR1\x15';
}

/** Delta Lake keeps the files of a table's earlier versions, and only its log says which rows are gone. */
function refuseStaleDelta(files: readonly FoundFile[], folder: string): void {
  const names = new Set(files.map(({ name }) => name));
  for (const { folders, name, path, member } of files) {
    if (folders.at(-1) !== '_delta_log' || !/^\d+\.json$/.test(name) || member !== undefined) continue;
    const log = readFileSync(path, 'utf8');
    const removed = Array.from(
      log.matchAll(/"remove"\s*:\s*\{[^\n]*?"path"\s*:\s*"(?:[^"]*\/)?([^"]*)"/g),
      ([, part]) => part,
    );
    if (!removed.some((part) => names.has(part)) && !/"deletionVector"\s*:\s*\{/.test(log)) continue;
    const problem = 'this Delta table still holds rows that were deleted or replaced.';
    throw new BagwiseError('bad-input', `${problem} Write its current version to a new folder.`, { file: folder });
  }
}

/** Tables or documents. Where there are both, the ones at the top may only describe the ones in the sub-folders. */
function oneKindOf(files: readonly FoundFile[], folder: string): { areTables: boolean; data: readonly FoundFile[] } {
  const tables = files.filter((file) => isTable(file) && !ABOUT.test(file.name));
  if (tables.length === 0) return { areTables: false, data: files.filter((file) => !isTable(file)) };
  const documents = files.filter((file) => !isTable(file) && !ABOUT.test(file.name));
  if (tables.every(isAtTop) && subFoldersOf(documents).size > 1) {
    return { areTables: false, data: files.filter((file) => !isTable(file)) };
  }
  const areNotes = documents.every(isAtTop) && (documents.length <= tables.length || !tables.some(isAtTop));
  if (areNotes) return { areTables: true, data: tables };
  const [table, document] = [tables[0], documents[0]];
  const glob = `name them, as in '${join(folder, '**', `*${/\.[^.]*(\.gz|\.zstd?)?$/i.exec(table.name)?.[0]}`)}'`;
  const problem = `this holds both tables, such as ${quoted(table.name)}, and other files, such as ${quoted(document.name)}.`;
  const remedy = `To read the tables, ${table.member ? 'unpack it and name them' : glob}. To read each file as one text, pass ${option('format', 'text')}.`;
  throw new BagwiseError('bad-input', `${problem} ${remedy}`, { file: folder });
}

interface Selection {
  readonly data: readonly FoundFile[];
  readonly areTables: boolean;
  /** The format of them all, where their endings do not tell. */
  readonly format?: Format;
}

async function select(files: readonly FoundFile[], folder: string, format: Format | undefined): Promise<Selection> {
  if (format !== undefined && !isTableFormat(format)) return { data: files, areTables: false };
  // The Reuters-21578 distribution keeps its stories among notes and lists.
  const stories = files.filter(({ name }) => formatByEnding(name) === 'reuters');
  if (stories.length > 0) return { data: stories, areTables: true };
  // A Rasa project keeps its examples beside stories, rules and settings.
  const examples = files.filter((file) => /(^|\/)nlu([-_][^/]*|\/.*)?\.ya?ml$/i.test(namesOn(file).join('/')));
  if (examples.length > 0 && (format ?? 'intents') === 'intents' && !files.some(isTable))
    return { data: examples, areTables: true, format: 'intents' };
  // Parquet's readers agree to pass over names that start with _, unless they are partitions.
  const plain = files.filter((file) => !namesOn(file).some((name) => /^_[^=]*$/.test(name)));
  const parts = plain.filter(({ name }) => !ABOUT.test(name));
  const isNameless = format === undefined && !parts.some(isTable) && (await startsLikeParquet(parts[0]));
  if (format === 'parquet' || isNameless) return { data: parts, areTables: true, format: 'parquet' };
  const holdsParquet = format === undefined && parts.some(({ name }) => formatByEnding(name) === 'parquet');
  const candidates = holdsParquet
    ? plain
    : files.filter((file) => !namesOn(file).some((name) => BOOKKEEPING.test(name)));
  if (format === undefined) return oneKindOf(candidates, folder);
  return { data: candidates.filter(({ name }) => !ABOUT.test(name)), areTables: true };
}

function noteOfLeftOut(files: readonly FoundFile[], data: readonly FoundFile[], folder: string): string | undefined {
  const kept = new Set(data);
  const isWorthSaying = (file: FoundFile): boolean =>
    !kept.has(file) && !ABOUT.test(file.name) && !namesOn(file).some((name) => BOOKKEEPING.test(name));
  const paths = files.filter(isWorthSaying).map((file) => namesOn(file).join('/'));
  return paths.length === 0 ? undefined : `${folder}: left out ${listed(paths, 3)}. To read such a file, name it.`;
}

/** The inputs among the files of a folder or an archive. `label` is the one that the user gave them all, if any. */
export async function inputsAmong(
  files: readonly FoundFile[],
  folder: string,
  label: string | undefined,
  { format: named, split }: ListSettings,
): Promise<Input[]> {
  const { data, areTables, format } = await select(files, folder, named);
  if (areTables) refuseStaleDelta(files, folder);
  // Stories say themselves which split they are in.
  const areStories = data.some(({ name }) => formatByEnding(name) === 'reuters');
  const isSplit = split !== undefined && !areStories;
  if (!isSplit) refuseSeveralSplits(data, areTables, folder);
  const chosen = isSplit ? filesOfSplit(data, areTables, split, folder) : data;
  const hasSubFolders = subFoldersOf(chosen).size > 1;
  const note = noteOfLeftOut(files, data, folder);

  return chosen.map(({ path, size, name, folders, isMail, member }, at): Input => {
    if (endingOf(name) === 'zip') {
      throw new BagwiseError(
        'bad-input',
        'an archive is read only when it is named by itself. Unpack it, or move it.',
        { file: path },
      );
    }
    const input = { path, size, member, label, isSplit, note: at === 0 ? note : undefined };
    const folderLabel = folders.length > 0 ? cleanLabel(folders[0]) : undefined;
    if (areTables) {
      const mayLabel = hasSubFolders && named === undefined && label === undefined && !folders[0]?.includes('=');
      return { ...input, format, base: folder, fallbackLabel: mayLabel ? folderLabel : undefined };
    }
    // A split that is one file, such as "train.txt", is read as if it had been named.
    if (isSplit && chosen.length === 1 && folders.length === 0) return input;
    return { ...input, label: label ?? folderLabel, format: isMail ? 'mail' : undefined, isDocument: true };
  });
}

/** An archive is read as the folder that it unpacks to, or as the one data file that it holds. */
export async function inputsInArchive(
  found: readonly FoundFile[],
  archive: string,
  label: string | undefined,
  settings: ListSettings,
): Promise<Input[]> {
  const data = found.filter(({ name }) => !ABOUT.test(name));
  if (data.length === 0) throw new BagwiseError('bad-input', 'this archive holds no data.', { file: archive });
  if (data.length === 1 && endingOf(data[0].name) !== 'zip') {
    const [{ path, size, member }] = data;
    return [{ path, size, member, label }];
  }
  // Zipping a folder puts that folder around everything, and it is no label.
  let files = data;
  while (!files.some(isAtTop) && subFoldersOf(files).size === 1 && files[0].folders[0] !== settings.split) {
    files = files.map((file) => ({ ...file, folders: file.folders.slice(1) }));
  }
  return inputsAmong(files, archive, label, settings);
}
