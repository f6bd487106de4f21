import { type Controls, inform, warn } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { option } from '../../base/remedies.js';
import type { ColumnChoices } from '../../base/source.js';
import { formatByEnding } from '../../formats/detect/endings.js';
import type { ReadSettings } from '../../formats/options.js';
import { BLOCK_BYTES, type Block, type RawDocument, rowsIn } from '../../formats/pipeline/blocks.js';
import type { Needs } from '../../formats/pipeline/rows.js';
import { contentsOf, formatOf } from './batches.js';
import { openBytes } from './bytes.js';
import { type Input, nameOf } from './inputs.js';

/** One pass over some inputs. */
export interface Pass extends Controls {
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

function warnOfTablesInFolders(inputs: readonly Input[], pass: Pass): void {
  const isTable = ({ within, path }: Input): boolean =>
    within === 'folder' && ![undefined, 'mail', 'mbox', 'html'].includes(formatByEnding(path));
  const table = pass.settings.format === undefined ? inputs.find(isTable) : undefined;
  if (table === undefined) return;
  const remedy = `To read the rows of such files, name them, or pass ${option('format', formatByEnding(table.path))}.`;
  warn(pass, `${table.path} is in a folder, where each file is one text. ${remedy}`);
}

/** Reads the inputs in turn, and cuts them into blocks. Reports the stage `reading`, in bytes. */
export async function* blocksOf(inputs: readonly Input[], pass: Pass): AsyncIterable<Block> {
  const { settings, needs, remembered, onNote, onProgress } = pass;
  const total = inputs.some(({ size }) => size === undefined)
    ? undefined
    : inputs.reduce((sum, { size = 0 }) => sum + size, 0);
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

  warnOfTablesInFolders(inputs, pass);
  for (const input of inputs) {
    const { label } = input;
    const file = nameOf(input);
    const request = {
      given: settings,
      remembered,
      rawNames: needs.rawNames,
      keep: needs.keep,
      labels: label === undefined ? needs.labels : 'unused',
    };
    const reading = { file, settings, needs, request, isLabelled: label !== undefined, onNote };
    const opened = await openBytes(input, (bytes) => (done += bytes));
    try {
      const format = await formatOf(input, opened.bytes, reading);
      if (settings.split !== undefined && format !== 'reuters') {
        throw new BagwiseError(
          'bad-option',
          `${option('split')} is only for Reuters-21578 files (.sgm), and ${file} is not one.`,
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
        if (isBatch) yield counted({ ...part, file, label, firstRow: nextRow });
      }
    } finally {
      opened.close();
    }
  }
  if (!pile.isEmpty) yield counted(pile.take(nextRow));
  onProgress?.({ stage: 'reading', done: total ?? done, total: total ?? done });
}
