// Runs cases in turn. The parent watches for what a thread cannot report of itself: a hang, or a full heap.
import { once } from 'node:events';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { encoderCase } from './encoders.js';
import { fastPathCase } from './fast-path.js';
import { modelCases } from './models.js';
import { Dice } from './mutate.js';
import { readerCase } from './readers.js';

const { target, folder, current, until } = workerData;
const CASES = { readers: readerCase, 'fast-path': fastPathCase, encoders: encoderCase };
const caseOf = target === 'models' ? await modelCases() : CASES[target];

for (; ; current[0]++) {
  const { name, bytes, check } = caseOf(new Dice(current[0]));
  const path = join(folder, name);
  writeFileSync(path, bytes);
  try {
    parentPort.postMessage({ outcome: await check(path) });
    rmSync(path);
  } catch (error) {
    const kept = join(folder, `${current[0]}-${name}`);
    renameSync(path, kept);
    parentPort.postMessage({ outcome: 'faults', fault: error.stack, kept });
  }
  await once(parentPort, 'message');
  if (Date.now() >= until) break;
}
