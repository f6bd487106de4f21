// The part of `compare` that runs on each thread: two models' answers to the same rows, counted.

import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import { type Answer, isAnswered, isOutside, judged, labelsOf, sameLabels } from '../../metrics/answer.js';
import type { Model } from '../../model/model.js';
import { receiveModel, type SentModel } from '../../model/sharing.js';
import { Evaluator, type EvaluatorOptions, type EvaluatorSummary } from '../test/evaluator.js';

/** A row to which the two models give different labels. */
export interface ChangedRow {
  readonly id: string;
  readonly text: string;
  readonly truth?: readonly string[];
  readonly old: readonly string[];
  readonly new: readonly string[];
  /** `changed` where the row has no label, or both models are wrong. */
  readonly change: 'fixed' | 'broken' | 'changed';
}

/** Of some rows, how many pass a test with the old model alone, with the new one alone, and with both. */
export interface PairedCounts {
  documents: number;
  onlyOld: number;
  onlyNew: number;
  both: number;
}

export interface ComparerSummary {
  readonly old: EvaluatorSummary;
  readonly new: EvaluatorSummary;
  readonly documents: number;
  readonly changedAnswers: number;
  /** Right labels among all rows and among those that neither model was trained on, then right and wrong answers. */
  readonly pairs: Record<'all' | 'unseen' | 'answeredRight' | 'answeredWrong', PairedCounts>;
}

export interface ComparerSetup {
  readonly models: readonly [old: SentModel, next: SentModel];
  readonly scoring: EvaluatorOptions;
}

const noPairs = (): PairedCounts => ({ documents: 0, onlyOld: 0, onlyNew: 0, both: 0 });

function addPair(counts: PairedCounts, withOld: boolean, withNew: boolean): void {
  counts.documents++;
  if (withOld || withNew) counts[!withNew ? 'onlyOld' : !withOld ? 'onlyNew' : 'both']++;
}

class Comparer {
  readonly #evaluators: readonly Evaluator[];
  readonly #outside: string | undefined;
  readonly #pairs = { all: noPairs(), unseen: noPairs(), answeredRight: noPairs(), answeredWrong: noPairs() };
  #documents = 0;
  #changedAnswers = 0;

  constructor(models: readonly Model[], scoring: EvaluatorOptions) {
    this.#evaluators = models.map((model) => new Evaluator(model, { ...scoring, findsSeen: true }));
    this.#outside = scoring.outside;
  }

  /** Counts a row, and gives it back if its labels changed. */
  add(row: Row): ChangedRow | undefined {
    const [truth] = this.#evaluators.map((evaluator) => evaluator.truthOf(row));
    if (truth === undefined && row.labels !== undefined) return undefined;
    const { answers, change } = truth === undefined ? this.#answer(row) : this.#score(row, truth);
    const [before, after] = answers.map((answer) => judged(labelsOf(answer), row.unjudged));
    const [answeredBefore, answeredAfter] = answers.map((answer) => isAnswered(answer, this.#outside));
    const isSame = sameLabels(before, after);
    this.#documents++;
    if (answeredBefore !== answeredAfter || (answeredAfter && !isSame)) this.#changedAnswers++;
    return isSame ? undefined : { id: row.id, text: row.text, truth, old: before, new: after, change };
  }

  summary(): ComparerSummary {
    const [old, next] = this.#evaluators.map((evaluator) => evaluator.summary());
    return { old, new: next, documents: this.#documents, changedAnswers: this.#changedAnswers, pairs: this.#pairs };
  }

  #answer(row: Row): { answers: Answer[]; change: ChangedRow['change'] } {
    try {
      return { answers: this.#evaluators.map((evaluator) => evaluator.answerTo(row)), change: 'changed' };
    } catch (error) {
      throw locate(error, row);
    }
  }

  #score(row: Row, truth: readonly string[]): { answers: Answer[]; change: ChangedRow['change'] } {
    const [old, next] = this.#evaluators.map((evaluator) => evaluator.score(row, truth));
    const answers = [old.answer, next.answer];
    const fits = !isOutside(truth, this.#outside);
    const [wasRight, isRight] = [fits && old.right, fits && next.right];
    const [wasAnswered, isNowAnswered] = answers.map((answer) => isAnswered(answer, this.#outside));
    if (fits) addPair(this.#pairs.all, wasRight, isRight);
    if (fits && !old.isSeen && !next.isSeen) addPair(this.#pairs.unseen, wasRight, isRight);
    addPair(this.#pairs.answeredRight, wasAnswered && wasRight, isNowAnswered && isRight);
    addPair(this.#pairs.answeredWrong, wasAnswered && !wasRight, isNowAnswered && !isRight);
    return { answers, change: wasRight === isRight ? 'changed' : isRight ? 'fixed' : 'broken' };
  }
}

/** A thread that already holds the models passes them, and loads none. */
export function compareJob(held?: readonly Model[]): Job<ComparerSetup, readonly Row[], ChangedRow[], ComparerSummary> {
  return {
    name: 'compare',
    async start(setup) {
      const models = held ?? (await Promise.all(setup.models.map(receiveModel)));
      const comparer = new Comparer(models, setup.scoring);
      return {
        step(rows) {
          for (const scorer of models.flatMap(({ classifier }) => classifier.scorers)) scorer.expect?.(rows);
          return rows.flatMap((row) => comparer.add(row) ?? []);
        },
        finish: () => comparer.summary(),
      };
    },
  };
}
