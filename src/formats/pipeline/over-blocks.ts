import type { Job } from '../../base/jobs.js';
import type { Block } from './blocks.js';
import { type ParseOptions, parseBlock, type Remarks } from './parse-block.js';
import type { Entry } from './rows.js';

export interface BlockSetup<Setup> extends ParseOptions {
  readonly setup: Setup;
}

export interface BlockOutput<Output> {
  readonly output: Output;
  readonly remarks: Remarks;
}

/** A job on rows as a job on blocks, under the same name, so that the thread that works on rows also parses them. */
export function overBlocks<Setup, Output, Summary>(
  job: Job<Setup, readonly Entry[], Output, Summary>,
): Job<BlockSetup<Setup>, Block, BlockOutput<Output>, Summary> {
  return {
    name: job.name,
    async start(options) {
      const runner = await job.start(options.setup);
      return {
        async step(block) {
          const { entries, remarks } = await parseBlock(block, options);
          return { output: await runner.step(entries), remarks };
        },
        finish: () => runner.finish(),
      };
    },
  };
}
