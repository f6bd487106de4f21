import type { Job } from '../../base/jobs.js';
import type { LinearHead } from '../../model/components/head.js';
import { fitHead, type HeadExample, type HeadSettings, scoreRows, type VectorTable } from './head.js';

export interface HeadSplit {
  readonly training: readonly HeadExample[];
  readonly heldOut: Uint32Array;
}

export interface FittedHead {
  readonly head: LinearHead;
  /** Of the held-out rows. */
  readonly scores: Float32Array;
}

export const headJob: Job<HeadSettings & { table: VectorTable }, HeadSplit, FittedHead, undefined> = {
  name: 'head',
  start: ({ table, ...settings }) => ({
    step({ training, heldOut }) {
      const head = fitHead(table, training, settings);
      return { head, scores: scoreRows(head, table, heldOut) };
    },
    finish: () => undefined,
  }),
};
