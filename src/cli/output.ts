import { once } from 'node:events';
import { resolve } from 'node:path';
import type { Controls } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { text, toggle } from '../base/kinds.js';
import type { Declarations } from '../base/options.js';
import { printable } from '../base/printable.js';
import { OutputFile, type Write } from '../node/store/output-file.js';
import type { OutputKind } from '../node/store/output-kinds.js';
import { checkStandardOutput } from '../node/store/output-path.js';
import type { Flags } from './command.js';
import { clearProgress, terminalControls, writeStdout } from './print/terminal.js';

export const FORCE_OPTION = {
  force: { kind: toggle, help: 'replace a file that is not an earlier output of the same kind' },
} as const satisfies Declarations;

export const OUTPUT_OPTION = {
  output: { kind: text, short: 'o', argument: 'file', help: 'write to this file, not to standard output' },
  ...FORCE_OPTION,
} as const satisfies Declarations;

/** The paths that each run writes to. */
const claimed = new WeakMap<Flags, string[]>();

/** How a command gets each file that it writes. Call it before the work, so that a refusal costs no time. */
export function outputFile(path: string, kind: OutputKind, inputs: readonly string[], flags: Flags): OutputFile {
  const earlier = claimed.get(flags) ?? [];
  if (earlier.includes(resolve(path))) {
    throw new BagwiseError('bad-option', `two outputs both name ${path}. Give each a path of its own.`);
  }
  claimed.set(flags, [...earlier, resolve(path)]);
  return new OutputFile(path, kind, { inputs, force: flags.force === true });
}

/** Writes lines to standard output, no faster than they are taken. A terminal gets no control characters. */
export async function writeOut(lines: string | Uint8Array): Promise<void> {
  if (lines.length === 0) return;
  const { stdout } = process;
  if (stdout.isTTY) clearProgress();
  const safe = stdout.isTTY
    ? Buffer.from(lines)
        .toString()
        .replace(/[^\t\n]+/g, printable)
    : lines;
  if (!writeStdout(safe)) await once(stdout, 'drain');
}

/** Sends what `produce` writes to the file of `-o`, or else to standard output. Neither may be one of `inputs`. */
export async function withOutput(
  kind: OutputKind,
  inputs: readonly string[],
  flags: Flags,
  produce: (write: Write) => Promise<void>,
): Promise<void> {
  const path = flags.output as string | undefined;
  if (path === undefined || path === '-') {
    checkStandardOutput(inputs);
    return produce(writeOut);
  }
  await outputFile(path, kind, inputs, flags).writeRows(produce);
}

/** Rows that stream onto the terminal show their own progress, and a bar would only get between them. */
export function controlsBeside(path: string | undefined): Controls {
  return path === undefined && process.stdout.isTTY ? { onNote: terminalControls.onNote } : terminalControls;
}
