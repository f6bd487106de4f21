import type { Document } from '../base/documents.js';
import type { DecisionOptions } from '../model/decision.js';
import { type Explanation, explain } from '../model/explanation.js';
import type { Model } from '../model/model.js';
import type { Prediction } from '../model/prediction.js';
import { loadModel } from '../node/store/model-files.js';

export interface Question {
  readonly documents: readonly Document[];
  readonly options: DecisionOptions;
  /** Also explain the first document. */
  readonly explains?: boolean;
}

interface Answers {
  readonly predictions: Prediction[];
  readonly explanation?: Explanation;
}

/** One loaded model, and the way to ask it. */
export interface Answerer {
  readonly model: Model;
  answer(question: Question): Answers | Promise<Answers>;
}

export async function openAnswerer(path: string): Promise<Answerer> {
  const model = await loadModel(path);
  const { classifier } = model;
  return {
    model,
    answer: ({ documents, options, explains }) => ({
      predictions: documents.map((document) => classifier.predict(document, options)),
      explanation: explains ? explain(classifier, documents[0], options).explanation : undefined,
    }),
  };
}
