import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { CLI } from './command.js';

/** `bagwise serve` on a free loopback port, for one test. `log()` is its standard error so far. */
export async function startServer(model, ...flags) {
  const child = spawn(process.execPath, [
    CLI,
    'serve',
    model,
    ...(flags.includes('--port') ? [] : ['--port', '0']),
    ...flags,
  ]);
  const exited = once(child, 'exit');
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /http:\S+/.exec(line)?.[0];
  if (url === undefined) throw new Error(`bagwise serve did not start: ${log}`);
  return { url, child, exited, log: () => log };
}
