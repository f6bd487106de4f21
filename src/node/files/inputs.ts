import { existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { BagwiseError } from '../../base/errors.js';
import { byCodePoint, cleanLabel } from '../../base/labels.js';
import { quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { formatByEnding } from '../../formats/detect/endings.js';
import { type Format, type ReadSettings, splitLabelledPath } from '../../formats/options.js';
import { systemError } from '../system-error.js';

export const STANDARD_INPUT = '-';

/** One file or pipe to read. */
export interface Input {
  readonly path: string;
  /** Unknown for a pipe. */
  readonly size: number | undefined;
  /** From `--as`, or from the sub-folder that it is under. */
  readonly label: string | undefined;
  /** What it lies in, where that decides its format. */
  readonly within?: 'folder' | 'maildir';
}

/** How messages name an input. */
export const nameOf = ({ path }: Input): string => (path === STANDARD_INPUT ? 'stdin' : path);

/** What systems and editors leave in folders. */
const LITTER = /^(\.|~\$)|~$|^(thumbs\.db|desktop\.ini|__macosx|_success|icon\r)$/i;

const MAIL_PARTS = ['cur', 'new'];

const isMaildir = (folder: string): boolean => MAIL_PARTS.every((part) => existsSync(join(folder, part)));
const isMailPart = (path: string): boolean => MAIL_PARTS.includes(basename(path)) && isMaildir(dirname(path));

function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw systemError(error, path);
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort(byCodePoint);
  } catch (error) {
    throw systemError(error, folder);
  }
}

/** `above` holds the real paths of the folders on the way here, so that a link back to one is not followed. */
function* walk(
  folder: string,
  label: string | undefined,
  within: Input['within'],
  above: readonly string[],
): Iterable<Input> {
  const real = realpathSync(folder);
  if (above.includes(real)) return;
  const holdsMail = isMaildir(folder);
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    const isPart = isMailPart(path);
    // Beside its mail, a Maildir holds indexes, deliveries in progress, and further Maildirs such as ".Spam".
    if (holdsMail ? !isPart && !isMaildir(path) : LITTER.test(name)) continue;
    const stats = statOf(path);
    if (stats.isFile()) yield { path, size: stats.size, label, within };
    else if (isPart) yield* walk(path, label, 'maildir', [...above, real]);
    else if (stats.isDirectory())
      yield* walk(path, label ?? cleanLabel(name.replace(/^\./, '')), within, [...above, real]);
  }
}

async function matchesOf(path: string): Promise<string[]> {
  if (existsSync(path) || !/[*?[{]/.test(path)) return [path];
  const { glob } = await import('tinyglobby');
  const pattern = process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  const options = { expandDirectories: false, onlyFiles: path.includes('**'), absolute: isAbsolute(path) };
  const matches = await glob(pattern, options);
  if (matches.length > 0) return matches.sort(byCodePoint);
  throw new BagwiseError('system', 'no file matches this pattern. Check the path.', { file: path });
}

/** Files in these formats hold no labels, so that a sub-folder's name can be theirs. */
const UNLABELLED: readonly (Format | undefined)[] = [undefined, 'text', 'html', 'mail', 'mbox', 'lines'];

type Finding = Partial<Pick<ReadSettings, 'as' | 'format' | 'split'>>;

function inputsIn(folder: string, label: string | undefined, { format, split }: Finding): Input[] {
  const found = [...walk(folder, label, isMailPart(resolve(folder)) ? 'maildir' : 'folder', [])];
  // The Reuters-21578 distribution keeps its stories among notes and lists.
  const wantsStories = format === 'reuters' || split !== undefined;
  const stories = wantsStories ? found.filter(({ path }) => formatByEnding(path) === 'reuters') : [];
  if (stories.length > 0) return stories.map(({ path, size }) => ({ path, size, label }));
  return UNLABELLED.includes(format) ? found : found.map((input) => ({ ...input, label }));
}

async function expand(given: string, label: string | undefined, settings: Finding): Promise<Input[]> {
  if (given === STANDARD_INPUT) return [{ path: given, size: undefined, label }];
  return (await matchesOf(given)).flatMap((path): Input | Input[] => {
    const stats = statOf(path);
    if (stats.isDirectory()) return inputsIn(path, label, settings);
    const within = isMailPart(dirname(resolve(path))) ? 'maildir' : undefined;
    return { path, size: stats.isFile() ? stats.size : undefined, label, within };
  });
}

/** A file under several of the user's paths belongs to the narrowest `--as`, as a junk folder inside an inbox does. */
function withoutOverlaps(plain: readonly Input[][], labelled: readonly Input[][]): Input[] {
  if (labelled.length === 0) return plain.flat();
  const owners = new Map<string, readonly Input[]>();
  for (const group of labelled.toSorted((a, b) => a.length - b.length)) {
    for (const input of group) {
      const path = resolve(input.path);
      const owner = owners.get(path);
      if (owner === undefined) owners.set(path, group);
      else if (owner.length === group.length && owner[0].label !== input.label) {
        const labels = [owner[0], input].map(({ label = '' }) => quoted(label)).join(' and ');
        throw new BagwiseError(
          'bad-option',
          `${option('as')} gives ${nameOf(input)} both ${labels}. Give it one label.`,
        );
      }
    }
  }
  return [...plain, ...labelled].flatMap((group) =>
    group.filter(({ path }) => (owners.get(resolve(path)) ?? group) === group),
  );
}

/** The files under the user's paths, globs and `--as` pairs, in a fixed order. */
export async function listInputs(paths: readonly string[], settings: Finding): Promise<Input[]> {
  const pairs = (settings.as ?? []).map(splitLabelledPath);
  const plain = await Promise.all(paths.map((path) => expand(path, undefined, settings)));
  const labelled = await Promise.all(pairs.map(({ path, label }) => expand(path, label, settings)));
  return withoutOverlaps(plain, labelled);
}
