import type { Job } from '../../base/jobs.js';
import type { Block } from '../../formats/pipeline/blocks.js';
import { type ParseOptions, type ParseWarnings, parseBlock } from '../../formats/pipeline/parse-block.js';
import type { ParsedRow } from '../../formats/pipeline/rows.js';

export interface BlockSetup<Setup> extends ParseOptions {
  readonly setup: Setup;
}

export interface BlockOutput<Output> {
  readonly output: Output;
  readonly warnings: ParseWarnings;
}

/** A job on rows as a job on blocks, under the same name, so that the thread that works on rows also parses them. */
export function overBlocks<Setup, Output, Summary>(
  job: Job<Setup, readonly ParsedRow[], Output, Summary>,
): Job<BlockSetup<Setup>, Block, BlockOutput<Output>, Summary> {
  return {
    name: job.name,
    async start(options) {
      const runner = await job.start(options.setup);
      return {
        async step(block) {
          const { entries, warnings } = await parseBlock(block, options);
          return { output: await runner.step(entries), warnings };
        },
        finish: () => runner.finish(),
      };
    },
  };
}
