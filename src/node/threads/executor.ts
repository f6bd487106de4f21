import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Executor, inlineExecutor, type Job, type RunOptions } from '../../base/jobs.js';
import { localHandle, threadHandle, type WorkerHandle } from './worker-handle.js';

/** How a run shares out its inputs. */
interface Sharing<Input> {
  readonly workers: number;
  /** How many inputs may wait at one worker. */
  readonly backlog: number;
  /** Whether the main thread takes an input when no worker has room. */
  readonly mainWorks: boolean;
  /** Whether the inputs so far are enough to pay for starting workers. */
  warrantsWorkers(input: Input): boolean;
  handOver(input: Input): ArrayBuffer[];
}

async function share<Setup, Input, Output, Summary>(
  sharing: Sharing<Input>,
  job: Job<Setup, Input, Output, Summary>,
  setup: Setup,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  { onOutput, signal }: RunOptions<Output>,
): Promise<Summary[]> {
  type Handle = WorkerHandle<Input, Output, Summary>;
  const workers: Handle[] = [];
  let main: Handle | undefined;
  const mainHandle = (): Handle => (main ??= localHandle(job, setup));

  const stop = new AbortController();
  const fail = (error: unknown): void => stop.abort(error);
  const stopped = new Promise<never>((_, reject) => {
    stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
  });
  let wake = (): void => {};
  stopped.catch(() => wake());
  async function until(isReady: () => boolean): Promise<void> {
    while (!stop.signal.aborted && !isReady()) await new Promise<void>((resolve) => (wake = resolve));
    stop.signal.throwIfAborted();
  }

  const isAnyWorkerFree = (): boolean =>
    workers.length < sharing.workers || workers.some((worker) => worker.backlog < sharing.backlog);

  function workerWithRoom(): Handle | undefined {
    const idlest = workers.reduce((a, b) => (b.backlog < a.backlog ? b : a), workers[0]);
    if (idlest?.backlog !== 0 && workers.length < sharing.workers) {
      workers.push(threadHandle({ job: job.name, setup }, sharing.handOver));
      return workers.at(-1);
    }
    return idlest.backlog < sharing.backlog ? idlest : undefined;
  }

  let delivered: Promise<void> = Promise.resolve();
  let undelivered = 0;
  function deliverInOrder(output: Promise<Output>): void {
    undelivered++;
    const wakeLatest = (): void => wake();
    output.then(wakeLatest, wakeLatest);
    delivered = delivered.then(async () => {
      const value = await output;
      if (!stop.signal.aborted) await onOutput?.(value);
      undelivered--;
      wake();
    });
    delivered.catch(fail);
  }

  async function feed(): Promise<void> {
    const mostUndelivered = 8 * (sharing.workers + 1) * sharing.backlog;
    for await (const input of inputs) {
      const isWarranted = sharing.warrantsWorkers(input);
      await until(() => undelivered < mostUndelivered);
      if (!sharing.mainWorks) await until(isAnyWorkerFree);
      const worker = isWarranted ? workerWithRoom() : undefined;
      const output = (worker ?? mainHandle()).step(input);
      deliverInOrder(output);
      // After a step of its own, the main thread listens to its workers before it takes another.
      if (worker === undefined)
        await output.then(
          () => nextTurn(),
          () => delivered,
        );
    }
  }

  const abort = (): void => fail(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', abort);
  try {
    // An earlier input's failure comes before the reader's own, and neither waits for a silent pipe.
    await Promise.race([feed().finally(() => delivered), stopped]);
    const used = main !== undefined || workers.length === 0 ? [...workers, mainHandle()] : workers;
    return await Promise.all(used.map((worker) => worker.finish()));
  } finally {
    signal?.removeEventListener('abort', abort);
    await Promise.all(workers.map((worker) => worker.close()));
  }
}

/** Runs long steps, such as a solver's, on `threads` workers, and keeps the main thread free. */
export function threadedExecutor(threads: number): Executor {
  if (threads === 1) return inlineExecutor;
  const sharing = { workers: threads, backlog: 1, mainWorks: false, warrantsWorkers: () => true, handOver: () => [] };
  return { threads, run: (job, setup, inputs, options = {}) => share(sharing, job, setup, inputs, options) };
}

export interface StreamOptions<Input, Output> extends RunOptions<Output> {
  readonly threads: number;
  /** About how many bytes of text an input stands for. */
  bytesOf(input: Input): number;
  /** The buffers of an input that nothing else uses, which then move to a worker without a copy. */
  handOver(input: Input): ArrayBuffer[];
}

/** Starting a worker takes about as long as counting this much text. */
const BYTES_BEFORE_WORKERS = 4 * 2 ** 20;

/** Runs many short steps on the main thread and, once the input has proved large, on `threads - 1` workers too. */
export function streamOnThreads<Setup, Input, Output, Summary>(
  job: Job<Setup, Input, Output, Summary>,
  setup: Setup,
  inputs: AsyncIterable<Input>,
  options: StreamOptions<Input, Output>,
): Promise<Summary[]> {
  const { threads, bytesOf, handOver } = options;
  let bytes = 0;
  function warrantsWorkers(input: Input): boolean {
    bytes += bytesOf(input);
    return threads > 1 && bytes > BYTES_BEFORE_WORKERS;
  }
  return share(
    { workers: threads - 1, backlog: 4, mainWorks: true, warrantsWorkers, handOver },
    job,
    setup,
    inputs,
    options,
  );
}
