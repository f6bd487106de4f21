// A report is passed around, so it leaves out what says more about a person or a machine than about the data.
import { basename, dirname, resolve, sep } from 'node:path';
import { mask } from '../text/rewriting/mask.js';
import { normalise } from '../text/tokens/normalise.js';

/** Messages put a user's values in quotes. Their other long numbers are counts. */
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

export function fileName(path: string): string {
  return path === '-' ? 'standard input' : basename(path);
}

export class Privacy {
  /** Whether mail addresses and long numbers become placeholders. */
  readonly masks: boolean;
  /** Those of the run's files, longest first, each with its closing separator. */
  readonly #folders: readonly string[];

  constructor(paths: readonly string[], masks: boolean) {
    this.masks = masks;
    const folders = new Set(paths.map(dirname).flatMap((folder) => [folder, resolve(folder)]));
    this.#folders = Array.from(folders, (folder) => (folder.endsWith(sep) ? folder : folder + sep)).sort(
      (a, b) => b.length - a.length,
    );
  }

  /** A term, or another short value from the data. */
  value(text: string): string {
    if (!this.masks) return text;
    const normalised = normalise(text);
    const masked = mask(normalised);
    return masked === normalised ? text : masked;
  }

  /** A row's id, which may be the path of its file. */
  id(id: string): string {
    const folder = this.#folders.find((start) => id.startsWith(start)) ?? '';
    return this.value(id.slice(folder.length));
  }

  message(text: string): string {
    const withoutFolders = this.#folders.reduce(withoutFolder, text);
    return withoutFolders.replace(QUOTED, (quoted) => this.value(quoted));
  }
}

/** Takes the folder out where a word starts with it. */
function withoutFolder(message: string, folder: string): string {
  return message.replaceAll(folder, (_, at: number) => (at === 0 || /[\s"'`(]/.test(message[at - 1]) ? '' : folder));
}
