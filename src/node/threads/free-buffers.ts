import { MessageChannel, type MessagePort } from 'node:worker_threads';

let closed: MessagePort | undefined;

/**
 * Frees buffers at once, by sending them to a port that is closed. Left to the collector, the blocks of a large file would
 * set off a full collection for every few megabytes.
 */
export function freeBuffers(buffers: readonly ArrayBuffer[]): void {
  if (closed === undefined) {
    closed = new MessageChannel().port1;
    closed.close();
  }
  if (buffers.length > 0) closed.postMessage(undefined, buffers);
}
