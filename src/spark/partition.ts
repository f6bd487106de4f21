// The executor's input: one line a row, whose last column is the row as JSON.
import { BagwiseError } from '../base/errors.js';
import { cutRecords } from '../formats/bytes/records.js';
import { membersOf } from '../formats/json/members.js';
import { type PathColumns, pathColumnsOf, withColumns } from '../formats/json/path-columns.js';
import type { JsonSchema } from '../formats/json/rows.js';
import { type ClassLabels, withNames } from '../formats/parquet/class-labels.js';
import type { Block } from '../formats/pipeline/blocks.js';
import { decoderOf } from '../formats/pipeline/parse-block.js';
import { NOT_UTF8, type RowAdditions, SEPARATOR } from './protocol.js';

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
  /** The first column: a JSON list of what the step needs to know of this input, and the input's position. */
  readonly about: string;
  readonly pathColumns: PathColumns;
  readonly file: string;
  readonly records: string[];
  readonly lines: number[];
}

/** Spark does not know the line on which a split starts, so past the first, lines count from the split. */
function nameOf(uri: string, start: string): string {
  const file = decodeURIComponent(uri).replace(/^file:(\/\/)?/, '');
  return start === '0' ? file : `${file} (counting from byte ${start})`;
}

function withLabelNames(json: string, classLabels: ClassLabels): string {
  if (Object.keys(classLabels).length === 0) return json;
  const members = [...membersOf(json)].map(
    ([key, value]) =>
      `${JSON.stringify(key)}:${Object.hasOwn(classLabels, key) ? withNames(value, classLabels[key]) : value}`,
  );
  return `{${members.join(',')}}`;
}

interface Origin extends Pick<RowRun, 'about' | 'file' | 'pathColumns'> {
  /** How each of its lines starts. */
  readonly prefix: string;
  readonly classLabels: ClassLabels;
}

function originOf(line: string, additions: readonly RowAdditions[]): Origin {
  const [about, uri, start] = line.split(SEPARATOR, 3);
  const { partitionsFrom = Number.POSITIVE_INFINITY, classLabels = {} } = additions[Number(JSON.parse(about)[1])];
  const folders = decodeURIComponent(uri.replace(/^[^:]+:(\/\/[^/]*)?/, ''))
    .split('/')
    .slice(partitionsFrom, -1);
  const prefix = [about, uri, start, ''].join(SEPARATOR);
  return { prefix, about, file: nameOf(uri, start), pathColumns: pathColumnsOf(folders), classLabels };
}

/** Groups lines of `about`, the file, the split's first byte and the row. Blank rows are left out. */
export async function* runsOf(chunks: Chunks, additions: readonly RowAdditions[]): AsyncIterable<RowRun> {
  let origin: Origin = { prefix: '', about: '', file: '', pathColumns: [], classLabels: {} };
  let line = 0;
  const newRun = (): RowRun => ({ ...origin, records: [], lines: [] });
  for await (const batch of lineBatches(chunks)) {
    const runs = [newRun()];
    for (const columns of batch) {
      if (line === 0 || columns.slice(0, origin.prefix.length) !== origin.prefix) {
        origin = originOf(columns, additions);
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
      run.records.push(withColumns(withLabelNames(record, origin.classLabels), origin.pathColumns));
      run.lines.push(line);
    }
    yield* runs.filter(({ records }) => records.length > 0);
  }
}

/** The rows of a partition as the local readers' blocks. Their first column is the plan of their input. */
export async function* blocksOf(
  chunks: Chunks,
  additions: readonly RowAdditions[],
  labelRules: Block['labelRules'],
): AsyncIterable<Block> {
  for await (const { about, file, records, lines } of runsOf(chunks, additions)) {
    const [schema]: [JsonSchema] = JSON.parse(about);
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
