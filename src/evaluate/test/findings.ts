import { type Answer, isRight, labelsOf } from '../../metrics/answer.js';
import { type Evaluation, evaluationOf } from '../../metrics/evaluation.js';
import { Tally, type TallyData } from '../../metrics/tally.js';
import { type Mistake, Mistakes, surestMistakes } from './mistakes.js';

/** What marking some documents gives, as plain data. */
export interface PartialResult {
  readonly tally: TallyData;
  /** Surest first. Empty unless they were asked for. */
  readonly mistakes: readonly Mistake[];
}

/** An evaluation with what lies behind it, for printers and reports. */
export interface Findings extends PartialResult {
  readonly evaluation: Evaluation;
}

/** What a printer or a report wants beyond the evaluation. */
export interface DetailOptions {
  readonly mistakes?: boolean;
}

/** Marks answers against the truth. */
export class ResultCollector {
  readonly #tally = new Tally();
  readonly #mistakes: Mistakes | undefined;

  constructor({ mistakes }: DetailOptions = {}) {
    this.#mistakes = mistakes ? new Mistakes() : undefined;
  }

  add({ id, text }: { id: string; text: string }, truth: readonly string[], answer: Answer): void {
    this.#tally.add(truth, answer);
    if (this.#mistakes === undefined || isRight(truth, answer)) return;
    this.#mistakes.add({ id, text, truth, answer: labelsOf(answer), confidence: answer.confidence });
  }

  result(): PartialResult {
    return { tally: this.#tally.toJSON(), mistakes: this.#mistakes?.surest() ?? [] };
  }
}

export function findingsOf(parts: readonly PartialResult[], beta: number): Findings {
  const tally = Tally.sum(parts.map((part) => part.tally));
  const mistakes = surestMistakes(parts.flatMap((part) => part.mistakes));
  return { evaluation: evaluationOf(tally, beta), tally, mistakes };
}
