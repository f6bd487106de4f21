import { existsSync } from 'node:fs';
import { BagwiseError } from '../../../base/errors.js';
import { byCodePoint } from '../../../base/labels.js';

/** What a path or a pattern names. `base` is the folder before a pattern's first wildcard. */
export async function matchesOf(path: string): Promise<{ matches: string[]; base?: string }> {
  if (existsSync(path) || !/[*?[{]/.test(path)) return { matches: [path] };
  const parts = (process.platform === 'win32' ? path.replaceAll('\\', '/') : path).split('/');
  // A folder that exists means itself, whatever brackets its name has.
  let length = 0;
  while (length < parts.length - 1 && existsSync(`${parts.slice(0, length + 1).join('/')}/`)) length++;
  const base = parts
    .slice(0, length)
    .map((part) => `${part}/`)
    .join('');
  // As in a shell, parentheses are part of a name. To the library they would be a group.
  const pattern = parts
    .slice(length)
    .join('/')
    .replace(/\\.|[()|+@]|^!/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`));
  const { glob } = await import('tinyglobby');
  const found = await glob(pattern, { cwd: base || '.', expandDirectories: false, onlyFiles: pattern.includes('**') });
  if (found.length === 0)
    throw new BagwiseError('system', 'no file matches this pattern. Check the path.', { file: path });
  return { matches: found.map((match) => base.replace(/^(\.\/)+/, '') + match).sort(byCodePoint), base: base || '.' };
}
