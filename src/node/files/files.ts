import type { Controls, Note } from '../../base/controls.js';
import type { Example, Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import type { Executor, Job, RunOptions } from '../../base/jobs.js';
import { storedRules } from '../../base/relabelling/rules.js';
import type { ColumnChoices, ScanOptions, Source } from '../../base/source.js';
import type { ReadSettings } from '../../formats/options.js';
import { type Block, bytesIn } from '../../formats/pipeline/blocks.js';
import { parseBlock } from '../../formats/pipeline/parse-block.js';
import { WarningTally } from '../../formats/pipeline/parse-warnings.js';
import { type Layout, type Needs, type ParsedRow, toExample } from '../../formats/pipeline/rows.js';
import { splitBlock } from '../../formats/pipeline/split-block.js';
import { streamOnThreads, threadedExecutor } from '../threads/executor.js';
import { overBlocks } from '../threads/over-blocks.js';
import { labelledBlocks } from './blocks.js';
import { type Input, nameOf, totalSize } from './input.js';
import { listInputs } from './inputs.js';

/** A chunk that fills a buffer has it to itself. Any other may share one with the stream that made it. */
function ownedBuffers(block: Block): ArrayBuffer[] {
  if (block.kind !== 'bytes') return [];
  const { bytes } = block.records;
  return bytes.length === bytes.buffer.byteLength ? [bytes.buffer as ArrayBuffer] : [];
}

/** In a light job, a worker repays its start, warming up and merging from 55 MB of short rows, or 130 MB of long ones. */
const QUICK_BYTES = 80e6;
const FAST_PATH_ENDINGS = /\.(jsonl|ndjson|csv|tsv|txt)$/i;

/** Whether the fast path would probably be done with the inputs before a worker could help. */
function areQuick(inputs: readonly Input[]): boolean {
  const isPlain = ({ path, size, isDocument }: Input): boolean =>
    size !== undefined && !isDocument && FAST_PATH_ENDINGS.test(path);
  return inputs.every(isPlain) && totalSize(inputs) < QUICK_BYTES;
}

/** The column options that were given. */
export function columnChoicesOf(settings: ColumnChoices): ColumnChoices {
  const { textColumn, labelColumn, idColumn, labelSeparator, repeats } = settings;
  const choices = Object.entries({
    textColumn,
    labelColumn,
    idColumn,
    labelSeparator,
    repeats,
    ...storedRules(settings),
  });
  return Object.fromEntries(choices.filter(([, value]) => value !== undefined));
}

/** What `read` returns. */
export class Files implements Source {
  readonly executor: Executor;
  readonly columns: ColumnChoices;
  /** Of the first input, once it has been read. */
  layout: Layout | undefined;
  readonly #paths: readonly string[];
  readonly #settings: ReadSettings;
  readonly #controls: Controls;
  /** A second pass meets what the first did, and does not say it again. */
  readonly #said = new Set<string>();
  #inputs: Promise<Input[]> | undefined;
  #hasBeenRead = false;

  constructor(paths: readonly string[], settings: ReadSettings, controls: Controls) {
    this.#paths = paths;
    this.#settings = settings;
    this.#controls = controls;
    this.executor = threadedExecutor(settings.threads);
    this.columns = columnChoicesOf(settings);
  }

  withThreads(threads: number): Files {
    return new Files(this.#paths, { ...this.#settings, threads }, this.#controls);
  }

  inputs(): Promise<Input[]> {
    this.#inputs ??= listInputs(this.#paths, this.#settings);
    return this.#inputs;
  }

  /** The files that will be read, which an output must not be. */
  async paths(): Promise<string[]> {
    const paths = (await this.inputs()).map(({ path, archive = path }) => archive);
    return [...new Set(paths.concat(this.#settings.labelsFrom ?? []))];
  }

  /** A call's controls, else those that `read` was given. */
  #merged(controls: Controls): Controls {
    const {
      onNote = this.#controls.onNote,
      onProgress = this.#controls.onProgress,
      signal = this.#controls.signal,
    } = controls;
    const sayOnce = (note: Note): void => {
      if (onNote === undefined || this.#said.has(note.message)) return;
      this.#said.add(note.message);
      onNote(note);
    };
    return { onNote: sayOnce, onProgress, signal };
  }

  async *#blocks(
    needs: Needs,
    remembered: ColumnChoices | undefined,
    controls: Controls,
  ): AsyncGenerator<Block, undefined> {
    const inputs = await this.inputs();
    const pipe = inputs.find(({ size }) => size === undefined);
    if (pipe !== undefined && this.#hasBeenRead) {
      throw new BagwiseError('bad-input', 'a pipe can be read only once. Save it to a file first.', {
        file: nameOf(pipe),
      });
    }
    this.#hasBeenRead = true;
    for await (const block of labelledBlocks(inputs, {
      settings: this.#settings,
      needs,
      remembered,
      ...this.#merged(controls),
    })) {
      this.layout ??= block.layout;
      yield block;
    }
  }

  /** Gives the rows of `blocks` to a job, on the threads. */
  async run<Setup, Output, Summary>(
    job: Job<Setup, readonly ParsedRow[], Output, Summary>,
    setup: Setup,
    blocks: AsyncIterable<Block>,
    needs: Needs,
    options: Controls & RunOptions<Output>,
  ): Promise<Summary[]> {
    const controls = this.#merged(options);
    const tally = new WarningTally();
    const inputs = await this.inputs();
    const staysAlone = this.#settings.threads === undefined && options.cost?.isLight && areQuick(inputs);
    const summaries = await streamOnThreads(
      overBlocks(job),
      { setup, needs, skipBadRows: this.#settings.skipBadRows },
      blocks,
      {
        threads: staysAlone ? 1 : this.executor.threads,
        signal: controls.signal,
        cost: options.cost,
        expectedBytes: totalSize(inputs),
        bytesOf: bytesIn,
        split: splitBlock,
        handOver: ownedBuffers,
        onOutput({ output, warnings }) {
          tally.add(warnings);
          return options.onOutput?.(output);
        },
      },
    );
    tally.report(controls);
    return summaries;
  }

  scan<Setup, Output, Summary>(
    job: Job<Setup, readonly Row[], Output, Summary>,
    setup: Setup,
    options: ScanOptions<Output>,
  ): Promise<Summary[]> {
    const needs: Needs = {
      labels: options.labels === true ? 'required' : options.labels || 'unused',
      fields: options.fields,
      keep: options.keep,
      own: options.own,
    };
    return this.run(job, setup, this.#blocks(needs, options.columns, options), needs, options);
  }

  /** Starts a pass, for a caller that must know the first input's layout before it can take rows. */
  async begin(
    needs: Needs,
    remembered?: ColumnChoices,
  ): Promise<{ first: Block | undefined; blocks: AsyncIterable<Block> }> {
    const rest = this.#blocks(needs, remembered, {});
    const { value: first } = await rest.next();
    async function* blocks(): AsyncIterable<Block> {
      try {
        if (first !== undefined) yield first;
        yield* rest;
      } finally {
        await rest.return(undefined);
      }
    }
    return { first, blocks: blocks() };
  }

  /** The rows of `blocks`, parsed on the calling thread. */
  async *parse(blocks: AsyncIterable<Block>, needs: Needs): AsyncIterable<{ entries: ParsedRow[]; layout: Layout }> {
    const tally = new WarningTally();
    for await (const block of blocks) {
      this.#controls.signal?.throwIfAborted();
      const { entries, warnings } = await parseBlock(block, { needs, skipBadRows: this.#settings.skipBadRows });
      tally.add(warnings);
      yield { entries, layout: block.layout };
    }
    tally.report(this.#merged({}));
  }

  /** The examples, a block's worth at a time. */
  async *batches(): AsyncIterable<Example[]> {
    const needs: Needs = { labels: 'optional', fields: true };
    for await (const { entries, layout } of this.parse(this.#blocks(needs, undefined, {}), needs)) {
      yield entries.map((entry) => toExample(entry, layout));
    }
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Example> {
    for await (const examples of this.batches()) yield* examples;
  }
}
