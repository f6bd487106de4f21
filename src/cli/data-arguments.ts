// Slips that put something else where a command expects its data.

import { existsSync } from 'node:fs';
import { BagwiseError } from '../base/errors.js';
import { quoted } from '../base/phrases.js';

/** Words with no folder, pattern or ending. */
const isSentence = (path: string): boolean => path.includes(' ') && !/[/\\*]|\.\w+$/.test(path);

/** Catches a text that was typed where files go. */
export function checkTextOrData(text: string | undefined, paths: readonly string[]): void {
  if (text !== undefined && paths.length > 0) {
    throw new BagwiseError('bad-option', 'give either --text or files. Put quotes around a text that has spaces.');
  }
  const sentence = paths.find((path) => isSentence(path) && !existsSync(path));
  if (sentence !== undefined) {
    throw new BagwiseError('system', `there is no file ${quoted(sentence)}. If it is a text, pass it as --text.`);
  }
}

/**
 * For a flag that names further data. The shell gives it only the first match of a bare glob, and the other matches
 * would pass for the command's own data. So several `paths` are refused if one comes right after the flag's value.
 */
export function checkNotSpread(flag: string, paths: readonly string[]): void {
  const words = process.argv;
  const stray = words.find((word, at) => words[at - 2] === flag && paths.includes(word));
  if (stray === undefined || paths.length < 2) return;
  const remedy = `For several files, repeat ${flag} or put quotes around a glob. Name any other data before the flag.`;
  throw new BagwiseError('bad-option', `${flag} takes one path, and ${quoted(stray)} comes right after it. ${remedy}`);
}
