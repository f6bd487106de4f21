import { availableParallelism, totalmem } from 'node:os';
import type { Cost } from '../../base/jobs.js';

/** What a worker takes before it has done anything: its heap, its code and its kernel. */
const IDLE_WORKER = { milliseconds: 50, bytes: 24 * 2 ** 20 };
/** How fast a new worker fills the memory that its job needs. */
const BYTES_A_MILLISECOND = 2 ** 17;
const USUAL_BYTES_PER_THREAD = 2 ** 22;
/** The rest is left for the main thread, whose share of the job is still to come. */
const WORKERS_SHARE_OF_MEMORY = 0.5;

/** What a run may use. */
export interface Machine {
  readonly cores: number;
  readonly freeBytes: number;
}

export function thisMachine(): Machine {
  // In a container, `totalmem` is the host's memory and `constrainedMemory` is the container's.
  const limit = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return { cores: availableParallelism(), freeBytes: limit - process.memoryUsage.rss() };
}

/**
 * How many workers a job should have. With n workers it takes about work / n + n × start, which is least where n is
 * the square root of work / start. So a small job stays small on a large machine.
 */
export function workersFor(
  { milliseconds = Number.POSITIVE_INFINITY, bytesPerThread = USUAL_BYTES_PER_THREAD }: Cost,
  { cores, freeBytes }: Machine,
): number {
  const start = IDLE_WORKER.milliseconds + bytesPerThread / BYTES_A_MILLISECOND;
  const useful = milliseconds < start ? 0 : Math.round(Math.sqrt(milliseconds / start));
  const affordable = (WORKERS_SHARE_OF_MEMORY * freeBytes) / (IDLE_WORKER.bytes + bytesPerThread);
  return Math.max(0, Math.floor(Math.min(useful, affordable, cores)));
}
