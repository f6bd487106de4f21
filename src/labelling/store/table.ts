import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rename } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { type Controls, warn } from '../../base/controls.js';
import { type Amendments, amendingWriter, columnsOf } from '../../formats/answers/amended-rows.js';
import { formByEnding } from '../../formats/answers/output-forms.js';
import type { Pile } from '../../node/files/pile.js';
import type { OutputFile } from '../../node/store/output-file.js';
import { statOrNothing } from '../../node/store/output-path.js';
import { systemError } from '../../node/system-error.js';
import type { Session } from '../session/session.js';

/** The table is made in pieces of about this many characters, and requests are answered between them. */
const PIECE = 2 ** 16;

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

async function columnsIn({ rows, layout }: Pile): Promise<string[]> {
  const columns = new Set(layout.names);
  for (const [at, row] of rows.entries()) {
    for (const name of columnsOf(row)) columns.add(name);
    if (at % 2000 === 0) await new Promise(setImmediate);
  }
  return [...columns];
}

/** The output: the data's own table, with the labels. It is made afresh from the journal each time. */
export class LabelledTable {
  readonly path: string;
  /** Those of the data, once they have been gathered. */
  #ownColumns: readonly string[] | undefined;

  constructor(
    private readonly file: OutputFile,
    private readonly session: Session,
    private readonly controls: Controls,
  ) {
    this.path = file.path;
  }

  /** Replaces the table, whole or not at all. */
  async write(): Promise<void> {
    const { pile, journal, settings } = this.session;
    const { rows, layout, labelColumn } = pile;
    const form = formByEnding(this.path);
    this.#ownColumns ??= form === 'jsonl' ? [] : await columnsIn(pile);
    const added = settings.isReview ? [labelColumn] : [labelColumn, settings.learnOnlyColumn];
    const writer = amendingWriter(form, layout, [...new Set([...this.#ownColumns, ...added])]);
    await this.file.write(async (append) => {
      const hash = createHash('sha256');
      let piece = writer.header;
      for (let row = 0; row < rows.length; row++) {
        piece += writer.line(rows[row], this.#amendmentsOf(row));
        if (piece.length < PIECE && row + 1 < rows.length) continue;
        hash.update(piece);
        await append(piece);
        piece = '';
      }
      await this.#keepIfEdited();
      const digest = hash.digest('hex');
      if (!this.#hasWritten(digest)) await journal.append({ type: 'table', digest });
    });
  }

  /** Every row gets both columns, so that a reader finds them in the first rows. */
  #amendmentsOf(row: number): Amendments {
    const { session } = this;
    const { labelColumn } = session.pile;
    const { isReview, learnOnlyColumn, labelSeparator } = session.settings;
    const labels = session.answers.labelled.get(row);
    if (labels === undefined) return isReview ? {} : { [labelColumn]: null, [learnOnlyColumn]: null };
    const isJoined = labelSeparator !== undefined && labels.length > 0 && !labels.join('').includes(labelSeparator);
    const cell = !session.multiLabel
      ? session.trainingLabels(labels)[0]
      : isJoined
        ? labels.join(labelSeparator)
        : labels;
    return { [labelColumn]: cell, [learnOnlyColumn]: isReview ? undefined : session.isLearnOnly(row) };
  }

  #hasWritten(digest: string): boolean {
    return this.session.journal.entries.some((entry) => entry.type === 'table' && entry.digest === digest);
  }

  /** Someone may have corrected the table in a spreadsheet. Their work is not in the journal, and must not be lost. */
  async #keepIfEdited(): Promise<void> {
    const { path } = this;
    const isOurs = this.session.journal.entries.some(({ type }) => type === 'table');
    try {
      if (!isOurs || !statOrNothing(path)?.size || this.#hasWritten(await digestOf(path))) return;
      const nameOf = (count: number): string => path.replace(/(\.\w+)?$/, `.edited-${count}$1`);
      let count = 1;
      while (statOrNothing(nameOf(count)) !== undefined) count++;
      await rename(path, nameOf(count));
      const remedy = 'To go on from it, label that file into a new one.';
      warn(this.controls, `another program changed ${path}. That version is now ${nameOf(count)}. ${remedy}`);
    } catch (error) {
      throw systemError(error, path);
    }
  }
}
