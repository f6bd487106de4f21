import type { FoldedBlock } from './documents.js';

/**
 * Work that can be shared out. Each thread that takes part starts one `Runner` from the same setup and gives it some
 * of the inputs. Setups, inputs, outputs and summaries cross threads, so they are plain data.
 */
export interface Job<Setup, Input, Output, Summary> {
  /** The name by which a worker thread finds this job. */
  readonly name: string;
  start(setup: Setup): Runner<Input, Output, Summary> | Promise<Runner<Input, Output, Summary>>;
}

export interface Runner<Input, Output, Summary> {
  /**
   * A runner on rows sets this if it hands each row to a vocabulary and keeps none. A reader may then give it rows that
   * hold their text as bytes, and parse the rest on demand.
   */
  readonly takesFoldedText?: boolean;
  step(input: Input): Output | Promise<Output>;
  /** A runner that takes folded text may take a whole block of it, which saves making rows. */
  stepFolded?(block: FoldedBlock): Output;
  /** What this thread has gathered from its inputs. */
  finish(): Summary;
  /** The large buffers of its summary, which then leave a worker without a copy. */
  buffersOf?(summary: Summary): ArrayBuffer[];
  /** The same of a step's output. */
  buffersOfOutput?(output: Output): ArrayBuffer[];
}

/** What a run takes, from which an executor decides how many threads to start. Rough figures are enough. */
export interface Cost {
  /** The time of all the steps on one thread. */
  readonly milliseconds?: number;
  /** The time for each megabyte of text, for a scan, whose caller cannot know the size of the input. */
  readonly millisecondsPerMegabyte?: number;
  /** Whether the runner leaves whole blocks to the kernel and has only single words for terms, which is the least work. */
  readonly isLight?: boolean;
  /** The memory that each thread needs for its runner. */
  readonly bytesPerThread?: number;
}

export interface RunOptions<Output> {
  readonly cost?: Cost;
  /** Receives each input's output, in the order of the inputs. The run waits for it. */
  readonly onOutput?: (output: Output) => void | Promise<void>;
  signal?: AbortSignal;
}

export interface Executor {
  /** The most threads that a run may use. */
  readonly threads: number;
  /** Resolves to one summary for each thread that took part, and at least one. */
  run<Setup, Input, Output, Summary>(
    job: Job<Setup, Input, Output, Summary>,
    setup: Setup,
    inputs: Iterable<Input> | AsyncIterable<Input>,
    options?: RunOptions<Output>,
  ): Promise<Summary[]>;
  /** Frees large buffers sooner than the collector would. */
  free?(buffers: readonly ArrayBuffer[]): void;
}

const LONGEST_BUSY_MS = 50;

/** Runs jobs on the calling thread, pausing now and then so that a page can paint and an abort can arrive. */
export const inlineExecutor: Executor = {
  threads: 1,
  async run(job, setup, inputs, { onOutput, signal } = {}) {
    signal?.throwIfAborted();
    const runner = await job.start(setup);
    let lastPause = performance.now();
    for await (const input of inputs) {
      const output = await runner.step(input);
      await onOutput?.(output);
      if (performance.now() - lastPause > LONGEST_BUSY_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        lastPause = performance.now();
      }
      signal?.throwIfAborted();
    }
    return [runner.finish()];
  },
};

let threaded: ((threads?: number) => Executor) | undefined;

/** Lets the entry point of a runtime that has threads offer them to portable code. */
export function provideThreads(executorOf: (threads?: number) => Executor): void {
  threaded = executorOf;
}

/** An executor with at most this many threads, by default one a core. Where the runtime offers none, it runs inline. */
export function executorFor(threads?: number): Executor {
  return threaded?.(threads) ?? inlineExecutor;
}
