import type { Controls } from '../base/controls.js';
import type { Executor, Job } from '../base/jobs.js';
import { Encoder } from './encoder.js';
import type { PreparedEncoder } from './prepared-file.js';

export const encodeJob: Job<PreparedEncoder, readonly string[], Float32Array[], undefined> = {
  name: 'encode',
  start(prepared) {
    const encoder = new Encoder(prepared);
    return { step: (texts) => encoder.vectorsOf(texts), finish: () => undefined };
  },
};

const STEP_MILLISECONDS = 100;
const CHARACTERS_PER_TOKEN = 4;

/**
 * Each text's `Encoder.vectorOf`, on all threads. Equal texts are encoded once, and an encoder from `remembering()`
 * encodes only those that are new to it. Reports the stage `encoding`.
 */
export async function encodeAll(
  encoder: Encoder,
  texts: readonly string[],
  executor: Executor,
  { onProgress, signal }: Controls,
): Promise<Float32Array[]> {
  const known = encoder.memory ?? new Map<string, Float32Array>();
  const fresh = [...new Set(texts)].filter((text) => !known.has(text));
  const { millisecondsPerMegabyte, bytesPerThread } = encoder.cost;
  const longest = CHARACTERS_PER_TOKEN * encoder.prepared.architecture.maxTokens;
  const batches: string[][] = [];
  let milliseconds = 0;
  for (const text of fresh) {
    if (milliseconds >= STEP_MILLISECONDS * batches.length) batches.push([]);
    batches[batches.length - 1].push(text);
    milliseconds += (Math.min(longest, text.length + 2 * CHARACTERS_PER_TOKEN) * millisecondsPerMegabyte) / 1e6;
  }
  let done = 0;
  // The calling thread has an encoder already.
  const job = {
    ...encodeJob,
    start: () => ({ step: (some: readonly string[]) => encoder.vectorsOf(some), finish() {} }),
  };
  await executor.run(job, encoder.prepared, batches, {
    signal,
    cost: { milliseconds, bytesPerThread },
    onOutput(vectors) {
      for (const vector of vectors) known.set(fresh[done++], vector);
      onProgress?.({ stage: 'encoding', done, total: fresh.length });
    },
  });
  return texts.map((text) => known.get(text) as Float32Array);
}
