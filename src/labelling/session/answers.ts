import { quoted } from '../../base/phrases.js';
import type { Action, LabelCount, Origin, Verdict } from '../protocol.js';
import type { JournalEntry } from '../store/journal.js';

export interface RecordedAnswer {
  readonly labels: Verdict;
  /** Of the row's first answer. Changing one's mind does not change how the row was chosen. */
  readonly origin: Origin;
  /** Its position in the journal. */
  readonly entry: number;
}

type Undoable = Exclude<Action, { type: 'undo' }>;

/** What the journal's entries apply to. */
interface Start {
  /** The labels that the data came with, by row. */
  readonly given: ReadonlyMap<number, readonly string[]>;
  rowOf(key: string): number | undefined;
}

/** Letters are left for typing a label's name. */
const KEYS = [...'1234567890'];

export function described(labels: Verdict): string {
  return labels === null ? 'skip' : labels.join(', ') || 'none of these';
}

/** The labels and answers that a journal adds up to. */
export class Answers {
  /** Each label with its key, in the order in which they were added. */
  labels = new Map<string, string | undefined>();
  /** By row, in the order of each row's first answer. */
  readonly byRow = new Map<number, RecordedAnswer>();
  /** Every row that has labels now, from the data or from an answer. */
  readonly labelled: Map<number, readonly string[]>;
  /** What can be undone, oldest first. */
  readonly undoable: { readonly entry: number; readonly action: Undoable; readonly description: string }[] = [];
  /** The keys of answered rows that the data no longer has. */
  readonly missing = new Set<string>();
  /** The labels of the data, under their present names. A skip goes back to them. */
  readonly #given: Map<number, readonly string[]>;
  readonly #start: Start;

  constructor(start: Start, entries: readonly JournalEntry[]) {
    this.#start = start;
    this.#given = new Map(start.given);
    this.labelled = new Map(start.given);
    const undone = new Set(entries.flatMap((entry) => (entry.type === 'undo' ? entry.entry : [])));
    for (const [at, entry] of entries.entries()) if (!undone.has(at)) this.apply(entry, at);
  }

  /** Takes in one more entry. An undo has no effect here: it needs a new `Answers` from the whole journal. */
  apply(action: JournalEntry, entry: number): void {
    if (action.type === 'labels') {
      for (const label of action.labels) this.#add(label);
    } else if (action.type === 'add') {
      this.#add(action.label);
      this.undoable.push({ entry, action, description: `adding ${quoted(action.label)}` });
    } else if (action.type === 'rename') {
      const verb = this.labels.has(action.to) ? 'merging' : 'renaming';
      this.#rename(action.from, action.to);
      this.undoable.push({ entry, action, description: `${verb} ${quoted(action.from)}` });
    } else if (action.type === 'answer') {
      const row = this.#start.rowOf(action.row);
      if (row === undefined) return void this.missing.add(action.row);
      this.byRow.set(row, { labels: action.labels, origin: this.byRow.get(row)?.origin ?? action.origin, entry });
      const labels = action.labels ?? this.#given.get(row);
      if (labels === undefined) this.labelled.delete(row);
      else this.labelled.set(row, labels);
      this.undoable.push({ entry, action, description: described(action.labels) });
    }
  }

  labelCounts(): LabelCount[] {
    const rows = new Map<string, number>();
    for (const labels of this.labelled.values()) for (const one of labels) rows.set(one, (rows.get(one) ?? 0) + 1);
    return Array.from(this.labels, ([label, key]) => ({ label, key, rows: rows.get(label) ?? 0 }));
  }

  #add(label: string): void {
    if (this.labels.has(label)) return;
    const taken = new Set(this.labels.values());
    const free = KEYS.filter((key) => !taken.has(key));
    // On a scale of 0 to 5, the key 3 must give the label 3.
    this.labels.set(label, free.includes(label) ? label : free[0]);
  }

  #rename(from: string, to: string): void {
    if (this.labels.has(to)) this.labels.delete(from);
    else this.labels = new Map(Array.from(this.labels, ([label, key]) => [label === from ? to : label, key]));
    const renamed = (labels: readonly string[]): string[] => [...new Set(labels.with(labels.indexOf(from), to))];
    for (const rows of [this.labelled, this.#given]) {
      for (const [row, labels] of rows) if (labels.includes(from)) rows.set(row, renamed(labels));
    }
    for (const [row, answer] of this.byRow) {
      if (answer.labels?.includes(from)) this.byRow.set(row, { ...answer, labels: renamed(answer.labels) });
    }
  }
}
