import type { Controls } from './controls.js';
import { type Example, keptOf, type Row, toDocument } from './documents.js';
import { BagwiseError, locate } from './errors.js';
import { type Executor, executorFor, inlineExecutor, type Job, type RunOptions } from './jobs.js';
import { integer } from './kinds.js';
import { cleanLabels } from './labels.js';
import { type Declarations, parseOptions } from './options.js';
import { combineRules, type LabelRules, Relabeller, storedRules } from './relabelling/rules.js';

/** Labelled data: an array, a generator, a stream, or files from `read()`. */
export type Examples = Iterable<Example> | AsyncIterable<Example>;

/** The options for columns and labels that a model remembers, as defaults for later commands. */
export interface ColumnChoices extends LabelRules {
  readonly textColumn?: readonly string[];
  readonly labelColumn?: string;
  readonly idColumn?: string;
  readonly labelSeparator?: string;
  readonly repeats?: 'merge' | 'keep';
}

export interface ScanOptions<Output> extends Controls, RunOptions<Output> {
  /** Whether the job reads labels. Unless it needs them, a table needs no label column. See `Needs`. */
  readonly labels: boolean | 'optional' | 'named';
  /** Whether the job repeats a row's own columns. */
  readonly own?: boolean;
  /** Whether the job reads fields. If it does not, none are built. */
  readonly fields: boolean;
  /** The columns that a model remembers. They are used where the user named none and a table has them. */
  readonly columns?: ColumnChoices;
  /** Columns that the job wants beside the text and the labels, such as a group or a weight. They go to `Row.kept`. */
  readonly keep?: readonly string[];
}

/** Data that can take a job to its rows, so that parsing and the job share the threads. */
export interface Source extends AsyncIterable<Example> {
  /** @internal Gives every row to `job`, in batches; outputs come in input order. Reports the stage `reading`. */
  scan<Setup, Output, Summary>(
    job: Job<Setup, readonly Row[], Output, Summary>,
    setup: Setup,
    options: ScanOptions<Output>,
  ): Promise<Summary[]>;
  /** @internal Whether the rows are a program's own objects, and not read from files. */
  readonly isFromProgram?: boolean;
  /** @internal For the work that follows reading. */
  readonly executor: Executor;
  /** @internal */
  readonly columns: ColumnChoices;
  /** @internal The same data, for a call that has a `threads` option of its own. */
  withThreads(threads: number): Source;
}

export type RowSource = Omit<Source, typeof Symbol.asyncIterator | 'withThreads'>;

/** Checks an example from a program. `position` counts from 1. */
export function toRow(example: Example, relabeller: Relabeller, position?: number, keep?: readonly string[]): Row {
  try {
    if (typeof example !== 'object' || Array.isArray(example)) {
      throw new BagwiseError('bad-row', 'expected one example, such as { text, label }.');
    }
    const { text, fields } = toDocument(example);
    const given = example.labels ?? example.label;
    const labels = relabeller.labelsOf(cleanLabels(given), Array.isArray(given));
    const unjudged = relabeller.unjudgedOf(cleanLabels(example.unjudged), labels);
    return {
      id: String(example.id ?? position),
      text,
      fields,
      labels,
      line: position,
      ...(unjudged && { unjudged }),
      ...(keep?.length && { kept: keptOf(example, keep) }),
    };
  } catch (error) {
    throw locate(error, { line: position });
  }
}

const BATCH_CHARACTERS = 2 ** 18;
const ROW_OVERHEAD = 64;

async function* batchesOf(
  examples: Examples,
  { onProgress, keep, columns }: Pick<ScanOptions<unknown>, 'onProgress' | 'keep' | 'columns'>,
): AsyncIterable<Row[]> {
  const total = Array.isArray(examples) ? examples.length : undefined;
  const relabeller = new Relabeller(columns);
  let batch: Row[] = [];
  let characters = 0;
  let done = 0;
  for await (const example of examples) {
    const row = toRow(example, relabeller, ++done, keep);
    batch.push(row);
    characters += row.text.length + ROW_OVERHEAD;
    if (characters < BATCH_CHARACTERS) continue;
    yield batch;
    onProgress?.({ stage: 'reading', done, total });
    batch = [];
    characters = 0;
  }
  yield batch;
  onProgress?.({ stage: 'reading', done, total: done });
}

export const THREADS_OPTION = {
  threads: { kind: integer(1, 256), argument: 'n', help: 'threads to use (default: the cores available)' },
} as const satisfies Declarations;

/** Files are parsed on threads. Any other examples are scanned on the calling thread, and later work may use more. */
export function toSource(examples: Examples, controls: Controls = {}): RowSource {
  const { threads } = parseOptions(THREADS_OPTION, controls);
  if (
    typeof examples !== 'object' ||
    examples === null ||
    !(Symbol.iterator in examples || Symbol.asyncIterator in examples)
  ) {
    throw new BagwiseError(
      'bad-option',
      "examples must be an array or other iterable. For a file, use read() of 'bagwise/node'.",
    );
  }
  if ('scan' in examples && 'executor' in examples) {
    return threads === undefined ? (examples as Source) : (examples as Source).withThreads(threads);
  }
  return {
    scan: (job, setup, options) => inlineExecutor.run(job, setup, batchesOf(examples, options), options),
    executor: executorFor(threads),
    isFromProgram: true,
    columns: {},
  };
}

/** A source whose labels follow these rules too, as if they had been options of `read`. */
export function withLabelRules(source: RowSource, rules: LabelRules): RowSource {
  return {
    scan: (job, setup, options) =>
      source.scan(job, setup, { ...options, columns: { ...options.columns, ...combineRules(rules, options.columns) } }),
    executor: source.executor,
    columns: columnsToStore(source.columns, rules),
  };
}

/** What a model remembers of the options of `read` and the label rules of its training. */
export function columnsToStore(columns: ColumnChoices, rules: LabelRules): ColumnChoices {
  return { ...columns, ...storedRules(combineRules(columns, rules)) };
}
