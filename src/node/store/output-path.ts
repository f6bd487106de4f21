import { accessSync, constants, fstatSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { BagwiseError } from '../../base/errors.js';
import { systemError } from '../system-error.js';

export function statOrNothing(path: string | number): Stats | undefined {
  try {
    return typeof path === 'number' ? fstatSync(path) : statSync(path);
  } catch {
    return undefined;
  }
}

/** A device, a pipe, or a file that the shell has opened: it is written to, and never replaced. */
export function isStream(path: string): boolean {
  return /^\/dev\/(stdout|stderr|fd\/\d+)$/.test(path) || statOrNothing(path)?.isFile() === false;
}

/** An input may go by another name: a link, or `-` for the file behind standard input. */
export function isAmong(target: Stats, inputs: readonly string[]): boolean {
  return inputs.some((path) => {
    const input = statOrNothing(path === '-' ? 0 : path);
    return input?.dev === target.dev && input.ino === target.ino;
  });
}

/** `convert *.jsonl > all.jsonl`, run a second time, would read what it writes until the disk was full. */
export function checkStandardOutput(inputs: readonly string[]): void {
  const target = statOrNothing(1);
  if (!target?.isFile() || !isAmong(target, inputs)) return;
  throw new BagwiseError('bad-option', 'standard output goes to one of the inputs. Send it to another file.');
}

/** Refuses, before any work is done, an output that cannot be written or that is one of `inputs`. */
export function checkOutputPath(path: string, inputs: readonly string[]): void {
  const refusal = (problem: string): BagwiseError => new BagwiseError('system', problem, { file: path });
  if (path === '' || path === '-') throw new BagwiseError('bad-option', 'give the output the path of a file.');
  const target = statOrNothing(path);
  if (target?.isDirectory() || /[/\\]$/.test(path)) throw refusal('this is a folder. Give the path of a file.');
  if (target?.isFile() && isAmong(target, inputs)) {
    throw new BagwiseError('bad-option', `${path} is also an input, and would be overwritten. Choose another path.`);
  }
  if (isStream(path)) return;
  const folder = dirname(target === undefined ? path : realpathSync(path));
  if (!statOrNothing(folder)?.isDirectory()) {
    throw refusal(`there is no folder ${folder}. Create it, or choose another path.`);
  }
  try {
    for (const written of target === undefined ? [folder] : [folder, path]) accessSync(written, constants.W_OK);
  } catch (error) {
    throw systemError(error, path);
  }
}
