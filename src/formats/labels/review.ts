// Some things about an input's labels show only across rows: that cells hold several, that a text has a row for each
// of its labels, or that the last row is a total. The first rows of each input are read here to find them.

import { type Controls, inform } from '../../base/controls.js';
import { BagwiseError, placed } from '../../base/errors.js';
import { listed, quoted } from '../../base/phrases.js';
import { combineRules } from '../../base/relabelling/rules.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import { isLongForm } from '../../learn/data/long-form.js';
import { attempt } from '../detect/attempt.js';
import { SAMPLE_RECORDS } from '../detect/line-formats.js';
import type { ReadSettings } from '../options.js';
import { BLOCK_BYTES, type Block, bytesIn, rowsIn } from '../pipeline/blocks.js';
import { decoderOf, parseBlock } from '../pipeline/parse-block.js';
import { WarningTally } from '../pipeline/parse-warnings.js';
import type { Needs, ParsedRow } from '../pipeline/rows.js';
import { sliceBlock } from '../pipeline/split-block.js';
import { type Dialect, splitCells } from '../table/delimited.js';
import type { TableSchema } from '../table/rows.js';
import { isTotal } from '../table/totals.js';
import { LabelCheck } from './block-labels.js';
import { findJoining } from './joined.js';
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

/** The cells of a table's record, and its line. */
function recordAt(block: Block, index: number): { cells: readonly string[]; line: number } | undefined {
  if (!('schema' in block) || block.schema.format !== 'table') return undefined;
  if (block.kind === 'records') return { cells: block.records[index] as string[], line: block.lines[index] };
  const { records, file, schema } = block;
  const cells = attempt(() => splitCells(decoderOf(records, file)(index), schema.dialect as Dialect));
  return cells && { cells, line: records.firstLine + records.spans[3 * index + 2] };
}

/** One input's blocks. They are held back until there are enough rows to judge by. */
class InputReview {
  #held: Block[] | undefined = [];
  #separator: string | undefined;
  #merger: RepeatMerger | undefined;
  #last: Block | undefined;
  /** The labels of the first rows, but for those of a row that looks like a total. */
  #labels = new Set<string>();
  readonly #tally = new WarningTally();

  constructor(
    readonly file: string,
    private readonly options: ReviewOptions,
    /** The labels of the model and of earlier inputs. This input adds its own. */
    private readonly known: Set<string>,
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
    if (this.#merger === undefined || this.#last === undefined) return;
    this.#tally.report(this.options);
    yield* blocksOfRows(this.#merger.rows, { ...this.#last, layout: { ...this.#last.layout, listsLabels: true } });
  }

  async *#release(): AsyncIterable<Block> {
    const held = this.#held;
    if (held === undefined) return;
    this.#held = undefined;
    await this.#decide(held);
    for (const block of held) yield* this.#pass(block);
  }

  /** The first rows. What is wrong with them is left for the reading proper to report. */
  async #sample(blocks: readonly Block[], check?: LabelCheck): Promise<ParsedRow[]> {
    const options = { needs: { labels: this.options.needs.labels, fields: false }, skipBadRows: true };
    const rows: ParsedRow[] = [];
    for (const block of blocks) {
      const wanted = Math.min(rowsIn(block), SAMPLE_RECORDS - rows.length);
      if (wanted === 0) continue;
      const part = wanted < rowsIn(block) ? sliceBlock(block, 0, wanted) : block;
      const parsed = await parseBlock(check ? part : { ...part, labelRules: AS_WRITTEN }, options).catch(
        (error: unknown) => {
          if (!(error instanceof BagwiseError)) throw error;
        },
      );
      if (parsed === undefined) break;
      rows.push(...parsed.entries);
      for (const met of parsed.warnings.labels ?? []) check?.add(met);
    }
    return rows;
  }

  async #decide(held: readonly Block[]): Promise<void> {
    const { settings, remembered, needs } = this.options;
    const [first] = held;
    const rows = (await this.#sample(held)).filter(
      ({ text, labels = [] }) => !isTotal([text]) && !isTotal([...labels, text]),
    );
    this.#labels = new Set(rows.flatMap(({ labels }) => labels ?? []));
    const labels = [...this.#labels];
    const schema = 'schema' in first && first.schema.format !== 'lines' ? first.schema : undefined;
    const isFastText = schema?.format === 'fasttext';
    const hasLists = first.layout.listsLabels || rows.some((row) => (row.labels?.length ?? 0) > 1);
    if (
      schema &&
      !schema.labelSeparator &&
      !first.labelRules?.exactLabels &&
      (isFastText || !hasLists || labels.every((label) => label.startsWith('[')))
    ) {
      const joining = findJoining(labels, [...this.known]);
      if (joining?.isClear) this.#separator = joining.separator;
      else if (isFastText)
        checkFastTextCommas(
          labels.filter((label) => !this.known.has(label)),
          first,
        );
    }
    if (this.#separator !== undefined)
      inform(this.options, `${this.file}: labels are split at ${quoted(this.#separator)}`);
    else for (const label of labels) this.known.add(label);

    // A job that prints rows as it goes should not print any before it asks.
    if (needs.labels !== 'required') {
      const check = new LabelCheck();
      await this.#sample(
        held.map((block) => withSeparator(block, this.#separator)),
        check,
      );
      check.check();
    }
    const repeats = settings.repeats ?? remembered?.repeats;
    if (needs.everyRow || needs.labels === 'named' || repeats === 'keep') return;
    if (repeats === undefined && (hasLists || this.#separator !== undefined || !isLongForm(rows))) return;
    this.#merger = new RepeatMerger(rows);
    if (repeats === undefined)
      inform(
        this.options,
        `${this.file}: the rows of each text are merged. ${option('repeats', 'keep')} keeps them apart`,
      );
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
    if (this.#merger === undefined) return yield block;
    this.#last ??= block;
    const { needs, settings } = this.options;
    const { entries, warnings } = await parseBlock(
      { ...block, labelRules: AS_WRITTEN },
      { needs, skipBadRows: settings.skipBadRows },
    );
    this.#tally.add(warnings);
    for (const row of entries) this.#merger.add(row);
  }
}

/** The same blocks, each with its label rules and with what the first rows of its input showed. */
export async function* reviewLabels(blocks: AsyncIterable<Block>, options: ReviewOptions): AsyncIterable<Block> {
  const { settings, needs, remembered } = options;
  if (needs.labels === 'unused' || needs.rawNames !== undefined) return yield* blocks;
  const labelRules = options.labelRules ?? labelRulesOf(settings, needs, remembered);
  const known = new Set(remembered?.knownLabels);
  let review: InputReview | undefined;
  for await (const given of blocks) {
    const block = { ...given, labelRules };
    const hasOwnLabels = block.kind !== 'documents' && block.label === undefined;
    if (review !== undefined && (!hasOwnLabels || review.file !== block.file)) {
      yield* review.finish();
      review = undefined;
    }
    if (hasOwnLabels) review ??= new InputReview(block.file, options, known);
    yield* review?.take(block) ?? [block];
  }
  if (review !== undefined) yield* review.finish();
}
