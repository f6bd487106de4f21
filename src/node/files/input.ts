import type { ArchiveMember } from '../../formats/bytes/random-access.js';
import type { PathColumns } from '../../formats/json/path-columns.js';
import type { Format, ReadSettings } from '../../formats/options.js';

export const STANDARD_INPUT = '-';

/** One file or pipe to read. */
export interface Input {
  /** For a file in an archive, the archive's path and then its own. */
  readonly path: string;
  /** Unknown for a pipe. */
  readonly size: number | undefined;
  /** The path or pattern of the user's that led to it. */
  readonly given?: string;
  readonly member?: ArchiveMember;
  /** The path of the archive that holds `member`. */
  readonly archive?: string;
  /** The label of all its rows: from `--as`, or from the sub-folder that a document is under. */
  readonly label: string | undefined;
  /** The sub-folder that a table is under. That labels its rows only if it has nothing but texts. */
  readonly fallbackLabel?: string;
  /** Its format, where the place that it lies in decides that. */
  readonly format?: Format;
  /** It lies in a folder of documents, so it is one text unless its ending says otherwise. */
  readonly isDocument?: boolean;
  /** The folder under which it was found, if it was not named itself. */
  readonly base?: string;
  /** The columns that its folders' names give it. */
  readonly columns?: PathColumns;
  /** `--split` chose this file, and so chooses nothing inside it. */
  readonly isSplit?: boolean;
  /** What to tell the user before it is read. */
  readonly note?: string;
}

/** The options that decide which files are read. */
export type ListSettings = Partial<Pick<ReadSettings, 'as' | 'format' | 'split'>>;

/** How messages name an input. */
export const nameOf = ({ path }: Input): string => (path === STANDARD_INPUT ? 'stdin' : path);

/** Pipes count as empty. */
export const totalSize = (inputs: readonly Input[]): number => inputs.reduce((sum, { size = 0 }) => sum + size, 0);
