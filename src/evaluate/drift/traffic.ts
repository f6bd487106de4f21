// One pass over a period's texts: how the model answers them, and a sample of the texts themselves.

import { sum } from '../../base/arrays.js';
import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import { byCodePoint } from '../../base/labels.js';
import { isAnswered, labelsOf } from '../../metrics/answer.js';
import type { DecisionOptions } from '../../model/decision.js';
import type { Model } from '../../model/model.js';
import { type ExpectedAnswers, UNFAMILIAR } from '../../model/model-data.js';
import { hasSeen } from '../../model/seen.js';
import { receiveModel, type SentModel } from '../../model/sharing.js';
import { halfSipHash } from '../../text/vocabulary/digests.js';

/** A text with its place in a random order that depends on the row alone, so that threads change nothing. */
type Drawn = readonly [rank: number, text: string];

export type AnswerCounts = Record<'documents' | 'answered' | 'unfamiliar', number>;

export interface Traffic extends ExpectedAnswers {
  /** Of the texts that the model was not trained on. */
  readonly unseen: AnswerCounts;
  readonly sample: readonly Drawn[];
}

const MOST_SAMPLED = 20_000;
const LONGEST_SAMPLED = 2000;

function firstDrawn(sample: Drawn[]): Drawn[] {
  return sample.sort((a, b) => a[0] - b[0] || byCodePoint(a[1], b[1])).slice(0, MOST_SAMPLED);
}

const encoder = new TextEncoder();
const key = new Uint8Array(512);

function rankOf({ id, text }: Row): number {
  return halfSipHash(key, 0, encoder.encodeInto(`${id.slice(-64)} ${text.slice(0, 64)}`, key).written);
}

class TrafficCounter {
  readonly #model: Model;
  readonly #options: DecisionOptions;
  readonly #given: Map<string, number>;
  readonly #seen: AnswerCounts = { documents: 0, answered: 0, unfamiliar: 0 };
  readonly #unseen: AnswerCounts = { ...this.#seen };
  #sample: Drawn[] = [];
  /** No text of a higher rank can enter the sample. */
  #lastRank = Number.POSITIVE_INFINITY;

  constructor(model: Model) {
    this.#model = model;
    this.#options = { familiarity: model.data.final?.policy.typicalities !== undefined };
    this.#given = new Map(model.labels.map((label) => [label, 0]));
  }

  add(row: Row): void {
    const { classifier } = this.#model;
    const bag = classifier.terms.bagOf(row);
    const prediction = classifier.predict(row, this.#options, bag);
    const { familiarity } = prediction;
    const counts = hasSeen(this.#model, row, bag) ? this.#seen : this.#unseen;
    counts.documents++;
    if (isAnswered(prediction)) counts.answered++;
    if (familiarity === undefined ? bag.unknown >= bag.size : familiarity < UNFAMILIAR) counts.unfamiliar++;
    for (const label of labelsOf(prediction)) this.#given.set(label, (this.#given.get(label) ?? 0) + 1);

    const rank = rankOf(row);
    if (rank > this.#lastRank) return;
    // A clone, since a slice of a string keeps alive the whole block that it was cut from.
    if (this.#sample.push([rank, structuredClone(row.text.slice(0, LONGEST_SAMPLED))]) < 2 * MOST_SAMPLED) return;
    this.#sample = firstDrawn(this.#sample);
    this.#lastRank = this.#sample[MOST_SAMPLED - 1][0];
  }

  summary(): Traffic {
    return {
      ...addCounts([this.#seen, this.#unseen]),
      unseen: this.#unseen,
      labels: [...this.#given.values()],
      sample: firstDrawn(this.#sample),
    };
  }
}

function addCounts(parts: readonly AnswerCounts[]): AnswerCounts {
  const total = (name: keyof AnswerCounts): number => sum(parts.map((part) => part[name]));
  return { documents: total('documents'), answered: total('answered'), unfamiliar: total('unfamiliar') };
}

export function addTraffic(parts: readonly Traffic[]): Traffic {
  return {
    ...addCounts(parts),
    unseen: addCounts(parts.map((part) => part.unseen)),
    labels: parts[0].labels.map((_, label) => sum(parts.map((part) => part.labels[label]))),
    sample: firstDrawn(parts.flatMap((part) => part.sample)),
  };
}

/** A thread that already holds the model passes it, and loads none. */
export function trafficJob(held?: Model): Job<{ readonly model: SentModel }, readonly Row[], void, Traffic> {
  return {
    name: 'traffic',
    async start(setup) {
      const model = held ?? (await receiveModel(setup.model));
      const counter = new TrafficCounter(model);
      function step(rows: readonly Row[]): void {
        for (const scorer of model.classifier.scorers) scorer.expect?.(rows);
        for (const row of rows) {
          try {
            counter.add(row);
          } catch (error) {
            throw locate(error, row);
          }
        }
      }
      return { step, finish: () => counter.summary() };
    },
  };
}
