import { CONTROLS, type Controls } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { parseOptions, refuseUnknown } from '../../base/options.js';
import { option } from '../../base/remedies.js';
import type { Source } from '../../base/source.js';
import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import { Files } from './files.js';

/** @internal `read`, for the commands that work on more than examples. */
export function openFiles(paths: string | readonly string[], options: ReadOptions & Controls = {}): Files {
  refuseUnknown(options, READ_OPTIONS, CONTROLS);
  const settings = parseOptions(READ_OPTIONS, options);
  const all = [paths].flat();
  if (all.some((path) => typeof path !== 'string' || path === '')) {
    throw new BagwiseError('bad-option', 'expected a path, or an array of paths.');
  }
  if (all.length === 0 && !settings.as?.length) {
    throw new BagwiseError(
      'bad-option',
      `name the data: a file, a folder, a glob, "-" for standard input, or ${option('as')} LABEL=PATH.`,
    );
  }
  return new Files(all, settings, options);
}

/**
 * The examples in files, folders, globs or standard input (`-`), in any of the formats. Nothing is read until the
 * result is iterated or passed on; `train` and `evaluate` then parse it on several threads.
 *
 * @example
 * const model = await train(read('tickets.csv', { labelColumn: 'queue' }));
 * for await (const { id, text, label } of read('mail/')) console.log(id, label, text.length);
 */
export function read(paths: string | readonly string[], options: ReadOptions & Controls = {}): Source {
  return openFiles(paths, options);
}
