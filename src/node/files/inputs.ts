// From the user's paths, globs and `--as` pairs to the files that are read.
import { realpathSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { BagwiseError } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { pathColumnsOf } from '../../formats/json/path-columns.js';
import { splitLabelledPath } from '../../formats/options.js';
import { matchesOf } from './folders/globs.js';
import { filesInArchive, filesUnder, isMailPart, statOf } from './folders/walk.js';
import { type Input, type ListSettings, nameOf, STANDARD_INPUT } from './input.js';
import { randomAccessToFile } from './packed/random-access.js';

async function inputsInZip(
  path: string,
  size: number,
  label: string | undefined,
  settings: ListSettings,
): Promise<Input[]> {
  const { openArchive } = await import('./packed/zip.js');
  const members = await openArchive(randomAccessToFile(path, size), path);
  // A workbook or a Word document is a zip too, and downloads sometimes name one so.
  if (members.some(({ name }) => name === '[Content_Types].xml')) return [{ path, size, label, format: 'xlsx' }];
  const { inputsInArchive } = await import('./folders/layout.js');
  const inputs = await inputsInArchive(filesInArchive(path, members), path, label, settings);
  return inputs.map((input) => ({ ...input, archive: path }));
}

async function inputsAt(path: string, label: string | undefined, settings: ListSettings): Promise<Input[]> {
  const stats = statOf(path);
  if (stats.isDirectory()) {
    const isMail = isMailPart(resolve(path));
    const files = filesUnder(path).map((file) => (isMail ? { ...file, isMail } : file));
    const { inputsAmong } = await import('./folders/layout.js');
    return inputsAmong(files, path, label, settings);
  }
  if (!stats.isFile()) return [{ path, size: undefined, label }];
  if (/\.zip$/i.test(path) && settings.format !== 'xlsx') return inputsInZip(path, stats.size, label, settings);
  return [{ path, size: stats.size, label, format: isMailPart(dirname(resolve(path))) ? 'mail' : undefined }];
}

async function expand(given: string, label: string | undefined, settings: ListSettings): Promise<Input[]> {
  if (given === STANDARD_INPUT) return [{ path: given, size: undefined, label }];
  const { matches, base } = await matchesOf(given);
  const inputs: Input[][] = [];
  for (const path of matches) inputs.push(await inputsAt(path, label, settings));
  return inputs.flat().map((input) => ({ ...input, given, base: base ?? input.base }));
}

/** The same for every name of one file. */
function identityOf({ path, size, member, archive }: Input): string {
  if (size === undefined) return path;
  return archive === undefined ? realpathSync.native(path) : `${realpathSync.native(archive)}/${member?.name}`;
}

/**
 * Each file once. A file under several of the user's paths belongs to the narrowest `--as`, as a junk folder inside an
 * inbox does, and otherwise to the first path that labels it. Within one folder, links may give it several labels.
 */
function withoutRepeats(plain: readonly Input[][], labelled: readonly Input[][]): Input[] {
  const identities = new Map([...plain, ...labelled].flat().map((input) => [input, identityOf(input)]));
  const owners = new Map<string | undefined, readonly Input[]>();
  for (const group of labelled.toSorted((a, b) => a.length - b.length)) {
    for (const input of group) {
      const owner = owners.get(identities.get(input));
      if (owner === undefined) owners.set(identities.get(input), group);
      else if (owner.length === group.length && owner[0].label !== input.label) {
        const labels = [owner[0], input].map(({ label = '' }) => quoted(label)).join(' and ');
        throw new BagwiseError(
          'bad-option',
          `${option('as')} gives ${nameOf(input)} both ${labels}. Give it one label.`,
        );
      }
    }
  }
  for (const needsLabel of [true, false]) {
    for (const group of plain) {
      for (const input of group) {
        const mayOwn = !needsLabel || (input.label ?? input.fallbackLabel) !== undefined;
        if (mayOwn && !owners.has(identities.get(input))) owners.set(identities.get(input), group);
      }
    }
  }
  const seen = new Set<string>();
  const isFirst = (key: string): boolean => seen.size < seen.add(key).size;
  return [...plain, ...labelled].flatMap((group) =>
    group.filter(
      (input) => owners.get(identities.get(input)) === group && isFirst(`${identities.get(input)}\0${input.label}`),
    ),
  );
}

const foldersOf = (folder: string): string[] => resolve(folder).split(sep);

/**
 * Folders named `column=value` count from the folder or pattern that the user gave. When the shell has expanded the
 * pattern, only the files are left, so they also count from the folder that all the files share.
 */
function withPathColumns(inputs: readonly Input[]): Input[] {
  const [first = [], ...others] = [...new Set(inputs.map(({ path }) => dirname(path)))].map(foldersOf);
  const parting = first.findIndex((name, at) => others.some((folders) => folders[at] !== name));
  const shared = parting < 0 ? first.length : parting;
  return inputs.map((input) => {
    if (input.isDocument || !resolve(input.path).includes('=')) return input;
    const start = input.base === undefined ? shared : Math.min(shared, foldersOf(input.base).length);
    const columns = pathColumnsOf(foldersOf(dirname(input.path)).slice(start));
    return columns.length === 0 ? input : { ...input, columns };
  });
}

/** The files under the user's paths, globs and `--as` pairs, in a fixed order. */
export async function listInputs(paths: readonly string[], settings: ListSettings): Promise<Input[]> {
  const pairs = (settings.as ?? []).map(splitLabelledPath);
  const plain = await Promise.all(paths.map((path) => expand(path, undefined, settings)));
  const labelled = await Promise.all(pairs.map(({ path, label }) => expand(path, label, settings)));
  return withPathColumns(withoutRepeats(plain, labelled));
}
