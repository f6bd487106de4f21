// Lists the files under a folder or in a zip archive, without what systems and programs leave there.
import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { byCodePoint } from '../../../base/labels.js';
import type { ArchiveMember } from '../../../formats/bytes/random-access.js';
import { systemError } from '../../system-error.js';

export interface FoundFile {
  readonly path: string;
  readonly size: number;
  readonly name: string;
  /** The sub-folders that lead to it, by the names that a person sees. */
  readonly folders: readonly string[];
  /** It lies in a Maildir. */
  readonly isMail?: boolean;
  readonly member?: ArchiveMember;
}

/** A folder on the disk or in an archive. */
interface Folder {
  readonly names: readonly string[];
  open(name: string): Folder | Pick<FoundFile, 'path' | 'size' | 'member'> | undefined;
}

/** Models count too, since `train .` saves one among its own data. */
const LITTER = /^(\.|~\$)|(~|\.bagwise)$|^(thumbs\.db|desktop\.ini|__macosx|_success|icon\r)$/i;
const MAIL_PARTS = ['cur', 'new'];

export function statOf(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw systemError(error, path);
  }
}

/** `above` holds the real paths of the folders on the way here, so that a link back to one is not followed. */
function diskFolder(folder: string, above: readonly string[] = []): Folder | undefined {
  try {
    const real = realpathSync.native(folder);
    if (above.includes(real)) return undefined;
    return {
      names: readdirSync(folder).sort(byCodePoint),
      open(name) {
        const path = join(folder, name);
        const stats = statOf(path);
        if (stats.isDirectory()) return diskFolder(path, [...above, real]);
        return stats.isFile() ? { path, size: stats.size } : undefined;
      },
    };
  } catch (error) {
    throw systemError(error, folder);
  }
}

function archiveFolder(archive: string, members: readonly ArchiveMember[], start: number): Folder {
  const byName = new Map<string, ArchiveMember[]>();
  for (const member of members) {
    const [name] = member.name.slice(start).split('/', 1);
    if (name === '') continue;
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)?.push(member);
  }
  return {
    names: [...byName.keys()].sort(byCodePoint),
    open(name) {
      const under = byName.get(name) ?? [];
      const member = under.findLast((one) => one.name.length === start + name.length);
      if (member === undefined) return archiveFolder(archive, under, start + name.length + 1);
      return { path: `${archive}/${member.name}`, size: member.size, member };
    },
  };
}

/** Git and some archivers drop empty folders, so `cur` alone will do if its files have a Maildir's flags. */
function isMaildir(folder: Folder | undefined): boolean {
  if (!folder?.names.includes('cur')) return false;
  if (folder.names.includes('new')) return true;
  const mail = folder.open('cur');
  return mail !== undefined && 'names' in mail && mail.names.some((name) => /[:;!]2,[A-Za-z]*$/.test(name));
}

/** Whether a path is the `cur` or `new` of a Maildir. */
export const isMailPart = (path: string): boolean =>
  MAIL_PARTS.includes(basename(path)) && isMaildir(diskFolder(dirname(path)));

/** Mail servers hide a folder behind a dot, and spell its name in modified UTF-7 (RFC 3501, 5.1.3). */
function mailFolderName(name: string): string {
  return name.replace(/^\./, '').replace(/&([A-Za-z\d+,]*)-/g, (whole, base64: string) => {
    const bytes = Buffer.from(base64.replaceAll(',', '/'), 'base64');
    if (base64 === '') return '&';
    return bytes.length === 0 || bytes.length % 2 === 1 ? whole : bytes.swap16().toString('utf16le');
  });
}

/** Beside its mail, a Maildir holds indexes, deliveries in progress, and further mail folders at any depth. */
function* walk(folder: Folder, folders: readonly string[], isUnderMaildir: boolean): Iterable<FoundFile> {
  const holdsMail = isMaildir(folder);
  const isMailOnly = holdsMail || isUnderMaildir;
  for (const name of folder.names) {
    if (isMailOnly ? name === 'tmp' : LITTER.test(name)) continue;
    const entry = folder.open(name);
    if (entry === undefined) continue;
    if (!('names' in entry)) {
      if (!isMailOnly) yield { ...entry, name, folders };
    } else if (holdsMail && MAIL_PARTS.includes(name)) {
      for (const mail of walk(entry, [], false)) yield { ...mail, folders, isMail: true };
    } else {
      const shown = isMailOnly || isMaildir(entry) ? mailFolderName(name) : name;
      yield* walk(entry, [...folders, shown], isMailOnly);
    }
  }
}

export function filesUnder(path: string): FoundFile[] {
  return [...walk(diskFolder(path) as Folder, [], false)];
}

export function filesInArchive(path: string, members: readonly ArchiveMember[]): FoundFile[] {
  return [...walk(archiveFolder(path, members, 0), [], false)];
}
