import type { Controls } from '../../base/controls.js';
import { ownCells } from '../../formats/answers/own-columns.js';
import type { ReadOptions } from '../../formats/options.js';
import type { Block } from '../../formats/pipeline/blocks.js';
import type { Needs, RawRow, RawTable } from '../../formats/pipeline/rows.js';
import { openFiles } from './read.js';

function kindOf(block: Block | undefined): RawTable['kind'] {
  const format = block !== undefined && 'schema' in block ? block.schema.format : undefined;
  return format === 'table' || format === 'json' || format === 'lines' ? format : 'examples';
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
