import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { onTestFinished } from 'vitest';
import { CLI } from './command.js';

const WORDS = { billing: 'invoice refund charged', delivery: 'parcel courier late' };
const SYLLABLES = 'ba ko mi ru te lo na si du fe'.split(' ');
const wordOf = (number) => [...String(1000 + number)].map((digit) => SYLLABLES[digit]).join('');

/** Made-up rows, no two of them near copies. */
export const pileRows = (count) =>
  Array.from({ length: count }, (_, at) => {
    const label = at % 2 ? 'billing' : 'delivery';
    return { label, text: `${wordOf(at)} ${WORDS[label].split(' ')[at % 3]} ${wordOf(at + 4000)}` };
  });

export const pileCsv = (count) =>
  Papa.unparse(pileRows(count).map(({ text }, at) => ({ channel: at % 3 ? 'mail' : 'chat', text })));

export const truthOf = (text) => (/invoice|refund|charged/.test(text) ? 'billing' : 'delivery');

export const tableAt = (folder, name) =>
  Papa.parse(readFileSync(join(folder, name), 'utf8'), { header: true, skipEmptyLines: true }).data;

/**
 * `bagwise label` on a free loopback port, for one test. `send` posts an action as the page does, and `answer` answers
 * the next text. `before` is a shell command that runs first, such as a `ulimit`.
 */
export async function startLabelling(folder, args, { port = 0, before = ':' } = {}) {
  const command = [process.execPath, CLI, 'label', ...args, '--port', String(port)];
  const child = spawn('sh', ['-c', `${before}; exec "$@"`, 'sh', ...command], { cwd: folder });
  const exited = once(child, 'exit');
  onTestFinished(async () => child.kill('SIGKILL') && void (await exited));
  let log = '';
  child.stderr.on('data', (chunk) => {
    log += chunk;
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  const url = /http:\S+/.exec(line)?.[0];
  if (url === undefined) throw new Error(`bagwise label did not start: ${log}`);
  const get = async (route) => (await fetch(`${url}/${route}`)).json();
  const { session } = await get('state');
  async function send(action, origin = url) {
    const body = JSON.stringify({ session, ...action });
    return (await fetch(`${url}/act`, { method: 'POST', body, headers: origin ? { Origin: origin } : {} })).json();
  }
  const give = ({ row, origin, entry }, labels) => send({ type: 'answer', row, origin, seen: entry, labels });
  async function answer(labels) {
    const { next } = await get('state');
    return { card: next, ...(await give(next, labels === undefined ? [truthOf(next.text)] : labels)) };
  }
  const stop = async (signal = 'SIGINT') => child.kill(signal) && (await exited)[0];
  return { url, child, get, send, give, answer, stop, log: () => log };
}
