// How long the library's `train` holds up a program's event loop, and how soon it stops at its signal.
import { train } from '../dist/index-node.js';
import { rowsOf } from './support/inputs.js';
import { atMost, heading, seconds, targets } from './support/tables.js';

const rows = rowsOf('suite/banking77.train.jsonl');
const PERIOD_MS = 10;

let [last, latest] = [performance.now(), 0];
const timer = setInterval(() => {
  latest = Math.max(latest, performance.now() - last - PERIOD_MS);
  last = performance.now();
}, PERIOD_MS);
await train(rows);
await new Promise((resolve) => setTimeout(resolve, 2 * PERIOD_MS));
clearInterval(timer);

const signal = AbortSignal.timeout(1000);
const start = performance.now();
await train(rows, { signal }).catch(() => {});

heading('Training banking77 inside a service');
targets(
  atMost('The most that a 10 ms timer is late', latest / 1000, 0.1, seconds),
  atMost('From the signal to the end', Math.max(0, performance.now() - start - 1000) / 1000, 0.2, seconds),
);
