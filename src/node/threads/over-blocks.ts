import type { Job, Runner } from '../../base/jobs.js';
import type { CopyStyle } from '../../formats/answers/writers.js';
import type { Block } from '../../formats/pipeline/blocks.js';
import { type ParseOptions, type ParseWarnings, parseBlock } from '../../formats/pipeline/parse-block.js';
import type { ParsedRow } from '../../formats/pipeline/rows.js';
import { blockKernel } from '../../text/vocabulary/block-vocabulary.js';
import { FastReader, rowsOf } from '../fast-path/fast-reader.js';

export interface BlockSetup<Setup> extends ParseOptions {
  readonly setup: Setup;
}

export interface BlockOutput<Output> {
  readonly output: Output;
  readonly warnings: ParseWarnings;
}

export interface RowRunner<Output, Summary> extends Runner<readonly ParsedRow[], Output, Summary> {
  /** How it repeats a row's own columns, if it takes them as `copied` bytes. */
  readonly copyStyle?: CopyStyle;
}

/** A job on rows as a job on blocks, under the same name, so that the thread that works on rows also parses them. */
export function overBlocks<Setup, Output, Summary>(
  job: Job<Setup, readonly ParsedRow[], Output, Summary>,
): Job<BlockSetup<Setup>, Block, BlockOutput<Output>, Summary> {
  return {
    name: job.name,
    async start(options) {
      const runner: RowRunner<Output, Summary> = await job.start(options.setup);
      const fastReader =
        runner.takesFoldedText && blockKernel() ? new FastReader(options, runner.copyStyle) : undefined;
      return {
        async step(block) {
          const fast = await fastReader?.read(block);
          if (fast === undefined) {
            const { entries, warnings } = await parseBlock(block, options);
            return { output: await runner.step(entries), warnings };
          }
          const { folded, warnings } = fast;
          return {
            output: runner.stepFolded ? runner.stepFolded(folded) : await runner.step(rowsOf(folded)),
            warnings,
          };
        },
        finish: () => runner.finish(),
      };
    },
  };
}
