/** What a classifier said of one document. A model's prediction is one. */
export interface Answer {
  /** `null` where a system gave no label at all. */
  readonly best: string | null;
  /** Scored in place of `best`, from which it differs where a label has a threshold of its own. */
  readonly predicted?: string | null;
  /** A multi-label answer, which is scored in place of both. */
  readonly predictedLabels?: readonly string[];
  /** With one label a document, the probability of the label that is scored. */
  readonly confidence?: number;
  /** Why the classifier would not answer. */
  readonly abstained?: string | null;
  /** Gives the probability of a multi-label answer's `best`. */
  readonly top?: readonly { readonly probability: number }[];
  readonly familiarity?: number;
}

/** The labels that an answer is scored on. */
export function labelsOf({ best, predicted, predictedLabels }: Answer): readonly string[] {
  const label = predicted ?? best;
  return predictedLabels ?? (label === null ? [] : [label]);
}

/** Leaves out the labels that nobody judged for a row. */
export function judged(labels: readonly string[], unjudged: readonly string[] | undefined): readonly string[] {
  return unjudged === undefined ? labels : labels.filter((label) => !unjudged.includes(label));
}

/** Whether two lists, neither of which repeats a label, hold the same labels. */
export function sameLabels(first: readonly string[], second: readonly string[]): boolean {
  return first.length === second.length && first.every((label) => second.includes(label));
}

/** Whether an answer gives exactly the true labels, among those that were judged. */
export function isRight(truth: readonly string[], answer: Answer, unjudged?: readonly string[]): boolean {
  return sameLabels(judged(labelsOf(answer), unjudged), truth);
}

/** Whether a row's labels say that it fits none of a model's. */
export function isOutside(truth: readonly string[], outside: string | undefined): boolean {
  return truth.length === 1 && truth[0] === outside;
}

/** Whether a user would get a label. A model that learned the `outside` label like any other refuses by giving it. */
export function isAnswered(answer: Answer, outside?: string): boolean {
  const given = labelsOf(answer);
  return !answer.abstained && given.length > 0 && !isOutside(given, outside);
}
