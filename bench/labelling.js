// The labelling app on a pile of 100,000 texts: how soon it answers while it retrains, and how much memory it takes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cached, QUICK, scratch } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { bagwise } from './support/measure.js';
import { atMost, heading, megabytes, seconds, targets } from './support/tables.js';

const [TEXTS, ANSWERS] = QUICK ? [2000, 20] : [100_000, 200];
/** Far quicker than a person, so that the app is always retraining or writing the table. */
const PAUSE_MS = 150;

const rows = rowsOf('suite/banking77.train.jsonl');
const labels = [...new Set(rows.map(({ label }) => label))];
// Each text is two questions, and has the label of the first.
const pile = cached('pile.jsonl', (path) => {
  const textAt = (at) =>
    `${rows[at % rows.length].text} ${rows[(at + 1 + Math.floor(at / rows.length)) % rows.length].text}`;
  const lineAt = (_, at) => `${JSON.stringify({ id: at, channel: 'chat', text: textAt(at) })}\n`;
  writeFileSync(path, Array.from({ length: TEXTS }, lineAt).join(''));
});

async function session(...flags) {
  const output = scratch('labelled.csv');
  for (const path of [output, `${output}.journal`]) rmSync(path, { force: true });
  const [program, ...args] = bagwise('label', pile, '-o', output, '--labels', labels.join(), '--port', '0', ...flags);
  const start = performance.now();
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [url] = /http:\S+/.exec(await once(child.stdout, 'data'));
  let state = await (await fetch(`${url}/state`)).json();
  const first = (performance.now() - start) / 1000;
  const waits = [];
  let picked = 0;
  while (waits.length < ANSWERS) {
    const { row, origin, id } = state.next;
    const answer = { session: state.session, type: 'answer', row, origin, labels: [rows[id % rows.length].label] };
    const sent = performance.now();
    const response = await fetch(`${url}/act`, {
      method: 'POST',
      headers: { Origin: url },
      body: JSON.stringify(answer),
    });
    state = await response.json();
    waits.push((performance.now() - sent) / 1000);
    if (origin === 'picked') picked++;
    await sleep(PAUSE_MS);
  }
  const peak = 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))[1]);
  child.kill('SIGINT');
  await once(child, 'exit');
  waits.sort((a, b) => a - b);
  console.log(
    `\nThe model picked ${picked} of ${ANSWERS} rows. The median answer took ${seconds(waits[ANSWERS / 2])}.`,
  );
  targets(
    atMost('From the command to the first text', first, 3, seconds),
    atMost('From an answer to the next text, at worst', waits.at(-1), 0.1, seconds),
    atMost('Peak memory', peak, 1e9, megabytes),
  );
}

heading('The labelling app');
await session();
heading('The labelling app, with the English encoder');
await session('--encoder', 'english');
