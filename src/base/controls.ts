import { asProperty, worded } from './remedies.js';

/** How far a long call has come. `done` and `total` count in a unit of the stage's own. */
export interface Progress {
  readonly stage: string;
  readonly done: number;
  /** Unknown for a pipe or an iterator. */
  readonly total?: number;
}

/** Something that the user should know, which did not stop the job. */
export interface Note {
  readonly level: 'info' | 'warning';
  readonly message: string;
  /** @internal The message before its options are worded. */
  readonly template: string;
}

/** What every long call takes, beside its own options. */
export interface Controls {
  onProgress?: (progress: Progress) => void;
  /** Receives what the command prints on standard error: the columns that were taken, rows that were skipped. */
  onNote?: (note: Note) => void;
  signal?: AbortSignal;
  /** The most threads to use, where the runtime has them. The default is the cores available. It never changes a result. */
  threads?: number;
}

/** The keys of `Controls`, for `refuseUnknown`. */
export const CONTROLS: Record<keyof Controls, true> = { onProgress: true, onNote: true, signal: true, threads: true };

function noteOf(level: Note['level'], template: string): Note {
  return { level, message: worded(template, asProperty), template };
}

export function warn({ onNote }: Controls, template: string): void {
  onNote?.(noteOf('warning', template));
}

export function inform({ onNote }: Controls, template: string): void {
  onNote?.(noteOf('info', template));
}
