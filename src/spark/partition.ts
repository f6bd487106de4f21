// The executor's input: one line a row, whose last column is the row as JSON.
import { BagwiseError } from '../base/errors.js';
import { cutRecords } from '../formats/bytes/records.js';
import type { JsonSchema } from '../formats/json/rows.js';
import type { Block } from '../formats/pipeline/blocks.js';
import { decoderOf } from '../formats/pipeline/parse-block.js';
import { NOT_UTF8, SEPARATOR } from './protocol.js';

type Chunks = AsyncIterable<Uint8Array>;

/** The lines of a stream, a chunk's worth at a time. */
async function* lineBatches(chunks: Chunks): AsyncIterable<string[]> {
  for await (const records of cutRecords(chunks, 'stdin', {})) {
    const lineAt = decoderOf(records, 'stdin');
    yield Array.from({ length: records.spans.length / 3 }, (_, at) => lineAt(at));
  }
}

export async function* linesOf(chunks: Chunks): AsyncIterable<string> {
  for await (const lines of lineBatches(chunks)) yield* lines;
}

/** Consecutive rows of one split of a file. */
export interface RowRun {
  /** The first column: what the step needs to know of this input. */
  readonly about: string;
  readonly file: string;
  readonly records: string[];
  readonly lines: number[];
}

/** Spark does not know the line on which a split starts, so past the first, lines count from the split. */
function nameOf(uri: string, start: string): string {
  const file = decodeURIComponent(uri).replace(/^file:(\/\/)?/, '');
  return start === '0' ? file : `${file} (counting from byte ${start})`;
}

/** Groups lines of `about`, the file, the split's first byte and the row. Blank rows are left out. */
export async function* runsOf(chunks: Chunks): AsyncIterable<RowRun> {
  let origin = { prefix: '', about: '', file: '' };
  let line = 0;
  const newRun = (): RowRun => ({ about: origin.about, file: origin.file, records: [], lines: [] });
  for await (const batch of lineBatches(chunks)) {
    const runs = [newRun()];
    for (const columns of batch) {
      if (line === 0 || columns.slice(0, origin.prefix.length) !== origin.prefix) {
        const [about, uri, start] = columns.split(SEPARATOR, 3);
        origin = { prefix: [about, uri, start, ''].join(SEPARATOR), about, file: nameOf(uri, start) };
        line = 0;
        runs.push(newRun());
      }
      line++;
      const record = columns.slice(origin.prefix.length);
      if (record === NOT_UTF8) {
        throw new BagwiseError('bad-encoding', 'this is not UTF-8 text. Save it as UTF-8.', {
          file: origin.file,
          line,
        });
      }
      if (record.trim() === '') continue;
      const run = runs[runs.length - 1];
      run.records.push(record);
      run.lines.push(line);
    }
    yield* runs.filter(({ records }) => records.length > 0);
  }
}

/** The rows of a partition as the local readers' blocks. Their first column is the plan of their input. */
export async function* blocksOf(chunks: Chunks, labelRules: Block['labelRules']): AsyncIterable<Block> {
  for await (const { about, file, records, lines } of runsOf(chunks)) {
    const schema: JsonSchema = JSON.parse(about);
    yield {
      kind: 'records',
      schema,
      records,
      lines,
      file,
      layout: { names: [], listsLabels: schema.labelSeparator !== undefined || schema.labelForm !== undefined },
      labelRules,
      label: undefined,
      firstRow: lines[0],
    };
  }
}
