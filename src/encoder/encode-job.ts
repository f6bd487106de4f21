import type { Controls } from '../base/controls.js';
import type { Executor, Job } from '../base/jobs.js';
import { Encoder } from './encoder.js';
import type { PreparedEncoder } from './prepared-file.js';

export const encodeJob: Job<PreparedEncoder, readonly string[], Float32Array, undefined> = {
  name: 'encode',
  start(prepared) {
    const encoder = new Encoder(prepared);
    return { step: (texts) => encoder.vectorsOf(texts), finish: () => undefined };
  },
};

const STEP_MILLISECONDS = 100;
const CHARACTERS_PER_TOKEN = 4;

/** The vectors of `Encoder.vectorsOf`, on all threads, in memory that threads can share. Reports the stage `encoding`. */
export async function encodeAll(
  encoder: Encoder,
  texts: readonly string[],
  executor: Executor,
  { onProgress, signal }: Controls,
): Promise<Float32Array> {
  const { millisecondsPerMegabyte, bytesPerThread } = encoder.cost;
  const longest = CHARACTERS_PER_TOKEN * encoder.prepared.architecture.maxTokens;
  const batches: string[][] = [];
  let milliseconds = 0;
  for (const text of texts) {
    if (milliseconds >= STEP_MILLISECONDS * batches.length) batches.push([]);
    batches[batches.length - 1].push(text);
    milliseconds += (Math.min(longest, text.length + 2 * CHARACTERS_PER_TOKEN) * millisecondsPerMegabyte) / 1e6;
  }
  const width = 2 * encoder.dimensions;
  const vectors = new Float32Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(4 * width * texts.length));
  let filled = 0;
  await executor.run(encodeJob, encoder.prepared, batches, {
    signal,
    cost: { milliseconds, bytesPerThread },
    onOutput(output) {
      vectors.set(output, filled);
      filled += output.length;
      onProgress?.({ stage: 'encoding', done: filled / width, total: texts.length });
    },
  });
  return vectors;
}
