import { sum } from '../../base/arrays.js';
import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import type { Answer } from '../../metrics/answer.js';
import type { Probabilities } from '../../metrics/ranking.js';
import type { Classifier } from '../../model/classifier.js';
import type { DecisionOptions } from '../../model/decision.js';
import type { Model } from '../../model/model.js';
import type { Prediction } from '../../model/prediction.js';
import { hasSeen } from '../../model/seen.js';
import { receiveModel, type SentModel } from '../../model/sharing.js';
import { type Bag, tokensIn } from '../../text/vocabulary/bag.js';
import { addResults, type CollectorOptions, type PartialResult, ResultCollector } from './findings.js';

export interface EvaluatorOptions extends CollectorOptions {
  /** Score only these labels. */
  readonly labels?: readonly string[];
  /** In place of those that the model stores. */
  readonly thresholds?: DecisionOptions;
  /** Whether to tell the model's training rows from the others. Held-out rows need no such look-up. */
  readonly findsSeen?: boolean;
  /** Receives each row's prediction. Only for work on the calling thread. */
  readonly onPrediction?: (row: Row, prediction: Prediction) => void;
}

/** What evaluating some rows gives, as plain data. */
export interface EvaluatorSummary extends PartialResult {
  readonly unlabelled: number;
  /** Rows that `labels` left out. */
  readonly dropped: number;
  /** The tokens under each of the model's labels, to compare with its training data. */
  readonly labelTokens: readonly number[];
}

/** Puts labelled rows to a model, and scores its answers. */
export class Evaluator {
  readonly #model: Model;
  readonly #classifier: Classifier;
  readonly #options: EvaluatorOptions;
  readonly #decision: DecisionOptions;
  readonly #chosen: ReadonlySet<string | undefined> | undefined;
  readonly #hidesLabels: boolean;
  readonly #collector: ResultCollector;
  readonly #labelTokens: Map<string, number>;
  /** Of the latest answer. */
  readonly #probabilities: Probabilities;
  #unlabelled = 0;
  #dropped = 0;

  constructor(model: Model, options: EvaluatorOptions) {
    const { labels, multiLabel } = model;
    const { outside } = options;
    const chosen = options.labels && new Set([...options.labels, outside]);
    this.#model = model;
    this.#classifier = model.classifier;
    this.#probabilities = { labels, values: model.classifier.decider.probabilities };
    this.#options = options;
    this.#chosen = chosen;
    this.#hidesLabels = multiLabel && chosen !== undefined && labels.some((label) => !chosen.has(label));
    const familiarity = outside !== undefined && model.data.final?.policy.typicalities !== undefined;
    this.#decision = {
      ...options.thresholds,
      familiarity,
      top: this.#hidesLabels ? labels.length : multiLabel ? 1 : undefined,
    };
    this.#collector = new ResultCollector(options);
    this.#labelTokens = new Map(labels.map((label) => [label, 0]));
  }

  /** Whether the model was right, or nothing for a row that is not scored. A `bag` saves tokenising the row. */
  add(row: Row, bag?: Bag): boolean | undefined {
    const truth = this.truthOf(row);
    return truth && this.score(row, truth, bag).right;
  }

  /** The labels that a row is scored on. A row that is not scored has none, and is counted as left out. */
  truthOf(row: Row): readonly string[] | undefined {
    const chosen = this.#chosen;
    const truth = chosen === undefined ? row.labels : row.labels?.filter((label) => chosen.has(label));
    if (truth === undefined) this.#unlabelled++;
    else if (chosen !== undefined && truth.length === 0 && !this.#model.multiLabel) this.#dropped++;
    else return truth;
    return undefined;
  }

  score(row: Row, truth: readonly string[], given?: Bag): { answer: Answer; right: boolean; isSeen: boolean } {
    try {
      const bag = given ?? this.#classifier.terms.bagOf(row);
      const tokens = tokensIn(bag);
      for (const label of truth) {
        const earlier = this.#labelTokens.get(label);
        if (earlier !== undefined) this.#labelTokens.set(label, earlier + tokens);
      }
      const answer = this.answerTo(row, bag);
      const isSeen = this.#options.findsSeen === true && hasSeen(this.#model, row, bag);
      const right = this.#collector.add(row, truth, answer, { probabilities: this.#probabilities, isSeen });
      return { answer, right, isSeen };
    } catch (error) {
      throw locate(error, row);
    }
  }

  answerTo(row: Row, bag?: Bag): Answer {
    const prediction = this.#classifier.predict(row, this.#decision, bag);
    this.#options.onPrediction?.(row, prediction);
    return this.#hidesLabels ? this.#withChosenLabels(prediction) : prediction;
  }

  summary(): EvaluatorSummary {
    const labelTokens = [...this.#labelTokens.values()];
    return { ...this.#collector.result(), unlabelled: this.#unlabelled, dropped: this.#dropped, labelTokens };
  }

  #withChosenLabels(prediction: Prediction): Answer {
    const isChosen = (label: string): boolean => this.#chosen?.has(label) === true;
    const top = prediction.top?.filter(({ label }) => isChosen(label));
    const predictedLabels = prediction.predictedLabels?.filter(isChosen);
    return { ...prediction, top, best: top?.[0]?.label ?? null, predictedLabels };
  }
}

export function addEvaluatorSummaries(parts: readonly EvaluatorSummary[]): EvaluatorSummary {
  return {
    ...addResults(parts),
    unlabelled: sum(parts.map((part) => part.unlabelled)),
    dropped: sum(parts.map((part) => part.dropped)),
    labelTokens: parts[0].labelTokens.map((_, label) => sum(parts.map((part) => part.labelTokens[label]))),
  };
}

export interface EvaluatorSetup extends EvaluatorOptions {
  readonly model: SentModel;
}

/** Scores the rows that one thread gets. A thread that already holds the model passes it, and loads none. */
export function evaluateJob(held?: Model): Job<EvaluatorSetup, readonly Row[], void, EvaluatorSummary> {
  return {
    name: 'evaluate',
    async start(setup) {
      const { labels, thresholds, mistakes, outside, by } = setup;
      const model = held ?? (await receiveModel(setup.model));
      const evaluator = new Evaluator(model, { labels, thresholds, mistakes, outside, by, findsSeen: true });
      return {
        step(rows) {
          for (const scorer of model.classifier.scorers) scorer.expect?.(rows);
          for (const row of rows) evaluator.add(row);
        },
        finish: () => evaluator.summary(),
      };
    },
  };
}
