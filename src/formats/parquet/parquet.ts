import { type AsyncBuffer, type FileMetaData, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { BagwiseError, locate } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { reasonOf } from '../../base/phrases.js';
import type { RandomAccess } from '../bytes/random-access.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import { BLOCK_BYTES } from '../pipeline/blocks.js';
import { CODECS, checkRowGroup, ensure } from './checks.js';
import { type ClassLabels, classLabelsOf, withNames } from './class-labels.js';
import { ColumnWriter } from './values.js';

type Chunks = ArrayLike<unknown>[];

function* valuesIn(chunks: Chunks): Generator<unknown> {
  for (const chunk of chunks) for (let at = 0; at < chunk.length; at++) yield chunk[at];
}

/** The values of each column. The decoder's own rows would take several times the memory. */
async function columnsOf(file: AsyncBuffer, metadata: FileMetaData, names: readonly string[]): Promise<Chunks[]> {
  const chunks = new Map(names.map((name): [string, Chunks] => [name, []]));
  await parquetRead({
    file,
    metadata,
    columns: [...names],
    compressors: CODECS,
    utf8: false,
    // The oldest kind of timestamp has no type to take off the schema.
    parsers: { timestampFromNanoseconds: (nanoseconds: bigint) => nanoseconds },
    onChunk: ({ columnName, columnData }) => chunks.get(columnName)?.push(columnData),
  });
  return [...chunks.values()];
}

function worded(error: unknown, file: string): unknown {
  if (error instanceof BagwiseError) return locate(error, { file });
  const problem = `this is not a Parquet file, or it is cut, damaged or encrypted (${reasonOf(error)}).`;
  return new BagwiseError('bad-input', `${problem} Copy or export it again.`, { file });
}

export class ParquetFile {
  readonly names: readonly string[];
  readonly classLabels: ClassLabels;
  readonly #writers: readonly ColumnWriter[];

  private constructor(
    private readonly source: AsyncBuffer,
    private readonly metadata: FileMetaData,
    private readonly file: string,
  ) {
    const { children } = parquetSchema(metadata);
    this.names = children.map(({ element }) => element.name);
    this.classLabels = classLabelsOf(metadata);
    this.#writers = children.map((column) => new ColumnWriter(column));
    const rowCount = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
    ensure(rowCount === metadata.num_rows, 'its row groups do not add up');
    ensure(new Set(this.names).size === this.names.length, 'two columns have one name');
  }

  /** Reads only the index at the file's end. */
  static async open(bytes: RandomAccess, file: string): Promise<ParquetFile> {
    const source = {
      byteLength: bytes.byteLength,
      async slice(start: number, end: number = bytes.byteLength): Promise<ArrayBuffer> {
        ensure(start >= 0 && start <= end && end <= bytes.byteLength, 'it points outside itself');
        checkLimit(end - start, DOCUMENT_LIMITS.rowGroupBytes);
        return bytes.slice(start, end);
      },
    };
    try {
      return new ParquetFile(source, await parquetMetadataAsync(source), file);
    } catch (error) {
      throw worded(error, file);
    }
  }

  /** The columns in which the rows so far had bytes that are not text. */
  get binaryColumns(): string[] {
    return this.names.filter((_, column) => this.#writers[column].isBinary);
  }

  /** Each row as the text of a JSON object. One row group is in memory at a time. */
  async *rows(): AsyncIterable<string[]> {
    try {
      for (const group of this.metadata.row_groups) {
        if (group.num_rows > 0n)
          yield* this.#rowsOf({ ...this.metadata, row_groups: [group], num_rows: group.num_rows });
      }
    } catch (error) {
      throw worded(error, this.file);
    }
  }

  async *#rowsOf(group: FileMetaData): AsyncIterable<string[]> {
    await checkRowGroup(this.source, group);
    const chunks = await columnsOf(this.source, group, this.names);
    const columns = this.names.map((name, at) => {
      const writer = this.#writers[at];
      // A column's bytes are all text or all Base64, so a trial decides before the first row is written.
      if (writer.hasBytes) for (const value of valuesIn(chunks[at])) if (!writer.isBinary) writer.write(value);
      const labels = Object.hasOwn(this.classLabels, name) ? this.classLabels[name] : undefined;
      return { key: `${JSON.stringify(name)}:`, writer, labels, values: valuesIn(chunks[at]) };
    });
    let batch: string[] = [];
    let characters = 0;
    for (let left = Number(group.num_rows); left > 0; left--) {
      const members = columns.map(({ key, writer, labels, values }) => {
        const { value } = values.next();
        ensure(value !== undefined, 'a column ends early');
        return key + (labels ? withNames(writer.write(value), labels) : writer.write(value));
      });
      const json = `{${members.join(',')}}`;
      checkLimit(json.length, DOCUMENT_LIMITS.record);
      batch.push(json);
      characters += json.length;
      if (characters < BLOCK_BYTES && left > 1) continue;
      yield batch;
      [batch, characters] = [[], 0];
    }
  }
}
