import { basename } from 'node:path';
import { templateOf } from '../base/errors.js';
import { asFlag, shellWord, worded } from '../base/remedies.js';
import type { Advisor } from './advice/advisor.js';
import { Background } from './background.js';
import type { Action, PageState } from './protocol.js';
import { cardOf, hasShortTexts } from './session/cards.js';
import type { Session } from './session/session.js';
import type { LabelledTable } from './store/table.js';

const TABLE_REST = { shortestMs: 2000, timesTheWork: 10 };
const TRAINING_REST = { shortestMs: 300, timesTheWork: 2 };

/** A running app without its HTTP: a session, and the table and the advice that follow it in the background. */
export class Workspace {
  readonly #saving = new Background(() => this.#writeTable(), TABLE_REST);
  readonly #advising = new Background(() => this.advisor.update(), TRAINING_REST);
  #tableFailure: unknown;

  /** `trainFlags` are what `train` needs to read the table and to learn as the app does. */
  constructor(
    readonly session: Session,
    readonly table: LabelledTable,
    readonly advisor: Advisor,
    private readonly trainFlags: readonly string[],
  ) {
    this.#saving.request();
    this.#advising.request();
  }

  async act(action: Action): Promise<void> {
    await this.session.act(action);
    this.#saving.request();
    this.#advising.request();
  }

  state(): PageState {
    const { session } = this;
    const { answers, journal, queue, multiLabel, outsideInUse: outside } = session;
    const { path } = this.table;
    const model = `${basename(path).replace(/\.\w+$/, '')}.bagwise`;
    const flags = [multiLabel && '--multi-label', outside && asFlag({ option: 'outside', value: outside })];
    const offer = session.current();
    const last = answers.undoable.at(-1);
    return {
      session: journal.id,
      fileNames: { table: basename(path), model },
      command: ['bagwise train', shellWord(path), ...this.trainFlags, ...flags, '-o', shellWord(model)]
        .filter(Boolean)
        .join(' '),
      multiLabel,
      hasShortTexts: hasShortTexts(session),
      labels: answers.labelCounts(),
      counts: {
        rows: session.pile.rows.length,
        labelled: answers.labelled.size,
        none: [...answers.labelled.values()].filter((labels) => labels.length === 0).length,
        skipped: [...answers.byRow.values()].filter(({ labels }) => labels === null).length,
      },
      review: session.settings.isReview
        ? { suspects: queue.picks.length, checked: queue.picks.filter(({ row }) => answers.byRow.has(row)).length }
        : undefined,
      next: offer && cardOf(session, offer),
      undo: last && { entry: last.entry, description: last.description },
      outlook: this.advisor.outlook,
      tableProblem: this.#tableFailure === undefined ? undefined : worded(templateOf(this.#tableFailure), asFlag),
    };
  }

  /** Resolves when the table on the disk has every answer. */
  async saveTable(): Promise<void> {
    await this.#saving.flush();
    if (this.#tableFailure !== undefined) throw this.#tableFailure;
  }

  async close(): Promise<void> {
    this.#advising.stop();
    this.#saving.stop();
    await Promise.all([this.saveTable(), this.advisor.close()]).finally(() => this.session.journal.close());
  }

  async #writeTable(): Promise<void> {
    try {
      await this.table.write();
      this.#tableFailure = undefined;
    } catch (error) {
      this.#tableFailure = error;
      // The disk may have room again later, or a spreadsheet may have closed the file.
      this.#saving.request();
    }
  }
}
