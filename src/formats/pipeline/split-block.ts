import { joinBytes } from '../bytes/join-bytes.js';
import type { Records } from '../bytes/records.js';
import { type Block, bytesIn, rowsIn } from './blocks.js';

/** Some consecutive records, in a buffer of their own. */
function sliceRecords({ lead, bytes, spans: all, firstLine }: Records, from: number, to: number): Records {
  const spans = all.slice(3 * from, 3 * to);
  const start = Math.max(0, spans[0]);
  const end = Math.max(0, spans[spans.length - 2]);
  for (let at = 0; at < spans.length; at += 3) {
    spans[at] -= start;
    spans[at + 1] -= start;
  }
  return {
    lead: spans[0] < 0 ? lead : new Uint8Array(),
    bytes: joinBytes([bytes.subarray(start, end)]),
    spans,
    firstLine,
  };
}

export function sliceBlock(whole: Block, from: number, to: number): Block {
  const block = { ...whole, firstRow: whole.firstRow + from };
  if (block.kind === 'bytes') return { ...block, records: sliceRecords(block.records, from, to) };
  if (block.kind === 'rows') return { ...block, rows: block.rows.slice(from, to) };
  if (block.kind === 'documents') return { ...block, documents: block.documents.slice(from, to) };
  return { ...block, records: block.records.slice(from, to), lines: block.lines.slice(from, to) };
}

/** The rows at these positions. They keep their lines, but not their numbers. */
export function pickRows(block: Block, positions: readonly number[]): Block {
  const from = <Item>(items: readonly Item[]): Item[] => positions.map((at) => items[at]);
  if (block.kind === 'rows') return { ...block, rows: from(block.rows) };
  if (block.kind === 'documents') return { ...block, documents: from(block.documents) };
  if (block.kind === 'records') return { ...block, records: from(block.records), lines: from(block.lines) };
  const spans = new Int32Array(3 * positions.length);
  for (const [to, at] of positions.entries()) spans.set(block.records.spans.subarray(3 * at, 3 * at + 3), 3 * to);
  return { ...block, records: { ...block.records, spans } };
}

/** Cuts a block into parts of about `bytes` bytes, so that threads can share slow work on a small input. */
export function splitBlock(block: Block, bytes: number): Block[] {
  const rows = rowsIn(block);
  const rowsInPart = Math.ceil((rows * bytes) / Math.max(1, bytesIn(block)));
  if (rowsInPart >= rows) return [block];
  return Array.from({ length: Math.ceil(rows / rowsInPart) }, (_, part) =>
    sliceBlock(block, part * rowsInPart, (part + 1) * rowsInPart),
  );
}
