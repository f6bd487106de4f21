// What the `english` encoder costs: its speed against ONNX Runtime, memory, a cold start, and a server's health under load.
import { spawn } from 'node:child_process';
import { once as event } from 'node:events';
import { writeFileSync } from 'node:fs';
import { QUICK, scratch } from './support/cache.js';
import { corpus, rowsOf } from './support/inputs.js';
import { bagwise, measure, once } from './support/measure.js';
import { node24, onnxRuntime, peerFile } from './support/peers.js';
import { atLeast, atMost, heading, megabytes, seconds, table, targets, times } from './support/tables.js';

const textsOf = (name, count) =>
  rowsOf(name)
    .slice(0, QUICK ? count / 4 : count)
    .map(({ text }) => text);
const INPUTS = { short: textsOf('few/banking77.test.jsonl', 320), long: textsOf('suite/imdb.test.jsonl', 16) };
const ENGINES = ['bagwise', 'onnxruntime-web', 'onnxruntime-node'];

heading('Encoding on one thread');
once(bagwise('encoder', 'english'));
const onnx = await onnxRuntime();
const speeds = [];
for (const [version, node] of Object.entries({ [process.version]: process.execPath, v24: node24() })) {
  for (const [length, texts] of Object.entries(INPUTS)) {
    const file = scratch('texts.json');
    writeFileSync(file, JSON.stringify(texts));
    const [own, web, native] = ENGINES.map((engine) =>
      Number(once([node, peerFile('encode.js'), engine, file, onnx]).output),
    );
    speeds.push({ version, length, perSecond: texts.length / own, web: web / own, native: native / own });
  }
}
table(
  ['Node', 'Texts', 'Texts a second', 'Speed against onnxruntime-web', 'Against onnxruntime-node'],
  speeds.map(({ version, length, perSecond, web, native }) => [
    version,
    length,
    perSecond.toFixed(0),
    times(web),
    times(native),
  ]),
);

/** The slowest answer of /health while the server encodes a batch. */
async function slowestHealth(model) {
  const [program, ...args] = bagwise('serve', model, '--port', '0');
  const server = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [url] = /http:\S+/.exec(await event(server.stdout, 'data'));
    await fetch(`${url}/health`);
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ texts: INPUTS.short }),
    };
    let status;
    fetch(`${url}/predict`, request).then((response) => (status = response.status));
    let slowest = 0;
    while (status === undefined) {
      const start = performance.now();
      await (await fetch(`${url}/health`)).text();
      slowest = Math.max(slowest, (performance.now() - start) / 1000);
    }
    if (status !== 200) throw new Error(`/predict answered with status ${status}.`);
    return slowest;
  } finally {
    server.kill();
  }
}

heading('A model with an encoder');
const model = scratch('encoder.bagwise');
const training = once(bagwise('train', corpus('few/banking77.train.jsonl'), '--encoder', 'english', '-o', model));
const bare = measure([process.execPath, '-e', '0'], 11);
const cold = measure(bagwise('predict', model, '--text', 'My card has not arrived'), 11);
console.log(
  `\nTraining on few/banking77 took ${seconds(training.seconds)}, and \`predict --text\` ${seconds(cold.seconds)}.`,
);
targets(
  ...speeds
    .slice(0, 2)
    .map(({ length, web }) => atLeast(`Speed against onnxruntime-web, ${length} texts`, web, 1.3, times)),
  atMost('Training: peak memory', training.peak, 600e6, megabytes),
  atMost('`predict --text`: time against `node -e 0`', cold.seconds / bare.seconds, 20, times),
  atMost('The slowest `/health` during a batch', await slowestHealth(model), 0.1, seconds),
);
