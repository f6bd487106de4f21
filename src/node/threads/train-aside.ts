import { batchesOf, type Row } from '../../base/documents.js';
import type { Encoder } from '../../encoder/encoder.js';
import { type RowTrainer, trainingHere } from '../../learn/train.js';
import { load } from '../../model/load.js';
import type { TrainingNews, TrainSetup } from './train-job.js';
import { findWorkerScript, threadHandle, workerScript } from './worker-handle.js';

/** Less text than this is trained in about the time that a thread takes to start. */
const CHARACTERS_WORTH_A_THREAD = 20_000;
/** Rows are copied to the thread in batches, because copying holds up the event loop too. */
const BATCH_CHARACTERS = 2 ** 18;

/** Trains on another thread, so that a service goes on answering meanwhile and an abort stops the work at once. */
export const trainAside: RowTrainer = async (rows, recipe, origin, controls) => {
  const { onNote, onProgress, signal } = controls;
  const encoder = recipe.encoder as Encoder | undefined;
  const isQuick = !encoder && rows.reduce((all, { text }) => all + text.length, 0) < CHARACTERS_WORTH_A_THREAD;
  // A bundled program has no script for a worker. If it asked for one thread, it needs no warning of that.
  const script = origin.executor.threads === 1 ? findWorkerScript : workerScript;
  if (isQuick || script() === null) return trainingHere()(rows, recipe, origin, controls);

  signal?.throwIfAborted();
  const setup: TrainSetup = {
    recipe: { ...recipe, encoder: undefined, given: { ...recipe.given, encoder: undefined } },
    encoder: encoder?.prepared,
    columns: origin.columns,
    threads: origin.executor.threads,
  };
  const worker = threadHandle<readonly Row[] | null, TrainingNews, void>({ job: 'train', setup }, () => []);
  let abort = (): void => {};
  const aborted = new Promise<never>((_, reject) => (abort = () => reject(signal?.reason)));
  signal?.addEventListener('abort', abort);
  try {
    for (const batch of batchesOf(rows, BATCH_CHARACTERS)) await Promise.race([aborted, worker.step(batch.rows)]);
    for (;;) {
      const { notes, progress, model } = await Promise.race([aborted, worker.step(null)]);
      for (const note of notes) onNote?.(note);
      for (const step of progress) onProgress?.(step);
      signal?.throwIfAborted();
      if (model !== undefined) return { model: await load(model, { encoder }) };
    }
  } finally {
    signal?.removeEventListener('abort', abort);
    aborted.catch(() => {});
    await worker.close();
  }
};
