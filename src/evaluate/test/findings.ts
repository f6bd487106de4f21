import type { Row } from '../../base/documents.js';
import { type Answer, isAnswered, isOutside, isRight, judged, labelsOf } from '../../metrics/answer.js';
import { evaluationOf, type TestResult } from '../../metrics/evaluation.js';
import type { Probabilities } from '../../metrics/ranking.js';
import { Tally, type TallyData } from '../../metrics/tally.js';
import { Slices, sliceOf } from '../slices.js';
import { type Mistake, Mistakes, surestMistakes } from './mistakes.js';

/** What scoring some documents gives, as plain data. */
export interface PartialResult {
  readonly tally: TallyData;
  /** Of the rows that training did not have. It may be absent where that is all of them. */
  readonly unseen?: TallyData;
  /** One for each value of the column that `by` names. */
  readonly slices?: readonly (readonly [value: string, tally: TallyData])[];
  /** Surest first. Empty unless they were asked for. */
  readonly mistakes: readonly Mistake[];
}

/** An evaluation with what lies behind it, for printers and reports. */
export interface Findings extends PartialResult {
  readonly evaluation: TestResult;
}

/** What a printer or a report wants beyond the evaluation. */
export interface DetailOptions {
  readonly mistakes?: boolean;
}

export interface CollectorOptions extends DetailOptions {
  /** The label of rows that fit no label. */
  readonly outside?: string;
  /** The kept column whose values each get figures of their own. */
  readonly by?: string;
}

/** What only a model can say of a row. */
interface ModelDetails {
  readonly probabilities?: Probabilities;
  readonly isSeen?: boolean;
}

/** Scores answers against the truth. */
export class ResultCollector {
  readonly #outside: string | undefined;
  readonly #by: string | undefined;
  readonly #unseen: Tally;
  #seen: Tally | undefined;
  readonly #slices: Slices<Tally>;
  readonly #mistakes: Mistakes | undefined;

  constructor({ mistakes, outside, by }: CollectorOptions = {}) {
    this.#outside = outside;
    this.#by = by;
    this.#unseen = new Tally(outside);
    this.#slices = new Slices(() => new Tally(outside));
    this.#mistakes = mistakes ? new Mistakes() : undefined;
  }

  /** Says whether the answer was right. For a row that fits no label, that means that it was withheld. */
  add(
    row: Pick<Row, 'id' | 'text' | 'unjudged' | 'kept'>,
    truth: readonly string[],
    answer: Answer,
    { probabilities, isSeen }: ModelDetails = {},
  ): boolean {
    const { unjudged } = row;
    const outside = this.#outside;
    if (isSeen) this.#seen ??= new Tally(outside);
    ((isSeen && this.#seen) || this.#unseen).add(truth, answer, { unjudged, probabilities });
    // Slices go without the rankings, whose memory would otherwise grow with their number.
    if (this.#by !== undefined) this.#slices.at(sliceOf(row.kept?.[this.#by])).add(truth, answer, { unjudged });
    const right = isOutside(truth, outside) ? !isAnswered(answer, outside) : isRight(truth, answer, unjudged);
    if (!right && this.#mistakes !== undefined) {
      const given = judged(labelsOf(answer), unjudged);
      this.#mistakes.add({ id: row.id, text: row.text, truth, answer: given, confidence: answer.confidence });
    }
    return right;
  }

  result(): PartialResult {
    const unseen = this.#unseen.toJSON();
    return {
      ...(this.#seen ? { tally: Tally.sum([unseen, this.#seen.toJSON()]), unseen } : { tally: unseen }),
      ...(this.#by !== undefined && { slices: talliesOf(this.#slices) }),
      mistakes: this.#mistakes?.surest() ?? [],
    };
  }
}

function talliesOf(slices: Slices<Tally>): PartialResult['slices'] {
  return slices.sorted().map(([value, tally]) => [value, tally.toJSON()]);
}

export function addResults(parts: readonly PartialResult[]): PartialResult {
  if (parts.length === 1) return parts[0];
  const slices = new Slices(() => new Tally());
  for (const [value, tally] of parts.flatMap((part) => part.slices ?? [])) slices.at(value).merge(tally);
  return {
    tally: Tally.sum(parts.map((part) => part.tally)),
    ...(parts.some((part) => part.unseen) && { unseen: Tally.sum(parts.map((part) => part.unseen ?? part.tally)) }),
    ...(parts.some((part) => part.slices) && { slices: talliesOf(slices) }),
    mistakes: surestMistakes(parts.flatMap((part) => part.mistakes)),
  };
}

/** `groups` is the number of independent rows, as `evaluationOf` takes it. */
export function findingsOf(parts: readonly PartialResult[], beta: number, groups?: number): Findings {
  const result = addResults(parts);
  const { tally, unseen, slices } = result;
  const ofAll = evaluationOf(tally, beta, groups);
  const evaluation = {
    ...ofAll,
    ...(unseen && { unseen: unseen === tally ? ofAll : evaluationOf(unseen, beta) }),
    ...(slices && { by: slices.map(([value, ofSlice]) => ({ value, ...evaluationOf(ofSlice, beta) })) }),
  };
  return { ...result, evaluation };
}
