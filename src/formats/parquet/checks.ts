// The Parquet decoder allocates and loops for whatever sizes a file declares, so one wrong byte can exhaust the memory.
// These checks come first. Their plain errors are worded by `ParquetFile`.
import crc32 from 'crc-32';
import type { AsyncBuffer, ColumnMetaData, Compressors, FileMetaData } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { compressors, decompressLz4Raw } from 'hyparquet-compressors';
import { checkLimit } from '../../base/limits.js';
import { loadZstandard, unpackZstandard } from '../bytes/zstandard.js';
import { DOCUMENT_LIMITS } from '../document-limits.js';

type PageHeader = ReturnType<typeof parquetHeader>;

export const CODECS: Compressors = {
  ...compressors,
  // Left to hyparquet's own decoder, which checks its bounds and needs no WebAssembly.
  SNAPPY: undefined,
  // The decoder fails on an empty page, which a column of nulls has.
  LZ4_RAW: (page, size) => (size === 0 ? new Uint8Array() : decompressLz4Raw(page, size)),
  // The package's decoder can loop without end on a damaged page, and ignores the size that the page declares.
  ZSTD: unpackZstandard,
};

/** Writers may pad a page's last run beyond its values. */
const MOST_PADDING = 2 ** 16;

export function ensure(condition: boolean, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise);
}

function checkHeader(page: PageHeader): void {
  const { data_page_header: v1, data_page_header_v2: v2, dictionary_page_header: dictionary } = page;
  const sizes = [page.compressed_page_size, page.uncompressed_page_size, (v1 ?? v2 ?? dictionary)?.num_values];
  if (v2) sizes.push(v2.definition_levels_byte_length, v2.repetition_levels_byte_length, v2.num_nulls);
  if (v2) sizes.push(v2.num_values - v2.num_nulls);
  if (dictionary) sizes.push(8 * page.uncompressed_page_size - dictionary.num_values);
  const areSizes = sizes.every((size) => size !== undefined && Number.isInteger(size) && size >= 0);
  ensure(areSizes, 'a page has an impossible size');
}

/** Walks the runs of a page of dictionary indices: a bit width, then runs that are repeated or bit-packed. */
function checkIndices(body: Uint8Array, page: PageHeader, { codec }: ColumnMetaData, levelKinds: number): void {
  const { data_page_header: v1, data_page_header_v2: v2 } = page;
  const header = v1 ?? v2;
  if (!header?.encoding?.endsWith('_DICTIONARY')) return;
  // Levels come first: uncompressed in a version 2 page, and each kind after its length in version 1.
  const levels = v2 ? v2.definition_levels_byte_length + v2.repetition_levels_byte_length : 0;
  const size = page.uncompressed_page_size - levels;
  if (size === 0) return;
  const bytes = decompressPage(
    body.subarray(levels),
    size,
    v2?.is_compressed === false ? 'UNCOMPRESSED' : codec,
    CODECS,
  );
  const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
  for (let kind = 0; v1 && kind < levelKinds; kind++) reader.offset += 4 + reader.view.getUint32(reader.offset, true);
  const width = bytes[reader.offset++];
  for (let seen = 0; seen < header.num_values && reader.offset < bytes.length; ) {
    const run = readVarInt(reader) >>> 0;
    seen += run & 1 ? 8 * (run >>> 1) : run >>> 1;
    reader.offset += run & 1 ? width * (run >>> 1) : Math.ceil(width / 8);
    ensure(seen <= header.num_values + MOST_PADDING, 'a page has more values than it declares');
  }
}

/** Checks each page of a column chunk, and gives their size once unpacked. */
function checkPages(chunk: ArrayBuffer, column: ColumnMetaData, { schema }: FileMetaData): number {
  const path = getSchemaPath(schema, column.path_in_schema);
  const levelKinds = Math.sign(getMaxRepetitionLevel(path)) + Math.sign(getMaxDefinitionLevel(path));
  const reader = { view: new DataView(chunk), offset: 0 };
  let size = 0;
  let values = 0;
  while (values < column.num_values) {
    const page = parquetHeader(reader);
    checkHeader(page);
    size += page.uncompressed_page_size;
    values += (page.data_page_header ?? page.data_page_header_v2)?.num_values ?? 0;
    checkLimit(size, DOCUMENT_LIMITS.rowGroupBytes);
    ensure(values <= column.num_values, 'a column has more values than it declares');
    const body = new Uint8Array(chunk, reader.offset, page.compressed_page_size);
    // The checksum is optional, and the decoder ignores it.
    ensure(!page.crc || page.crc === crc32.buf(body), 'a page fails its checksum');
    checkIndices(body, page, column, levelKinds);
    reader.offset += page.compressed_page_size;
  }
  return size;
}

/** `metadata` lists the one row group to check. */
export async function checkRowGroup(file: AsyncBuffer, metadata: FileMetaData): Promise<void> {
  const [{ columns, num_rows: rows }] = metadata.row_groups;
  let bytes = 0;
  let values = 0;
  ensure(columns.length > 0, 'a row group has no columns');
  for (const { meta_data: column } of columns) {
    ensure(column !== undefined && column.num_values >= rows, 'a column has too few values');
    if (column.codec === 'ZSTD') await loadZstandard();
    const start = Number(column.dictionary_page_offset || column.data_page_offset);
    const length = Number(column.total_compressed_size);
    values += Number(column.num_values);
    checkLimit(values, DOCUMENT_LIMITS.rowGroupValues);
    checkLimit(length, DOCUMENT_LIMITS.rowGroupBytes);
    bytes += checkPages(await file.slice(start, start + length), column, metadata);
    checkLimit(bytes, DOCUMENT_LIMITS.rowGroupBytes);
  }
}
