// Trains a final model on a thread of its own. The thread that asked for it polls for notes, progress and the result.
import type { Note, Progress } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import type { Job } from '../../base/jobs.js';
import type { ColumnChoices } from '../../base/source.js';
import type { PreparedEncoder } from '../../encoder/prepared-file.js';
import type { Recipe } from '../../learn/recipe.js';
import { trainOnRows } from '../../learn/train-rows.js';
import { threadedExecutor } from './executor.js';

export interface TrainSetup {
  /** Without its encoder, which is no plain data. */
  readonly recipe: Recipe;
  readonly encoder?: PreparedEncoder;
  readonly columns: ColumnChoices;
  readonly threads: number;
}

/** What has happened since the last poll. */
export interface TrainingNews {
  readonly notes: Note[];
  readonly progress: Progress[];
  model?: Uint8Array;
}

/** An input is some more rows or, once all have come, `null` to poll. The first poll starts the training. */
export const trainJob: Job<TrainSetup, readonly Row[] | null, TrainingNews | undefined, void> = {
  name: 'train',
  async start({ recipe, encoder: prepared, columns, threads }) {
    const encoder = prepared && new (await import('../../encoder/encoder.js')).Encoder(prepared);
    const batches: (readonly Row[])[] = [];
    let news: TrainingNews = { notes: [], progress: [] };
    let wake = (): void => {};
    let training: Promise<void> | undefined;
    function tell(add: (unsent: TrainingNews) => unknown): void {
      add(news);
      wake();
    }
    async function train(): Promise<void> {
      const { model } = await trainOnRows(
        batches.splice(0).flat(),
        { ...recipe, encoder },
        { columns, executor: threadedExecutor(threads) },
        {
          onNote: (note) => tell(({ notes }) => notes.push(note)),
          onProgress: (step) => tell(({ progress }) => progress.push(step)),
        },
      );
      news.model = model.toBytes();
    }
    return {
      async step(rows) {
        if (rows !== null) return void batches.push(rows);
        const told = new Promise<void>((resolve) => (wake = resolve));
        training ??= train();
        // A failure waits until the notes before it have been sent.
        if (news.notes.length === 0) await Promise.race([told, training]);
        else training.catch(() => {});
        const sent = news;
        news = { notes: [], progress: [] };
        return sent;
      },
      finish() {},
    };
  },
};
