import { CommanderError } from 'commander';
import { BagwiseError, type ErrorCode, templateOf } from '../base/errors.js';
import { clearProgress, printError } from './print/terminal.js';
import { run } from './program.js';

const BAD_DATA = 1;
const BAD_USAGE = 2;
const UNMET = 3;
const STATUS_OF: Partial<Record<ErrorCode, number>> = { 'bad-option': BAD_USAGE, unmet: UNMET };

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
    if (error.code === 'EPIPE') return stream === process.stdout ? process.exit(0) : undefined;
    if (stream === process.stdout) printError(`cannot write the output: ${error.message}`);
    process.exit(BAD_DATA);
  });
}

// With a listener, a file past `ulimit -f` is an error that can be explained, and no longer the end of the process.
process.on('SIGXFSZ', () => {});

function fail(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else if (error instanceof BagwiseError) {
    printError(templateOf(error), error.file !== undefined);
    // A pipe that is still open would keep the process waiting for input that it no longer wants.
    process.stdout.write('', () => process.exit(STATUS_OF[error.code] ?? BAD_DATA));
  } else throw error;
}

run(process.argv.slice(2)).catch(fail).finally(clearProgress);
