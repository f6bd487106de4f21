// Some things about an input's labels show only across rows: that cells hold several, that a text has a row for each
// of its labels, or that the last row is a total. The first rows of each input are read here to find them.

import { type Controls, inform } from '../../base/controls.js';
import { BagwiseError, placed } from '../../base/errors.js';
import { listed, quoted } from '../../base/phrases.js';
import { combineRules } from '../../base/relabelling/rules.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import { attempt } from '../detect/attempt.js';
import { SAMPLE_RECORDS } from '../detect/line-formats.js';
import type { ReadSettings } from '../options.js';
import { BLOCK_BYTES, type Block, bytesIn, rowsIn } from '../pipeline/blocks.js';
import { decoderOf, parseBlock, readableRows } from '../pipeline/parse-block.js';
import { WarningTally } from '../pipeline/parse-warnings.js';
import type { Needs, ParsedRow } from '../pipeline/rows.js';
import { sliceBlock } from '../pipeline/split-block.js';
import { type Dialect, splitCells } from '../table/delimited.js';
import type { TableSchema } from '../table/rows.js';
import { isTotal } from '../table/totals.js';
import { LabelCheck, type LabelsMet } from './block-labels.js';
import { findJoining } from './joined.js';
import { RepeatSample } from './long-form.js';
import { RepeatMerger } from './repeats.js';

export interface ReviewOptions extends Controls {
  readonly settings: ReadSettings;
  readonly needs: Needs;
  readonly remembered?: ColumnChoices;
  /** Rows are wanted as they arrive, so the first block must do for a sample. */
  readonly isLive?: boolean;
  /** In place of the rules that the settings and the model give. */
  readonly labelRules?: Block['labelRules'];
}

/** The rules under which rows keep their labels as written. */
export const AS_WRITTEN: Block['labelRules'] = { exactLabels: true, blank: 'unlabelled' };

export const asWritten = (block: Block): Block => ({ ...block, labelRules: AS_WRITTEN });

export function labelRulesOf(
  settings: ColumnChoices & Partial<Pick<ReadSettings, 'blank'>>,
  { labels }: Needs,
  remembered?: ColumnChoices,
): Block['labelRules'] {
  return {
    ...combineRules(settings, remembered),
    blank: settings.blank ?? (labels === 'named' ? 'unlabelled' : undefined),
  };
}

/** Rows that are already parsed, as blocks like `model`. */
export function* blocksOfRows(rows: readonly ParsedRow[], model: Omit<Block, 'kind'>): Iterable<Block> {
  const { file, label, firstRow, layout, labelRules } = model;
  for (let at = 0; at === 0 || at < rows.length; at += SAMPLE_RECORDS) {
    yield {
      kind: 'rows',
      rows: rows.slice(at, at + SAMPLE_RECORDS),
      file,
      label,
      firstRow: firstRow + at,
      layout,
      labelRules,
    };
  }
}

function withSeparator(block: Block, labelSeparator: string | undefined): Block {
  if (labelSeparator === undefined || !('schema' in block) || block.schema.format === 'lines') return block;
  return { ...block, schema: { ...block.schema, labelSeparator }, layout: { ...block.layout, listsLabels: true } };
}

/** In `__label__food,fresh bread` the comma may start the text, or a second label. */
function checkFastTextCommas(labels: readonly string[], { file }: Block): void {
  const withComma = labels.filter((label) => label.includes(','));
  if (2 * withComma.length <= labels.length) return;
  const remedy = `Pass ${option('delimiter', ',')} if the text starts after the comma, ${option('labelSeparator', ',')} if another label does, or ${option('exactLabels')} to keep each whole.`;
  throw new BagwiseError('bad-input', `most labels hold a comma: ${listed(withComma, 3)}. ${remedy}`, { file });
}

/** The mark between the labels of a cell, if the labels of an input's first rows clearly have one. */
function separatorOf(
  first: Block,
  labels: string[],
  known: ReadonlySet<string>,
  hasLists: boolean,
): string | undefined {
  if (!('schema' in first) || first.schema.format === 'lines') return undefined;
  if (first.schema.labelSeparator || first.labelRules?.exactLabels) return undefined;
  const isFastText = first.schema.format === 'fasttext';
  if (hasLists && !isFastText && !labels.every((label) => label.startsWith('['))) return undefined;
  const joining = findJoining(labels, [...known]);
  if (joining?.isClear) return joining.separator;
  const unknown = labels.filter((label) => !known.has(label));
  if (isFastText) checkFastTextCommas(unknown, first);
  return undefined;
}

