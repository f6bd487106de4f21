import { fstatSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { styleText } from 'node:util';
import type { SingleBar } from 'cli-progress';
import type { Controls, Note, Progress } from '../../base/controls.js';
import { printable, printableJson } from '../../base/printable.js';
import { asFlag, worded } from '../../base/remedies.js';
import { systemError } from '../../node/system-error.js';

const QUIET_MS = 300;

let bar: SingleBar | undefined;

/** Takes the progress bar off the terminal. Whatever prints does this first. */
export function clearProgress(): void {
  bar?.stop();
  bar = undefined;
}

function showProgress({ stage, done, total }: Progress): void {
  if (performance.now() < QUIET_MS) return;
  if (bar === undefined) {
    // Loaded on first use, because most runs end before a bar is worth showing.
    const { SingleBar }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
    bar = new SingleBar({
      clearOnComplete: true,
      linewrap: true,
      // Its handler would take the first Ctrl-C for itself, and let the command go on.
      gracefulExit: false,
      format(_, { progress }, payload: { stage: string; isBounded: boolean }) {
        if (!payload.isBounded) return `${payload.stage}… ${Math.round(performance.now() / 1000)} s`;
        return `${payload.stage} ${'█'.repeat(30 * progress).padEnd(30, '░')} ${Math.floor(100 * progress)}%`;
      },
    });
    bar.start(1, 0, { stage, isBounded: total !== undefined });
  }
  bar.update(total ? Math.min(1, done / total) : 0, { stage, isBounded: total !== undefined });
}

function printAside(prefix: string, template: string): void {
  const message = worded(template, asFlag);
  clearProgress();
  process.stderr.write(`${prefix}${message.split('\n').map(printable).join('\n')}\n`);
}

function printNote({ level, template }: Note): void {
  printAside(level === 'warning' ? styleText('yellow', 'warning: ', { stream: process.stderr }) : '', template);
}

/** An error in a file starts with its place, so that editors can jump to it. */
export function printError(template: string, startsWithPlace: boolean = false): void {
  printAside(startsWithPlace ? '' : styleText('red', 'error: ', { stream: process.stderr }), template);
}

/** Notes go to standard error, and so does a progress bar if that is a terminal. */
export const terminalControls: Controls = {
  onNote: printNote,
  onProgress: process.stderr.isTTY ? showProgress : undefined,
};

const goesToFile = fstatSync(1).isFile();

/** Writes to standard output, and says whether that can take more at once. */
export function writeStdout(text: string | Uint8Array): boolean {
  if (!goesToFile) return process.stdout.write(text);
  try {
    // Node's own stream drops, without an error, the part of a write that a full disk has no room for.
    writeFileSync(1, text);
    return true;
  } catch (error) {
    throw systemError(error, 'stdout');
  }
}

/** Prints a result. The caller has made the user's text in it `printable`. */
export function print(text: string): void {
  clearProgress();
  writeStdout(`${text}\n`);
}

export function printJson(result: object): void {
  print(printableJson(result));
}
