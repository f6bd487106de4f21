import { on } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { BagwiseError } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import { freeBuffers } from './free-buffers.js';
import { overBlocks } from './over-blocks.js';
import type { Reply, Request } from './worker-handle.js';

/** Every job that may leave the main thread, by its name. A worker loads only its own. */
const JOBS: Record<string, () => Promise<Job<never, never, unknown, unknown>>> = {
  count: async () => overBlocks((await import('../../learn/bayes/count.js')).countJob),
  predict: async () => overBlocks((await import('../files/predict-job.js')).predictJob),
  explain: async () => overBlocks((await import('../files/explain-job.js')).explainJob),
  evaluate: async () => overBlocks((await import('../../evaluate/test/evaluator.js')).evaluateJob()),
  compare: async () => overBlocks((await import('../../evaluate/compare/comparer.js')).compareJob()),
  traffic: async () => overBlocks((await import('../../evaluate/drift/traffic.js')).trafficJob()),
  collect: async () => overBlocks((await import('../../learn/data/dataset.js')).collectJob),
  encode: async () => (await import('../../encoder/encode-job.js')).encodeJob,
  head: async () => (await import('../../learn/encoder/head-job.js')).headJob,
  answer: async () => (await import('./answer-job.js')).answerJob,
  advise: async () => {
    // The labelling page must not wait for a core while this retrains. Only a privileged process may raise its priority.
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    return (await import('../../picking/advice-job.js')).adviceJob;
  },
  train: async () => (await import('./train-job.js')).trainJob,
  tokenise: async () => (await import('../../learn/data/corpus.js')).tokeniseJob,
  solve: async () => (await import('../../learn/svm/solve-job.js')).solveJob,
};

async function replyTo(work: () => Promise<unknown>): Promise<Reply> {
  try {
    return { value: await work() };
  } catch (error) {
    if (!(error instanceof BagwiseError)) return { crash: error };
    return { failure: { code: error.code, problem: error.problem, file: error.file, line: error.line } };
  }
}

async function serve(port: MessagePort): Promise<void> {
  const messages = on(port, 'message');
  const job = JOBS[workerData as string]();
  const runner = Promise.all([job, messages.next()]).then(([found, { value }]) => found.start(value[0] as never));
  // A failure to start is reported as the reply to the first request.
  runner.catch(() => {});
  for await (const [request] of messages as AsyncIterable<[Request]>) {
    const work = async (): Promise<unknown> =>
      'input' in request ? (await runner).step(request.input as never) : (await runner).finish();
    const reply = await replyTo(work);
    const buffersOf = 'finish' in request ? 'buffersOf' : 'buffersOfOutput';
    port.postMessage(reply, 'value' in reply ? (await runner)[buffersOf]?.(reply.value) : []);
    if ('input' in request) freeBuffers(request.buffers);
  }
}

serve(parentPort as MessagePort);
