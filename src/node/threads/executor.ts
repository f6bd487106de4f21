import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Executor, inlineExecutor, type Job, type RunOptions } from '../../base/jobs.js';
import { thisMachine, workersFor } from './budget.js';
import { freeBuffers } from './free-buffers.js';
import { localHandle, threadHandle, type WorkerHandle, workerScript } from './worker-handle.js';

/** How a run shares out its inputs. */
interface Sharing<Input> {
  /** The most workers that the inputs so far can use. */
  workers(): number;
  /** How many workers start before the first input is read. The others start when an input finds none idle. */
  readonly early: number;
  /** How many inputs may wait at one worker. */
  readonly backlog: number;
  /** Whether the main thread takes an input when no worker has room. */
  readonly mainWorks: boolean;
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
  const mainHandle = (): Handle => (main ??= localHandle(job, setup, sharing.handOver));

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
    workers.length < sharing.workers() || workers.some((worker) => worker.backlog < sharing.backlog);

  function startWorker(): Handle {
    const worker: Handle = threadHandle({ job: job.name, setup }, sharing.handOver);
    workers.push(worker);
    return worker;
  }

  function workerWithRoom(): Handle | undefined {
    const idlest = workers.reduce((a, b) => (b.backlog < a.backlog ? b : a), workers[0]);
    if (idlest?.backlog !== 0 && workers.length < sharing.workers()) return startWorker();
    return idlest?.backlog < sharing.backlog ? idlest : undefined;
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
    while (workers.length < sharing.early) startWorker();
    for await (const input of inputs) {
      await until(() => undelivered < 8 * (workers.length + 1) * sharing.backlog);
      if (!sharing.mainWorks) await until(isAnyWorkerFree);
      const worker = workerWithRoom();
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

/** A worker's script is looked for only when one is wanted, so that a bundled program with little to do hears no warning. */
const available = (workers: number): number => (workers > 0 && workerScript() !== null ? workers : 0);

/** Runs long steps, such as a solver's, on as many of `threads` workers as their cost warrants, and keeps the main thread free. */
export function threadedExecutor(threads: number = availableParallelism()): Executor {
  if (threads === 1) return inlineExecutor;
  return {
    threads,
    free: freeBuffers,
    run(job, setup, inputs, options = {}) {
      const wanted = Math.min(threads, workersFor(options.cost ?? {}, thisMachine()));
      // One worker would be no faster than the main thread.
      const workers = wanted > 1 ? available(wanted) : 0;
      if (workers === 0) return inlineExecutor.run(job, setup, inputs, options);
      const sharing = { workers: () => workers, early: 0, backlog: 1, mainWorks: false, handOver: () => [] };
      return share(sharing, job, setup, inputs, options);
    },
  };
}

export interface StreamOptions<Input, Output> extends RunOptions<Output> {
  readonly threads: number;
  /** The size of the whole input, as far as it is known beforehand. */
  readonly expectedBytes: number;
  /** About how many bytes of text an input stands for. */
  bytesOf(input: Input): number;
  /** Cuts an input into parts of about this many bytes. */
  split(input: Input, bytes: number): Input[];
  /** The buffers of an input that nothing else uses, which move to a worker without a copy and are freed after its step. */
  handOver(input: Input): ArrayBuffer[];
}

/** Parsing and tokenising take about this long. */
const USUAL_MILLISECONDS_PER_MEGABYTE = 20;
/** A longer step would leave the other threads idle at the end, and the main thread deaf to them meanwhile. */
const LONGEST_STEP_MILLISECONDS = 100;

/** Runs many short steps on the main thread and, if the input is large or proves to be, on workers too. */
export function streamOnThreads<Setup, Input, Output, Summary>(
  job: Job<Setup, Input, Output, Summary>,
  setup: Setup,
  inputs: AsyncIterable<Input>,
  options: StreamOptions<Input, Output>,
): Promise<Summary[]> {
  const { threads, expectedBytes, bytesOf, split, handOver } = options;
  const { millisecondsPerMegabyte = USUAL_MILLISECONDS_PER_MEGABYTE, bytesPerThread } = options.cost ?? {};
  const millisecondsPerByte = millisecondsPerMegabyte / 2 ** 20;
  const machine = thisMachine();
  let bytes = 0;
  async function* steps(): AsyncIterable<Input> {
    for await (const input of inputs) {
      bytes += bytesOf(input);
      yield* split(input, LONGEST_STEP_MILLISECONDS / millisecondsPerByte);
    }
  }
  function workers(): number {
    const milliseconds = Math.max(bytes, expectedBytes) * millisecondsPerByte;
    return available(Math.min(threads - 1, machine.cores - 1, workersFor({ milliseconds, bytesPerThread }, machine)));
  }
  return share({ workers, early: workers(), backlog: 4, mainWorks: true, handOver }, job, setup, steps(), options);
}
