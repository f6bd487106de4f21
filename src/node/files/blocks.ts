import { type Controls, inform } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import { AS_WRITTEN, reviewLabels } from '../../formats/labels/review.js';
import type { ReadSettings } from '../../formats/options.js';
import { BLOCK_BYTES, type Block, type RawDocument, rowsIn } from '../../formats/pipeline/blocks.js';
import { parseBlock } from '../../formats/pipeline/parse-block.js';
import type { Needs } from '../../formats/pipeline/rows.js';
import type { InputRequest } from '../../formats/pipeline/text-batches.js';
import { contentsOf, formatOf, labelInPath } from './batches.js';
import { openBytes } from './bytes.js';
import { type Input, nameOf, totalSize } from './input.js';
import { listInputs } from './inputs.js';

/** One pass over some inputs. */
interface Pass extends Controls {
  readonly settings: ReadSettings;
  readonly needs: Needs;
  /** A model's columns. */
  readonly remembered?: ColumnChoices;
}

const DOCUMENTS_A_BLOCK = 1000;

/** Gathers small files into blocks. */
class DocumentPile {
  #documents: RawDocument[] = [];
  #bytes = 0;

  constructor(private readonly names: readonly string[]) {}

  get isEmpty(): boolean {
    return this.#documents.length === 0;
  }

  get isFull(): boolean {
    return this.#bytes >= BLOCK_BYTES || this.#documents.length >= DOCUMENTS_A_BLOCK;
  }

  add(document: RawDocument): void {
    this.#documents.push(document);
    this.#bytes += document.bytes.length;
  }

  take(firstRow: number): Block {
    const documents = this.#documents.splice(0);
    this.#bytes = 0;
    return {
      kind: 'documents',
      documents,
      layout: { names: this.names },
      file: documents[0].file,
      label: undefined,
      firstRow,
    };
  }
}

function requestFor(input: Input, label: string | undefined, pass: Pass): InputRequest {
  const { needs, remembered, onNote } = pass;
  const settings = input.isSplit ? { ...pass.settings, split: undefined } : pass.settings;
  const request = {
    given: settings,
    remembered,
    rawNames: needs.rawNames,
    keep: needs.keep,
    hasNoText: needs.hasNoText,
    labels: label === undefined ? needs.labels : 'unused',
  };
  return { file: nameOf(input), settings, needs, request, isLabelled: label !== undefined, onNote };
}

/** Whether a table's first rows have nothing but texts and ids. */
async function holdsOnlyTexts(input: Input, pass: Pass): Promise<boolean> {
  const needs: Needs = { labels: 'optional', fields: true };
  const alone = { ...input, fallbackLabel: undefined };
  for await (const block of blocksOf([alone], { settings: pass.settings, remembered: pass.remembered, needs })) {
    const { entries } = await parseBlock(block, { needs, skipBadRows: true });
    if (entries.some(({ labels, fields = {} }) => labels !== undefined || Object.keys(fields).length > 0)) return false;
    if (entries.length > 0) break;
  }
  return true;
}

/**
 * The folders whose sub-folders label their tables. That is so only if no table has another column, for in
 * `2023/tickets.csv` and `2024/tickets.csv` the labels are in the tables, even if one year has none yet.
 */
async function foldersOfLabels(inputs: readonly Input[], pass: Pass): Promise<Set<string | undefined>> {
  if (pass.needs.labels === 'unused' || pass.settings.labelColumn !== undefined) return new Set();
  const bases = new Set(inputs.filter(({ fallbackLabel }) => fallbackLabel !== undefined).map(({ base }) => base));
  for (const input of inputs) {
    // What is wrong with a table is reported when it is read.
    if (bases.has(input.base) && !(await holdsOnlyTexts(input, pass).catch(() => false))) bases.delete(input.base);
  }
  for (const base of bases) inform(pass, `${base}: the tables have no labels, so their sub-folders' names are taken`);
  return bases;
}

