import { once } from 'node:events';
import type { Controls } from '../base/controls.js';
import { text } from '../base/kinds.js';
import type { Declarations } from '../base/options.js';
import { printable } from '../base/printable.js';
import type { Write } from '../node/store/output-file.js';
import { checkStandardOutput } from '../node/store/output-path.js';
import { clearProgress, terminalControls, writeStdout } from './print/terminal.js';

export const OUTPUT_OPTION = {
  output: { kind: text, short: 'o', argument: 'file', help: 'write to this file, not to standard output' },
} as const satisfies Declarations;

/** Writes lines to standard output, no faster than they are taken. A terminal gets no control characters. */
async function writeOut(lines: string): Promise<void> {
  if (lines === '') return;
  const { stdout } = process;
  if (stdout.isTTY) clearProgress();
  const safe = stdout.isTTY ? lines.replace(/[^\t\n]+/g, printable) : lines;
  if (!writeStdout(safe)) await once(stdout, 'drain');
}

/** Sends what `produce` writes to the file of `-o`, or else to standard output. Neither may be one of `inputs`. */
export async function withOutput(
  path: string | undefined,
  inputs: readonly string[],
  produce: (write: Write) => Promise<void>,
): Promise<void> {
  if (path === undefined || path === '-') {
    checkStandardOutput(inputs);
    return produce(writeOut);
  }
  await (await import('../node/store/output-file.js')).writeOutputFile(path, inputs, produce);
}

/** Rows that stream onto the terminal show their own progress, and a bar would only get between them. */
export function controlsBeside(path: string | undefined): Controls {
  return path === undefined && process.stdout.isTTY ? { onNote: terminalControls.onNote } : terminalControls;
}
