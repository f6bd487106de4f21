import { BagwiseError } from '../../base/errors.js';
import { byCodePoint } from '../../base/labels.js';
import { checkLimit, LIMITS } from '../../base/limits.js';
import { counted, quoted } from '../../base/phrases.js';
import { spellingKey, speltAs } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import { isLearnOnly } from '../../learn/data/row-roles.js';
import type { Pile } from '../../node/files/pile.js';
import { Draw } from '../../picking/draw.js';
import { Refusal } from '../../web/refusals.js';
import type { Action, Origin } from '../protocol.js';
import type { Journal } from '../store/journal.js';
import { Answers, described } from './answers.js';
import { type Offer, Queue } from './queue.js';
import { RowKeys } from './row-keys.js';

export interface SessionSettings {
  readonly seed: number;
  readonly isReview: boolean;
  /** What the table calls "none of these", with one label a text. */
  readonly outside: string;
  readonly learnOnlyColumn: string;
  /** What stands between the labels of one cell. Without it, they are written as a JSON list. */
  readonly labelSeparator: string | undefined;
}

type AnswerAction = Extract<Action, { type: 'answer' }>;

/** A pile and what the user has said of it. Nothing changes here until the journal has it on the disk. */
export class Session {
  readonly draw: Draw;
  readonly keys: RowKeys;
  readonly queue: Queue;
  readonly multiLabel: boolean;
  answers: Answers;
  readonly #given = new Map<number, readonly string[]>();
  #acting: Promise<unknown> = Promise.resolve();

