import type { Document } from '../../base/documents.js';
import type { Job } from '../../base/jobs.js';
import type { DecisionOptions } from '../../model/decision.js';
import { type Explanation, explain } from '../../model/explain/explanation.js';
import type { Model } from '../../model/model.js';
import type { Prediction } from '../../model/prediction.js';
import { receiveModel, type SentModel } from '../../model/sharing.js';

export interface Question {
  readonly documents: readonly Document[];
  readonly options: DecisionOptions;
  /** Also explain the first document. */
  readonly explains?: boolean;
}

export interface Answers {
  readonly predictions: Prediction[];
  readonly explanation?: Explanation;
}

export function answersTo({ classifier }: Model, { documents, options, explains }: Question): Answers {
  for (const scorer of classifier.scorers) scorer.expect?.(documents);
  return {
    predictions: documents.map((document) => classifier.predict(document, options)),
    explanation: explains ? explain(classifier, documents[0], options).explanation : undefined,
  };
}

/** Answers a server's requests on another thread. */
export const answerJob: Job<SentModel, Question, Answers, void> = {
  name: 'answer',
  async start(sent) {
    const model = await receiveModel(sent);
    return { step: (question) => answersTo(model, question), finish() {} };
  },
};
