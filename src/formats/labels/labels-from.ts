// Labels that are kept in a table of their own are joined to their texts here: by id, else by order.

import { inform, warn } from '../../base/controls.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { pastLimit } from '../../base/limits.js';
import { counted, listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { ownCells } from '../answers/own-columns.js';
import { isIdName, plainName } from '../detect/column-names.js';
import { matching } from '../detect/columns.js';
import type { Block } from '../pipeline/blocks.js';
import { parseBlock } from '../pipeline/parse-block.js';
import { WarningTally } from '../pipeline/parse-warnings.js';
import type { Layout, Needs, ParsedRow } from '../pipeline/rows.js';
import { blocksOfRows, type ReviewOptions } from './review.js';

/** What to ask of the table of labels. A bad row keeps its place, so that the later ones still line up. */
export const LABEL_TABLE_NEEDS: Needs = {
  labels: 'required',
  fields: false,
  hasNoText: true,
  own: true,
  everyRow: true,
};

const ROW_LIMIT = { most: 5_000_000, what: 'rows in a table of labels', remedy: 'Join the two files first.' };

type Labels = Pick<ParsedRow, 'labels' | 'unjudged'>;

/** Only the labels and the possible ids are kept, since millions of whole rows would not fit in memory. */
interface LabelTable {
  readonly file: string;
  readonly layout: Layout;
  /** Rows that have the same labels share one object. */
  readonly rows: readonly Labels[];
  /** The cells of each column that may be the id. */
  readonly ids: ReadonlyMap<string, readonly (string | undefined)[]>;
}

function idLikeColumns({ names, labelColumn }: Layout): string[] {
  return names.filter(
    (name) => name !== labelColumn && (isIdName(name) || /^(file ?(name)?|path)$/.test(plainName(name))),
  );
}

function keyColumns(layout: Layout, { settings: { idColumn } }: ReviewOptions): string[] {
  const { names } = layout;
  return idColumn === undefined ? idLikeColumns(layout) : matching(names, idColumn).map((at) => names[at]);
}

async function readTable(blocks: AsyncIterable<Block>, options: ReviewOptions): Promise<LabelTable> {
  const file = options.settings.labelsFrom as string;
  const tally = new WarningTally();
  const rows: Labels[] = [];
  const ids = new Map<string, (string | undefined)[]>();
  const shared = new Map<string, Labels>();
  let layout: Layout = { names: [] };
  for await (const block of blocks) {
    const { entries, warnings } = await parseBlock(block, {
      needs: LABEL_TABLE_NEEDS,
      skipBadRows: options.settings.skipBadRows,
    });
    tally.add(warnings);
    layout = block.layout;
    if (rows.length + entries.length > ROW_LIMIT.most) throw locate(pastLimit(ROW_LIMIT), { file });
    for (const name of new Set([...keyColumns(layout, options), ...idLikeColumns(layout).slice(0, 1)])) {
      const column = ids.get(name) ?? [];
      ids.set(name, column);
      // Cells and labels are cloned, since a slice of a string keeps alive the whole block that it was cut from.
      const cells = structuredClone(entries.map((row) => ownCells(row).get(name)));
      for (const [at, cell] of cells.entries()) column[rows.length + at] = cell;
    }
    for (const { labels, unjudged } of entries) {
      const key = JSON.stringify([labels, unjudged]);
      if (!shared.has(key)) shared.set(key, structuredClone({ labels, unjudged }));
      rows.push(shared.get(key) as Labels);
    }
  }
  tally.report(options);
  return { file, layout, rows, ids };
}

/** Gives each text its labels, and says at the end what did not match. */
interface Matcher {
  labelsOf(row: ParsedRow): Labels | undefined;
  finish(): void;
}

function byOrder({ file, rows }: LabelTable, options: ReviewOptions): Matcher {
  let count = 0;
  inform(options, `${file}: labels are matched with the texts by order`);
  return {
    labelsOf: () => rows[count++],
    finish() {
      // Blank lines may follow the last label.
      if (count <= rows.length && rows.slice(count).every(({ labels }) => !labels?.length)) return;
      const problem = `this has ${counted(rows.length, 'row')} of labels, but there are ${counted(count, 'text')}.`;
      const remedy = `Give both files the same rows, or a column that ${option('idColumn')} names. If one of them has a header, give the other one too.`;
      throw new BagwiseError('mismatch', `${problem} ${remedy}`, { file });
    },
  };
}

/** A spreadsheet or pandas may have turned the id 7 into 7.0. */
const plainId = (id: string = ''): string => id.trim().replace(/^(\d+)\.0$/, '$1');

function byId(
  { file, rows, ids }: LabelTable,
  column: string,
  idsOf: (row: ParsedRow) => string[],
  options: ReviewOptions,
): Matcher {
  const labelsById = new Map<string, Labels>();
  for (const [at, row] of rows.entries()) {
    const id = plainId(ids.get(column)?.[at]);
    const earlier = labelsById.get(id)?.labels;
    if (id !== '') labelsById.set(id, earlier ? { labels: [...new Set([...earlier, ...(row.labels ?? [])])] } : row);
  }
  const unused = new Set(labelsById.keys());
  inform(options, `${file}: labels are matched with the texts by ${quoted(column)}`);
  return {
    labelsOf(row) {
      const id =
        idsOf(row)
          .map(plainId)
          .find((one) => labelsById.has(one)) ?? '';
      unused.delete(id);
      return labelsById.get(id);
    },
    finish() {
      if (unused.size === 0) return;
      const problem = `no text has ${counted(unused.size, 'id')} of these labels: ${listed([...unused], 3)}.`;
      if (unused.size < labelsById.size) return warn(options, `${file}: ${problem}`);
      throw new BagwiseError(
        'mismatch',
        `${problem} Name the column that both files share with ${option('idColumn')}.`,
        { file },
      );
    },
  };
}

/** A table names a file by its path, by the end of its path, or by its bare name. */
function namesOfFile({ id }: ParsedRow): string[] {
  const parts = id.split(/[\\/]/);
  const paths = parts.map((_, at) => parts.slice(at).join('/'));
  return [id, ...paths, paths[paths.length - 1].replace(/\.\w+$/, '')];
}

function matcherFor(table: LabelTable, texts: Block, options: ReviewOptions): Matcher {
  const { idColumn } = options.settings;
  const keys = keyColumns(table.layout, options);
  if (texts.kind === 'documents' && keys.length > 0) return byId(table, keys[0], namesOfFile, options);
  const ownNames = texts.layout.names;
  const inTexts = (key: string): string | undefined => ownNames[matching(ownNames, idColumn ?? key)[0]];
  // The column with the most distinct values is the row's own id, and not that of its author.
  const distinct = (key: string): number => new Set(table.ids.get(key)?.slice(0, 2000)).size;
  const [shared] = keys.filter(inTexts).sort((a, b) => distinct(b) - distinct(a));
  const [key, own] = shared
    ? [shared, inTexts(shared)]
    : [keys[0] ?? idLikeColumns(table.layout)[0], idColumn ? inTexts(idColumn) : ownNames.find(isIdName)];
  if (key === undefined || own === undefined) return byOrder(table, options);
  return byId(table, key, (row) => [ownCells(row).get(own) ?? ''], options);
}

/** The blocks of `texts`, parsed, with the labels that the blocks of `labels` have for them. */
export async function* joinLabels(
  texts: AsyncIterable<Block>,
  labels: AsyncIterable<Block>,
  options: ReviewOptions,
): AsyncIterable<Block> {
  const { needs, settings } = options;
  const table = await readTable(labels, options);
  const parsing = {
    needs: { ...needs, labels: 'unused', own: true, everyRow: true },
    skipBadRows: settings.skipBadRows,
  } as const;
  const listsLabels = table.layout.listsLabels || table.rows.some((row) => (row.labels?.length ?? 0) > 1);
  const tally = new WarningTally();
  let matcher: Matcher | undefined;
  for await (const block of texts) {
    matcher ??= matcherFor(table, block, options);
    const { entries, warnings } = await parseBlock(block, parsing);
    tally.add(warnings);
    const rows: ParsedRow[] = [];
    for (const row of entries) {
      const { labels, unjudged } = matcher.labelsOf(row) ?? {};
      if (!row.isBad || needs.everyRow) rows.push({ ...row, labels, unjudged, own: needs.own ? row.own : undefined });
    }
    yield* blocksOfRows(rows, { ...block, layout: { ...block.layout, listsLabels } });
  }
  matcher?.finish();
  tally.report(options);
}