/** The rows of an input's first records, their labels, and the number of those records. */
async function firstRowsOf(
  blocks: readonly Block[],
): Promise<{ rows: ParsedRow[]; labels: LabelsMet[]; records: number }> {
  const first = { rows: [] as ParsedRow[], labels: [] as LabelsMet[], records: 0 };
  for (const block of blocks) {
    const wanted = Math.min(rowsIn(block), SAMPLE_RECORDS - first.records);
    if (wanted === 0) continue;
    const parsed = await readableRows(wanted < rowsIn(block) ? sliceBlock(block, 0, wanted) : block);
    if (parsed === undefined) break;
    first.rows.push(...parsed.entries);
    first.labels.push(...(parsed.warnings.labels ?? []));
    first.records += wanted;
  }
  return first;
}

/** The cells of a table's record, and its line. */
function recordAt(block: Block, index: number): { cells: readonly string[]; line: number } | undefined {
  if (!('schema' in block) || block.schema.format !== 'table') return undefined;
  if (block.kind === 'records') return { cells: block.records[index] as string[], line: block.lines[index] };
  const { records, file, schema } = block;
  const cells = attempt(() => splitCells(decoderOf(records, file)(index), schema.dialect as Dialect));
  return cells && { cells, line: records.firstLine + records.spans[3 * index + 2] };
}

/** Takes blocks whose texts have a row for each label, and at the end gives each text once. */
class Merging {
  readonly #merger: RepeatMerger;
  readonly #tally = new WarningTally();

  constructor(
    private readonly first: Block,
    firstRows: readonly ParsedRow[],
    private readonly options: ReviewOptions,
  ) {
    this.#merger = new RepeatMerger(firstRows);
  }

  async take(block: Block): Promise<void> {
    const { needs, settings } = this.options;
    const { entries, warnings } = await parseBlock(asWritten(block), { needs, skipBadRows: settings.skipBadRows });
    this.#tally.add(warnings);
    for (const row of entries) this.#merger.add(row);
  }

  finish(): Iterable<Block> {
    this.#tally.report(this.options);
    return blocksOfRows(this.#merger.finish(), { ...this.first, layout: { ...this.first.layout, listsLabels: true } });
  }
}

/** What the inputs of a pass share. */
interface Shared {
  /** The labels of the model and of earlier inputs. */
  readonly known: Set<string>;
  /** Of the inputs that are not merged. A text's rows may lie in several, as in a table with a part for each label. */
  sample?: RepeatSample;
  /** Of all inputs, if the user asked for it. */
  merging?: Merging;
}

/** One input's blocks. They are held back until there are enough rows to judge by. */
class InputReview {
  #held: Block[] | undefined = [];
  #separator: string | undefined;
  #merging: Merging | undefined;
  #sample: RepeatSample | undefined;
  /** How many of the coming rows are in `#sample` already. */
  #sampled = 0;
  /** The labels of the first rows, but for those of a row that looks like a total. */
  #labels = new Set<string>();

  constructor(
    readonly file: string,
    private readonly options: ReviewOptions,
    private readonly shared: Shared,
  ) {}

  async *take(block: Block): AsyncIterable<Block> {
    const held = this.#held;
    if (held === undefined) return yield* this.#pass(block);
    held.push(block);
    const total = (sizeOf: (block: Block) => number): number => held.reduce((sum, one) => sum + sizeOf(one), 0);
    const isEnough = total(rowsIn) >= (this.options.isLive ? 1 : SAMPLE_RECORDS) || total(bytesIn) >= 2 * BLOCK_BYTES;
    if (isEnough) yield* this.#release();
  }

  async *finish(): AsyncIterable<Block> {
    yield* this.#release();
    if (this.#merging !== this.shared.merging) yield* this.#merging?.finish() ?? [];
  }

  async *#release(): AsyncIterable<Block> {
    const held = this.#held;
    if (held === undefined) return;
    this.#held = undefined;
    await this.#decide(held);
    for (const block of held) yield* this.#pass(block);
  }