/** Reads the inputs in turn, and cuts them into blocks. Reports the stage `reading`, in bytes. */
async function* blocksOf(inputs: readonly Input[], pass: Pass): AsyncIterable<Block> {
  const { needs, onProgress } = pass;
  const total = inputs.some(({ size }) => size === undefined) ? undefined : totalSize(inputs);
  const pile = new DocumentPile(
    inputs.some(({ label }) => label !== undefined) ? ['id', 'label', 'text'] : ['id', 'text'],
  );
  let done = 0;
  let nextRow = 1;
  function counted(block: Block): Block {
    nextRow += rowsIn(block);
    onProgress?.({ stage: 'reading', done, total });
    return block;
  }

  const labelling = await foldersOfLabels(inputs, pass);
  for (const input of inputs) {
    if (input.note !== undefined) inform(pass, input.note);
    const label = input.label ?? (labelling.has(input.base) ? input.fallbackLabel : labelInPath(input));
    const reading = requestFor(input, label, pass);
    const { file, settings } = reading;
    const opened = await openBytes(input, (bytes) => (done += bytes));
    try {
      const format = await formatOf(input, opened.bytes, reading);
      if (settings.split !== undefined && format !== 'reuters' && format !== 'json') {
        throw new BagwiseError(
          'bad-option',
          `${file} has no splits. Leave out ${option('split')}, or name the folder that holds them.`,
        );
      }
      if (settings.split === undefined && format === 'reuters' && needs.labels === 'required') {
        inform(
          pass,
          `Every Reuters story is read. For a part of the ModApte split, pass ${option('split', 'train')} or ${option('split', 'test')}.`,
        );
      }
      for await (const part of contentsOf(input, opened, format, reading)) {
        const isBatch = 'kind' in part;
        if (!isBatch) pile.add(part);
        // A mail on a pipe is answered at once.
        if (!pile.isEmpty && (isBatch || pile.isFull || input.size === undefined)) yield counted(pile.take(nextRow));
        if (isBatch) yield counted({ ...part, file: part.file ?? file, label, firstRow: nextRow });
      }
    } finally {
      opened.close();
    }
  }
  if (!pile.isEmpty) yield counted(pile.take(nextRow));
  onProgress?.({ stage: 'reading', done: total ?? done, total: total ?? done });
}

async function* withLabelsFrom(path: string, inputs: readonly Input[], pass: Pass): AsyncIterable<Block> {
  const { joinLabels, LABEL_TABLE_NEEDS } = await import('../../formats/labels/labels-from.js');
  const { settings, needs } = pass;
  // The texts may be in a format, a sheet or a split that the table of labels does not share. Its id may have another name.
  const own = {
    ...settings,
    format: undefined,
    sheet: undefined,
    split: undefined,
    textColumn: undefined,
    repeats: 'keep' as const,
    idColumn: undefined,
  };
  const labelPass = { ...pass, settings: own, needs: LABEL_TABLE_NEEDS, onProgress: undefined };
  const labels = reviewLabels(blocksOf(await listInputs([path], {}), labelPass), labelPass);
  const texts = blocksOf(inputs, { ...pass, needs: { ...needs, labels: 'unused', everyRow: true } });
  // The labels are settled by now, but a text may still have a row for each of them.
  yield* reviewLabels(joinLabels(texts, labels, pass), { ...pass, labelRules: AS_WRITTEN });
}

/** The blocks of the inputs, with their labels settled as far as the first rows allow. */
export async function* labelledBlocks(inputs: readonly Input[], pass: Pass): AsyncIterable<Block> {
  const { settings, needs } = pass;
  const isLive = needs.labels !== 'required' && inputs.some(({ size }) => size === undefined);
  const blocks =
    settings.labelsFrom === undefined || needs.labels === 'unused' || needs.rawNames !== undefined
      ? reviewLabels(blocksOf(inputs, pass), { ...pass, isLive })
      : withLabelsFrom(settings.labelsFrom, inputs, pass);
  let rows = 0;
  for await (const block of blocks) {
    rows += rowsIn(block);
    yield block;
  }
  if (rows > 0 || needs.labels !== 'required' || inputs.length === 0) return;
  const others = inputs.length > 1 ? ', and neither have the other inputs' : '';
  throw new BagwiseError('too-little-data', `this has no rows${others}. Check the path and ${option('format')}.`, {
    file: nameOf(inputs[0]),
  });
}