  constructor(
    readonly pile: Pile,
    readonly journal: Journal,
    readonly settings: SessionSettings,
  ) {
    const hasSeveral = journal.entries.some((entry) => entry.type === 'answer' && Number(entry.labels?.length) > 1);
    this.multiLabel = pile.multiLabel || hasSeveral;
    this.draw = new Draw(pile.rows, settings.seed);
    this.keys = new RowKeys(this.draw.fingerprints);
    this.queue = new Queue(settings.isReview ? undefined : this.draw);
    for (const [row, { labels }] of pile.rows.entries()) {
      if (labels !== undefined)
        this.#given.set(
          row,
          labels.filter((label) => label !== settings.outside),
        );
    }
    this.answers = this.#replay();
  }

  /** Refuses data that lacks texts which were answered, since the table would lose their labels. */
  checkData(): void {
    const { size } = this.answers.missing;
    if (size === 0) return;
    const problem = `the data lacks ${counted(size, 'text')} that this journal has answers for.`;
    const remedy = `Give the same data and ${option('textColumn')} as before, or choose another output. With ${option('force', true)}, those answers stay in the journal and leave the table.`;
    throw new BagwiseError('mismatch', `${problem} ${remedy}`, { file: this.journal.path });
  }

  /** Adds the labels that are named and those of the data. One that the user has renamed does not come back. */
  async introduce(named: readonly string[]): Promise<void> {
    const renamed = new Set(this.journal.entries.flatMap((entry) => (entry.type === 'rename' ? entry.from : [])));
    const inData = [...new Set([...this.answers.labelled.values()].flat())].sort(byCodePoint);
    const wanted = speltAs(
      [...this.answers.labels.keys(), ...inData],
      named.filter((label) => !renamed.has(label)),
    );
    const labels = [...new Set([...wanted, ...inData])].filter(
      (label) => !this.answers.labels.has(label) && label !== this.settings.outside,
    );
    checkLimit(labels.length, LIMITS.labels);
    const entry = { type: 'labels', labels } as const;
    if (labels.length > 0) this.answers.apply(entry, await this.journal.append(entry));
  }

  /** Whether a row is kept out of the estimate, because it was not drawn at random. */
  isLearnOnly(row: number): boolean {
    const wasChosen = !this.#given.has(row) && this.answers.byRow.get(row)?.origin !== 'random';
    return wasChosen || isLearnOnly(this.pile.rows[row], this.settings.learnOnlyColumn);
  }

  /** A row's labels as training takes them. */
  trainingLabels(labels: readonly string[]): readonly string[] {
    return labels.length === 0 && !this.multiLabel ? [this.settings.outside] : labels;
  }

  /** The label that stands for "none of these", if any row has it. */
  get outsideInUse(): string | undefined {
    const isUsed = !this.multiLabel && [...this.answers.labelled.values()].some((labels) => labels.length === 0);
    return isUsed ? this.settings.outside : undefined;
  }

  current(): Offer | undefined {
    return this.queue.current(this.answers, () => [...this.answers.labelled.keys()].some(this.isLearnOnly, this));
  }

  /**
   * After a restart, a page that is still open keeps its text: the user may be about to answer it. A text that this
   * process has offered stays where it is in the queue, since the page may have asked just before an undo.
   */
  keepShowing(key: string, origin: Origin): void {
    const row = this.keys.rowOf(key);
    if (row === undefined || this.answers.byRow.has(row) || this.queue.hasOffered(row)) return;
    if (this.settings.isReview === this.answers.labelled.has(row)) this.queue.bringBack(row, origin);
  }

  rowOf(key: string): number {
    const row = this.keys.rowOf(key);
    if (row === undefined) throw new Refusal('not-found', 'the data has no such text.');
    return row;
  }

  /** Resolves once the action is on the disk. Actions run one at a time, and one that is sent twice counts once. */
  act(action: Action): Promise<void> {
    const done = this.#acting.then(() => this.#act(action));
    this.#acting = done.catch(() => {});
    return done;
  }

  async #act(action: Action): Promise<void> {
    if (!this.#isNew(action)) return;
    const entry = await this.journal.append(action);
    if (action.type !== 'undo') return this.answers.apply(action, entry);
    const undone = this.answers.undoable.at(-1)?.action;
    this.answers = this.#replay();
    if (undone?.type === 'answer') this.queue.bringBack(this.rowOf(undone.row), undone.origin);
  }

  #replay(): Answers {
    return new Answers({ given: this.#given, rowOf: (key) => this.keys.rowOf(key) }, this.journal.entries);
  }

  /** Whether an action would change anything. One that does not fit the present state is refused. */
  #isNew(action: Action): boolean {
    switch (action.type) {
      case 'answer':
        return this.#isNewAnswer(action);
      case 'add':
        this.#checkName(action.label);
        return !this.answers.labels.has(action.label);
      case 'rename':
        this.#checkKnown(action.from);
        this.#checkName(action.to, action.from);
        return action.from !== action.to;
      case 'undo':
        if (this.answers.undoable.at(-1)?.entry === action.entry) return true;
        if (!this.answers.undoable.some(({ entry }) => entry === action.entry)) return false;
        throw new Refusal('conflict', 'another tab has gone on since. Undo again to take back its last step.');
    }
  }

  #isNewAnswer({ row, labels, seen }: AnswerAction): boolean {
    for (const label of labels ?? []) this.#checkKnown(label);
    if (!this.multiLabel && Number(labels?.length) > 1) throw new Refusal('bad-request', 'a text takes one label.');
    const earlier = this.answers.byRow.get(this.rowOf(row));
    if (earlier === undefined) return true;
    if (JSON.stringify(earlier.labels) === JSON.stringify(labels)) return false;
    if (earlier.entry === seen) return true;
    const answer = quoted(described(earlier.labels));
    throw new Refusal('conflict', `that text had the answer ${answer} already. You can change it in the history.`);
  }

  #checkKnown(label: string): void {
    if (!this.answers.labels.has(label)) throw new Refusal('conflict', `there is no label ${quoted(label)} now.`);
  }

  /** `train` reads "Price" and "price" as one label, so the app must not offer both. */
  #checkName(label: string, replaced?: string): void {
    const isTwin = (other: string): boolean => spellingKey(other) === spellingKey(label);
    if (isTwin(this.settings.outside)) {
      throw new Refusal('bad-request', `${quoted(label)} is the name for texts that fit no label. Choose another.`);
    }
    if (this.answers.labels.has(label)) return;
    const twin = [...this.answers.labels.keys()].find((other) => other !== replaced && isTwin(other));
    if (twin !== undefined) throw new Refusal('bad-request', `there is a label ${quoted(twin)} already. Spell it so.`);
  }
}