  async #decide(held: readonly Block[]): Promise<void> {
    const [first] = held;
    const { rows: all, records } = await firstRowsOf(held.map(asWritten));
    const rows = all.filter(({ text, labels = [] }) => !isTotal([text]) && !isTotal([...labels, text]));
    this.#labels = new Set(rows.flatMap(({ labels }) => labels ?? []));
    const hasLists = first.layout.listsLabels || rows.some((row) => (row.labels?.length ?? 0) > 1);
    this.#separator = separatorOf(first, [...this.#labels], this.shared.known, hasLists);
    if (this.#separator !== undefined)
      inform(this.options, `${this.file}: labels are split at ${quoted(this.#separator)}`);
    else for (const label of this.#labels) this.shared.known.add(label);

    // A job that prints rows as it goes should not print any before it asks.
    if (this.options.needs.labels !== 'required') {
      const check = new LabelCheck();
      for (const met of (await firstRowsOf(held.map((block) => withSeparator(block, this.#separator)))).labels)
        check.add(met);
      check.check();
    }
    this.#decideOnRepeats(first, rows, records, hasLists || this.#separator !== undefined);
  }

  #decideOnRepeats(first: Block, rows: readonly ParsedRow[], records: number, hasLists: boolean): void {
    const { options, shared } = this;
    const repeats = options.settings.repeats ?? options.remembered?.repeats;
    if (options.needs.everyRow || options.needs.labels === 'named' || repeats === 'keep') return;
    if (repeats === 'merge') {
      this.#merging = shared.merging ??= new Merging(first, rows, options);
      return;
    }
    const sample = new RepeatSample().addAll(rows);
    if (!hasLists && sample.isLongForm) {
      this.#merging = new Merging(first, rows, options);
      inform(options, `${this.file}: the rows of each text are merged. ${option('repeats', 'keep')} keeps them apart`);
      return;
    }
    if (!hasLists) sample.check();
    if (shared.sample === undefined) this.#sampled = records;
    this.#sample = shared.sample ??= sample;
  }

  /** A block without the totals at its end. A text "total" under one of the file's labels is an ordinary row. */
  #withoutTotals(block: Block): Block {
    let end = rowsIn(block);
    for (; end > 0 && !this.options.needs.everyRow; end--) {
      const record = recordAt(block, end - 1);
      if (record === undefined || !isTotal(record.cells)) break;
      const { label, labelForm } = (block as { schema: TableSchema }).schema;
      if (!labelForm && this.#labels.has(record.cells[label ?? -1]?.trim())) break;
      inform(this.options, placed('this row is a total, and is left out', { file: this.file, line: record.line }));
    }
    if (end === rowsIn(block)) return block;
    return end === 0 ? [...blocksOfRows([], block)][0] : sliceBlock(block, 0, end);
  }

  async *#pass(given: Block): AsyncIterable<Block> {
    const block = withSeparator(this.#withoutTotals(given), this.#separator);
    if (this.#merging !== undefined) return await this.#merging.take(block);
    await this.#sample?.addSome(asWritten(block), this.#sampled);
    this.#sampled = Math.max(0, this.#sampled - rowsIn(block));
    yield block;
  }
}

/** The same blocks, each with its label rules and with what the first rows of its input showed. */
export async function* reviewLabels(blocks: AsyncIterable<Block>, options: ReviewOptions): AsyncIterable<Block> {
  const { settings, needs, remembered } = options;
  if (needs.labels === 'unused' || needs.rawNames !== undefined) return yield* blocks;
  const labelRules = options.labelRules ?? labelRulesOf(settings, needs, remembered);
  const shared: Shared = { known: new Set(remembered?.knownLabels) };
  let review: InputReview | undefined;
  for await (const given of blocks) {
    const block = { ...given, labelRules };
    const hasOwnLabels = block.kind !== 'documents' && block.label === undefined;
    if (review !== undefined && (!hasOwnLabels || review.file !== block.file)) {
      yield* review.finish();
      review = undefined;
    }
    if (hasOwnLabels) review ??= new InputReview(block.file, options, shared);
    yield* review?.take(block) ?? [block];
  }
  if (review !== undefined) yield* review.finish();
  shared.sample?.check();
  yield* shared.merging?.finish() ?? [];
}
