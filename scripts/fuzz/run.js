// Fuzzes whatever parses a file: npm run fuzz -- readers|fast-path|models|encoders [--minutes 10] [--from CASE]
// A case's number decides its input, so `--from CASE --minutes 0` replays it.
import { mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';

const HANG_MS = 20_000;
const HEAP_MB = 512;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { minutes: { type: 'string', default: '10' }, from: { type: 'string', default: '0' } },
});
const [target] = positionals;
if (!['readers', 'fast-path', 'models', 'encoders'].includes(target))
  throw new Error('Name what to fuzz: readers, fast-path, models or encoders.');

// Under dist/, the bundle finds the packages that it imports, and the script of the PDF reader's process.
const folder = mkdtempSync(resolve('dist/.fuzz-'));
const bundle = join(folder, 'worker.mjs');
await build({
  entryPoints: ['scripts/fuzz/worker.js'],
  outfile: bundle,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});

const current = new Int32Array(new SharedArrayBuffer(4)).fill(Number(values.from));
const until = Date.now() + 60_000 * Number(values.minutes);
const outcomes = { accepted: 0, refused: 0, faults: 0 };
const kinds = new Set();

function report({ outcome, fault, kept = '' }) {
  outcomes[outcome]++;
  const kind = fault?.split('\n', 1)[0].replace(/\d+|".*"/g, '');
  if (kind === undefined || kinds.has(kind)) return;
  kinds.add(kind);
  console.log(`case ${current[0]} ${kept}\n${fault}\n`);
}

/** Runs cases until the time is up, or one hangs or fills the heap. */
function runWorker() {
  const workerData = { target, folder, current, until };
  const worker = new Worker(bundle, { workerData, resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
  const watchdog = setTimeout(() => {
    report({ outcome: 'faults', fault: `no answer in ${HANG_MS} ms` });
    worker.terminate();
  }, HANG_MS);
  worker.on('message', (message) => {
    watchdog.refresh();
    report(message);
    worker.postMessage('next');
  });
  worker.on('error', (error) => report({ outcome: 'faults', fault: error.stack }));
  return new Promise((done) => worker.on('exit', done)).finally(() => clearTimeout(watchdog));
}

do {
  await runWorker();
  current[0]++;
} while (Date.now() < until);

console.log(`${target}: ${outcomes.accepted} accepted, ${outcomes.refused} refused, ${outcomes.faults} faults`);
if (outcomes.faults === 0) rmSync(folder, { recursive: true });
else process.exitCode = 1;
