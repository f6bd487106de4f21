import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from 'hyparquet';
import { BagwiseError, locate } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { reasonOf } from '../../base/phrases.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';
import { BLOCK_BYTES } from '../pipeline/blocks.js';
import { CODECS, checkRowGroup, ensure } from './checks.js';

/** A file that can be read at any offset. */
interface Slices {
  readonly byteLength: number;
  slice(start: number, end: number): Promise<ArrayBuffer>;
}

/** `JSON.stringify`, except that 64-bit integers keep their digits and typed arrays are lists. */
function toJson(value: unknown): string {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || value instanceof Date) return JSON.stringify(value ?? null);
  if (Symbol.iterator in value) return `[${Array.from(value as Iterable<unknown>, toJson).join(',')}]`;
  const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${toJson(member)}`);
  return `{${members.join(',')}}`;
}

function bigEndianToJson(value: unknown): string {
  if (!(value instanceof Uint8Array)) return toJson(value);
  const unsigned = value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return String(BigInt.asIntN(8 * value.length, unsigned));
}

/**
 * How a column's values become JSON. Databases export ids as decimals of scale 0, which the decoder would round to
 * doubles, so their type is taken off the schema and they arrive as integers or bytes.
 */
function writerFor(column: SchemaElement): (value: unknown) => string {
  if (column.converted_type !== 'DECIMAL' || column.scale || column.type === 'BYTE_ARRAY') return toJson;
  column.converted_type = undefined;
  column.logical_type = undefined;
  return bigEndianToJson;
}

function* valuesIn(chunks: readonly ArrayLike<unknown>[]): Iterator<unknown> {
  for (const chunk of chunks) for (let at = 0; at < chunk.length; at++) yield chunk[at];
}

/** The values of each column. The decoder's own rows would take several times the memory. */
async function columnsOf(file: AsyncBuffer, metadata: FileMetaData, names: string[]): Promise<Iterator<unknown>[]> {
  const chunks = new Map(names.map((name): [string, ArrayLike<unknown>[]] => [name, []]));
  await parquetRead({
    file,
    metadata,
    columns: names,
    compressors: CODECS,
    onChunk: ({ columnName, columnData }) => chunks.get(columnName)?.push(columnData),
  });
  return [...chunks.values()].map(valuesIn);
}

async function* readRows(source: Slices): AsyncIterable<string[]> {
  const file = {
    byteLength: source.byteLength,
    async slice(start: number, end: number = source.byteLength): Promise<ArrayBuffer> {
      ensure(start >= 0 && start <= end && end <= source.byteLength, 'it points outside itself');
      return source.slice(start, end);
    },
  };
  const metadata = await parquetMetadataAsync(file);
  const elements = parquetSchema(metadata).children.map(({ element }) => element);
  const names = elements.map(({ name }) => name);
  const writers = elements.map(writerFor);
  const keys = names.map((name) => `${JSON.stringify(name)}:`);
  const rowCount = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
  ensure(rowCount === metadata.num_rows, 'its row groups do not add up');
  ensure(new Set(names).size === names.length, 'two columns have one name');

  for (const group of metadata.row_groups) {
    if (group.num_rows === 0n) continue;
    const groupAlone = { ...metadata, row_groups: [group], num_rows: group.num_rows };
    await checkRowGroup(file, groupAlone);
    const columns = await columnsOf(file, groupAlone, names);
    let batch: string[] = [];
    let characters = 0;
    for (let left = Number(group.num_rows); left > 0; left--) {
      const members = columns.map((values, column) => {
        const { value } = values.next();
        ensure(value !== undefined, 'a column ends early');
        return keys[column] + writers[column](value);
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

/** The rows of a Parquet file, each as the text of a JSON object. One row group is in memory at a time. */
export async function* readParquet(source: Slices, file: string): AsyncIterable<string[]> {
  try {
    yield* readRows(source);
  } catch (error) {
    if (error instanceof BagwiseError) throw locate(error, { file });
    const problem = `this is not a Parquet file, or it is cut, damaged or encrypted (${reasonOf(error)}).`;
    throw new BagwiseError('bad-input', `${problem} Copy or export it again.`, { file });
  }
}
