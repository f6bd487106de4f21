import type { Row } from '../../base/documents.js';
import { BagwiseError, templateOf } from '../../base/errors.js';
import { asFlag, worded } from '../../base/remedies.js';
import { threadHandle, type WorkerHandle } from '../../node/threads/worker-handle.js';
import { type AdviceSetup, adviceJob, type Labelling, type Questions, type Replies } from '../../picking/advice-job.js';
import type { EstimatePoint, Outlook } from '../protocol.js';
import type { Session } from '../session/session.js';
import { estimateToCome, FEWEST_SCORED, outlookOf } from './outlook.js';

/** Enough to last a quick user through a slow training. */
const PICKS = 30;
/** The curve gets a point each time the labels have grown by this factor. */
const CURVE_STEP = 1.1;

/** A row without the source text that it was parsed from, which the other thread does not need. */
const bare = ({ id, text, fields, kept, file, line }: Row): Row => ({
  id,
  text,
  fields,
  kept,
  file,
  line,
  labels: undefined,
});

/** Trains on another thread, and brings the session its picks and its estimate. Nothing waits for it. */
export class Advisor {
  readonly #candidates: readonly number[];
  readonly #thread: WorkerHandle<object, unknown, void>;
  readonly #sent = new Set<number>();
  #latest: EstimatePoint | undefined;
  #obstacle: string | undefined;

  constructor(
    private readonly session: Session,
    settings: Omit<AdviceSetup, 'candidates'>,
  ) {
    const { draw, answers, pile } = session;
    this.#candidates = session.settings.isReview ? [] : draw.candidates(draw.textsOf(answers.labelled.keys()));
    const setup: AdviceSetup = { ...settings, candidates: this.#candidates.map((row) => bare(pile.rows[row])) };
    this.#thread = threadHandle({ job: adviceJob.name, setup }, () => []);
  }

  get outlook(): Outlook {
    const scored = this.#scoredRows();
    return outlookOf(this.#recorded(), this.#latest, scored < FEWEST_SCORED ? estimateToCome(scored) : this.#obstacle);
  }

  /** Learns from the answers so far. A failure shows in the outlook, and labelling goes on. */
  async update(): Promise<void> {
    try {
      if (this.#candidates.length > 0) await this.#pick();
      await this.#estimate();
    } catch (error) {
      const isEarly = error instanceof BagwiseError && error.code === 'too-little-data';
      this.#obstacle = `${isEarly ? 'There is no estimate yet' : 'Training failed'}: ${worded(templateOf(error), asFlag)}`;
    }
  }

  /** The model that `train` gives for the table as it is now. */
  model(): Promise<Uint8Array<ArrayBuffer>> {
    return this.#ask('model', {});
  }

  close(): Promise<unknown> {
    return this.#thread.close();
  }

  async #pick(): Promise<void> {
    const { answers, draw, queue } = this.session;
    const answered = draw.textsOf([...answers.byRow.keys(), ...answers.labelled.keys()]);
    const taken = new Set(this.#candidates.flatMap((row, candidate) => (answered.has(row) ? candidate : [])));
    const picked = await this.#ask('pick', { named: [...answers.labels.keys()], taken, count: PICKS });
    queue.picks = picked.map(({ candidate, suggestions }) => ({
      row: this.#candidates[candidate],
      origin: 'picked',
      suggestions,
    }));
  }

  async #estimate(): Promise<void> {
    const { answers, journal } = this.session;
    const labelled = answers.labelled.size;
    if (this.#scoredRows() < FEWEST_SCORED) return;
    const estimate = await this.#ask('estimate', {});
    if (estimate === undefined) return;
    this.#obstacle = undefined;
    this.#latest = { labelled, scored: estimate.documents, accuracy: estimate.accuracy, interval: estimate.interval };
    if (labelled < CURVE_STEP * (this.#recorded().at(-1)?.labelled ?? 0)) return;
    // A full disk shows with the next answer. Here it costs only a point of the curve.
    await journal.append({ type: 'estimate', ...this.#latest }).catch(() => {});
  }

  #scoredRows(): number {
    return [...this.session.answers.labelled.keys()].filter((row) => !this.session.isLearnOnly(row)).length;
  }

  #recorded(): EstimatePoint[] {
    return this.session.journal.entries.filter((entry) => entry.type === 'estimate');
  }

  #ask<Topic extends keyof Questions>(topic: Topic, question: Questions[Topic]): Promise<Replies[Topic]> {
    const { session } = this;
    const rows = [...session.answers.labelled].sort(([a], [b]) => a - b);
    const labelling: Labelling = {
      newRows: new Map(
        rows.filter(([row]) => !this.#sent.has(row)).map(([row]) => [row, bare(session.pile.rows[row])]),
      ),
      labelled: rows.map(([row, labels]) => [row, session.trainingLabels(labels), session.isLearnOnly(row)]),
      multiLabel: session.multiLabel,
      outside: session.outsideInUse,
    };
    for (const row of labelling.newRows.keys()) this.#sent.add(row);
    return this.#thread.step({ topic, ...labelling, ...question }) as Promise<Replies[Topic]>;
  }
}
