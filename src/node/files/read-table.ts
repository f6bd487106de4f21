import type { Controls } from '../../base/controls.js';
import { ownCells } from '../../formats/answers/own-columns.js';
import type { ReadOptions } from '../../formats/options.js';
import type { Block } from '../../formats/pipeline/blocks.js';
import type { Needs, RawRow } from '../../formats/pipeline/rows.js';
import { openFiles } from './read.js';

export interface RawTable {
  /**
   * `table` is CSV, TSV or a sheet, and `json` is JSON or Parquet. `lines` has the one column `text`, blank lines
   * included. `examples` is any other format, with `text` and, where it has them, `id` and `label` or `labels`.
   */
  readonly kind: 'table' | 'json' | 'lines' | 'examples';
  /** Without a header, a table's are `column1`, `column2`… */
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  /** Can be iterated once. */
  readonly rows: AsyncIterable<RawRow>;
}

function kindOf(block: Block | undefined): RawTable['kind'] {
  if (block === undefined || !('schema' in block) || block.schema.format === 'fasttext') return 'examples';
  return block.schema.format;
}

/** A file as strings, with no text or label looked for. A first row with one of `knownNames` is a header. */
export async function readTable(
  path: string,
  knownNames: readonly string[],
  options: ReadOptions & Controls = {},
): Promise<RawTable> {
  const files = openFiles(path, options);
  const needs: Needs = { labels: 'optional', fields: false, own: true, rawNames: knownNames };
  const { first, blocks } = await files.begin(needs);
  const names = first?.layout.names ?? [];
  async function* rows(): AsyncIterable<RawRow> {
    for await (const { entries } of files.parse(blocks, needs)) {
      for (const entry of entries) {
        const named = ownCells(entry);
        yield { cells: names.map((name) => named.get(name) ?? ''), named, line: entry.line };
      }
    }
  }
  const kind = kindOf(first);
  return { kind, names, hasHeader: kind === 'json' || first?.layout.header !== undefined, rows: rows() };
}
