import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import { type Answer, isRight } from '../../metrics/answer.js';
import type { Classifier } from '../../model/classifier.js';
import { load } from '../../model/load.js';
import type { Model } from '../../model/model.js';
import { type Bag, tokensIn } from '../../text/vocabulary/bag.js';
import { type DetailOptions, type PartialResult, ResultCollector } from './findings.js';

export interface EvaluatorOptions extends DetailOptions {
  /** Score only these labels. */
  readonly labels?: readonly string[];
}

/** What examining some rows gives, as plain data. */
export interface EvaluatorSummary extends PartialResult {
  readonly unlabelled: number;
  /** Rows that the exam's `labels` left out. */
  readonly dropped: number;
  /** The tokens under each of the model's labels, to compare with its training data. */
  readonly labelTokens: readonly number[];
}

/** Puts labelled rows to a model, and marks its answers. */
export class Evaluator {
  readonly #classifier: Classifier;
  readonly #multiLabel: boolean;
  readonly #chosen: ReadonlySet<string> | undefined;
  readonly #hidesLabels: boolean;
  readonly #collector: ResultCollector;
  readonly #labelTokens: Map<string, number>;
  #unlabelled = 0;
  #dropped = 0;

  constructor(model: Model, options: EvaluatorOptions) {
    const chosen = options.labels && new Set(options.labels);
    this.#classifier = model.classifier;
    this.#multiLabel = model.multiLabel;
    this.#chosen = chosen;
    this.#hidesLabels = chosen !== undefined && model.labels.some((label) => !chosen.has(label));
    this.#collector = new ResultCollector(options);
    this.#labelTokens = new Map(model.labels.map((label) => [label, 0]));
  }

  /** Whether the model was right, or nothing for a row that is not scored. A `bag` saves tokenising the row. */
  add(row: Row, bag?: Bag): boolean | undefined {
    const chosen = this.#chosen;
    const truth = chosen === undefined ? row.labels : row.labels?.filter((label) => chosen.has(label));
    if (truth === undefined) this.#unlabelled++;
    else if (chosen !== undefined && truth.length === 0 && !this.#multiLabel) this.#dropped++;
    else {
      try {
        return this.#score(row, truth, bag ?? this.#classifier.terms.bagOf(row));
      } catch (error) {
        throw locate(error, row);
      }
    }
    return undefined;
  }

  #score(row: Row, truth: readonly string[], bag: Bag): boolean {
    const tokens = tokensIn(bag);
    for (const label of truth) {
      const earlier = this.#labelTokens.get(label);
      if (earlier !== undefined) this.#labelTokens.set(label, earlier + tokens);
    }
    const answer = this.#answer(row, bag);
    this.#collector.add(row, truth, answer);
    return isRight(truth, answer);
  }

  #answer(row: Row, bag: Bag): Answer {
    const classifier = this.#classifier;
    if (!this.#multiLabel) return classifier.predict(row, {}, bag);
    if (!this.#hidesLabels) return classifier.predict(row, { top: 1 }, bag);
    const isChosen = (label: string): boolean => this.#chosen?.has(label) === true;
    const prediction = classifier.predict(row, { top: classifier.labels.length }, bag);
    const top = prediction.top?.filter(({ label }) => isChosen(label));
    return {
      ...prediction,
      top,
      best: top?.[0]?.label ?? null,
      predictedLabels: prediction.predictedLabels?.filter(isChosen),
    };
  }

  summary(): EvaluatorSummary {
    const labelTokens = [...this.#labelTokens.values()];
    return { ...this.#collector.result(), unlabelled: this.#unlabelled, dropped: this.#dropped, labelTokens };
  }
}

export interface EvaluatorSetup extends EvaluatorOptions {
  readonly model: Uint8Array;
}

/** Examines the rows that one thread gets. A thread that already holds the model passes it, and loads none. */
export function evaluateJob(held?: Model): Job<EvaluatorSetup, readonly Row[], void, EvaluatorSummary> {
  return {
    name: 'evaluate',
    async start(setup) {
      const evaluator = new Evaluator(held ?? (await load(setup.model)), setup);
      return {
        step(rows) {
          for (const row of rows) evaluator.add(row);
        },
        finish: () => evaluator.summary(),
      };
    },
  };
}
