import { availableParallelism } from 'node:os';
import type { Controls } from '../base/controls.js';
import type { Model } from '../model/model.js';
import { encoderOf, sendModel } from '../model/sharing.js';
import { loadModel } from '../node/store/model-files.js';
import { type Answers, answerJob, answersTo, type Question } from '../node/threads/answer-job.js';
import { threadHandle, type WorkerHandle } from '../node/threads/worker-handle.js';

/** One loaded model, and the way to ask it. */
export interface Answerer {
  readonly model: Model;
  answer(question: Question): Answers | Promise<Answers>;
  /** Ends its threads, once they have answered what they were asked. */
  close(): Promise<unknown>;
}

/** Each worker holds its own copy of the encoder's layers. */
const MOST_WORKERS = 8;

/** A batch can keep an encoder busy for seconds, so it runs on workers. They start as the load asks for them. */
async function onWorkers(model: Model): Promise<Answerer> {
  const setup = sendModel(model);
  // At least two, so that a short request can pass a long one.
  const most = Math.max(2, Math.min(MOST_WORKERS, availableParallelism()));
  const workers: WorkerHandle<Question, Answers, void>[] = [];
  let isClosed = false;
  const close = (): Promise<unknown> => {
    isClosed = true;
    return Promise.allSettled(workers.splice(0).map((worker) => worker.finish().finally(worker.close)));
  };
  function answer(question: Question): Promise<Answers> {
    if (workers.length < most && workers.every(({ backlog }) => backlog > 0)) {
      workers.push(threadHandle({ job: answerJob.name, setup }, () => []));
    }
    const answers = workers
      .reduce((idlest, worker) => (worker.backlog < idlest.backlog ? worker : idlest))
      .step(question);
    // A request that began before a reload may still come to the old model.
    if (isClosed) void close();
    return answers;
  }
  // The first request should not wait for a worker to start.
  await answer({ documents: [{ text: 'ready' }], options: {} }).catch((error) =>
    close().then(() => Promise.reject(error)),
  );
  return { model, answer, close };
}

export async function openAnswerer(path: string, options: Controls & { encoder?: string }): Promise<Answerer> {
  const model = await loadModel(path, options);
  if (encoderOf(model) !== undefined) return onWorkers(model);
  return { model, answer: (question) => answersTo(model, question), close: async () => {} };
}
