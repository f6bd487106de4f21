// What the page and its server say to each other. The page imports only these types.

/** How a row came before the user. Only `random` rows are scored, since the others were chosen for being hard or rare. */
export type Origin = 'random' | 'picked' | 'searched' | 'reviewed';

/** A row's labels. An empty list is "none of these", and `null` is a skip. */
export type Verdict = readonly string[] | null;

export type Action =
  | {
      readonly type: 'answer';
      readonly row: string;
      readonly labels: Verdict;
      readonly origin: Origin;
      /** The `entry` of the card that was answered, so that an answer from another tab is never replaced unseen. */
      readonly seen?: number;
    }
  | { readonly type: 'add'; readonly label: string }
  /** Where `to` is a label already, this merges the two. */
  | { readonly type: 'rename'; readonly from: string; readonly to: string }
  | { readonly type: 'undo'; readonly entry: number };

/** One row, as the page shows it. */
export interface Card {
  /** Names the row by its text, so it stays valid when the data is sorted or gains rows. */
  readonly row: string;
  readonly id: string;
  readonly text: string;
  /** The number of characters that were left off the end of the text. */
  readonly cut: number;
  readonly fields: readonly (readonly [name: string, value: string])[];
  readonly origin: Origin;
  /** Best first. */
  readonly suggestions: readonly string[];
  /** Absent where the row has neither a label nor an answer. */
  readonly labels?: Verdict;
  /** The position in the journal of the row's latest answer. */
  readonly entry?: number;
}

export interface LabelCount {
  readonly label: string;
  readonly key?: string;
  readonly rows: number;
}

/** The estimate of a model that was trained on `labelled` rows. */
export interface EstimatePoint {
  readonly labelled: number;
  /** The number of rows that it was measured on. */
  readonly scored: number;
  readonly accuracy: number;
  readonly interval: readonly [low: number, high: number];
}

export interface Outlook {
  /** Oldest first. The last point is the current estimate. */
  readonly curve: readonly EstimatePoint[];
  /** Whether more labels still help, or why there is no estimate, in a sentence or two. */
  readonly advice: string;
}

export interface PageState {
  /** Names the journal. A page that gets another is looking at another job, and loads itself again. */
  readonly session: string;
  /** What the downloads are called. */
  readonly fileNames: { readonly table: string; readonly model: string };
  /** The command that trains a model on the table. */
  readonly command: string;
  readonly multiLabel: boolean;
  /** Whether nearly all texts fit in a few lines. */
  readonly hasShortTexts: boolean;
  /** In the order in which they were added. */
  readonly labels: readonly LabelCount[];
  readonly counts: {
    readonly rows: number;
    readonly labelled: number;
    readonly none: number;
    readonly skipped: number;
  };
  /** Only in a review. */
  readonly review?: { readonly suspects: number; readonly checked: number };
  /** Absent when no row is left. */
  readonly next?: Card;
  /** What Undo would take back. */
  readonly undo?: { readonly entry: number; readonly description: string };
  readonly outlook: Outlook;
  /** Why the table could not be written, until it has been. */
  readonly tableProblem?: string;
}

/** The first rows of a search or of the history. */
export interface Listing {
  readonly cards: readonly Card[];
  readonly hasMore: boolean;
}
