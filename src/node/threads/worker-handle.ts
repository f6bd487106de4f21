import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { BagwiseError, type ErrorCode, type Place } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import { freeBuffers } from './free-buffers.js';

/** One thread's runner, as the main thread sees it. Calls are answered in order. */
export interface WorkerHandle<Input, Output, Summary> {
  /** Steps that have not been answered yet. */
  readonly backlog: number;
  step(input: Input): Promise<Output>;
  finish(): Promise<Summary>;
  close(): Promise<unknown>;
}

export type Request = { readonly input: unknown; readonly buffers: readonly ArrayBuffer[] } | { readonly finish: true };

/** Structured cloning drops an error's class and properties, so an expected failure travels as data. */
export type Reply =
  | { readonly value: unknown }
  | { readonly failure: Place & { readonly code: ErrorCode; readonly problem: string } }
  | { readonly crash: unknown };

export function localHandle<Setup, Input, Output, Summary>(
  job: Job<Setup, Input, Output, Summary>,
  setup: Setup,
  handOver: (input: Input) => ArrayBuffer[],
): WorkerHandle<Input, Output, Summary> {
  const runner = Promise.resolve(setup).then((given) => job.start(given));
  let previous: Promise<unknown> = runner;
  return {
    backlog: 0,
    step(input) {
      const output = previous.then(async () => {
        const value = await (await runner).step(input);
        freeBuffers(handOver(input));
        return value;
      });
      previous = output;
      return output;
    },
    finish: async () => (await runner).finish(),
    close: async () => {},
  };
}

/** The file that workers run. A bundler leaves it behind, and then there is none. */
export function findWorkerScript(): string | null {
  try {
    const require = createRequire(import.meta.url);
    return require.resolve('#bagwise-worker');
  } catch {
    return null;
  }
}

let script: string | null | undefined;

/** The file that workers run. If there is none, that is said once. */
export function workerScript(): string | null {
  if (script !== undefined) return script;
  script = findWorkerScript();
  if (script === null) {
    process.emitWarning(
      'bagwise runs on one thread, because the script of its workers is not in this bundle. To use more, keep the ' +
        'package out of the bundle (for esbuild: --external:bagwise). To stay on one without this warning, pass `threads: 1`.',
      { code: 'BAGWISE_NO_THREADS' },
    );
  }
  return script;
}

/** A worker's large data is in typed arrays, so the usual 48 MB for new objects would mostly hold garbage. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 12 };

/** `handOver` names the buffers of an input that move to the worker without a copy, and are freed after its step. */
export function threadHandle<Input, Output, Summary>(
  work: { readonly job: string; readonly setup: unknown },
  handOver: (input: Input) => ArrayBuffer[],
): WorkerHandle<Input, Output, Summary> {
  // The parent's flags, such as --input-type, can stop a worker from starting.
  const worker = new Worker(workerScript() as string, {
    workerData: work.job,
    execArgv: [],
    resourceLimits: WORKER_LIMITS,
  });
  // The setup follows as the first message, so that the worker starts while it is made and copied.
  worker.postMessage(work.setup);
  const waiting: { resolve(value: unknown): void; reject(error: unknown): void }[] = [];
  let death: unknown;
  worker.on('message', (reply: Reply) => {
    const call = waiting.shift();
    if ('value' in reply) call?.resolve(reply.value);
    else if ('crash' in reply) call?.reject(reply.crash);
    else call?.reject(new BagwiseError(reply.failure.code, reply.failure.problem, reply.failure));
  });
  worker.on('error', (error) => {
    death = error;
    for (const call of waiting.splice(0)) call.reject(error);
  });
  const ask = <Answer>(request: Request, transfer: ArrayBuffer[]): Promise<Answer> =>
    new Promise((resolve, reject) => {
      if (death !== undefined) return reject(death);
      waiting.push({ resolve, reject });
      worker.postMessage(request, transfer);
    });
  return {
    get backlog() {
      return waiting.length;
    },
    step(input) {
      const buffers = handOver(input);
      return ask({ input, buffers }, buffers);
    },
    finish: () => ask({ finish: true }, []),
    close: () => worker.terminate(),
  };
}
