import type { Document } from '../base/documents.js';
import { isAgainstRest, naiveBayes } from '../counts/naive-bayes.js';
import type { Analyser } from '../text/analyser.js';
import { isEvidence } from '../text/evidence.js';
import type { Bag, Vocabulary } from '../text/vocabulary/bag.js';
import { createVocabulary } from '../text/vocabulary/vocabulary.js';
import { weightsOf } from '../weights/linear.js';
import type { Link } from '../weights/probabilities.js';
import { scoreBag, withRows } from '../weights/scorer.js';
import type { Weights } from '../weights/weights.js';
import { Decider, type DecisionOptions, type Scored, UNCALIBRATED } from './decision.js';
import { type ModelData, taskOf } from './model-data.js';
import type { Prediction } from './prediction.js';

export function linkOf({ learned }: Pick<ModelData, 'learned'>, isCalibrated: boolean): Link {
  if (taskOf({ learned }).multiLabel) return 'sigmoid';
  const hasOwnOdds = 'counts' in learned && isAgainstRest(learned.counts, learned.settings);
  return hasOwnOdds && !isCalibrated ? 'shared-sigmoid' : 'softmax';
}

/** A model's data made ready to answer: text to bag, bag to scores, scores to a prediction. */
export class Classifier {
  readonly analyser: Analyser;
  readonly labels: readonly string[];
  readonly weights: Weights;
  readonly #alwaysAnswers: boolean;
  readonly #decider: Decider;
  readonly #scores: Float64Array;
  #vocabulary: Vocabulary | undefined;

  constructor(data: Pick<ModelData, 'learned' | 'final'>, analyser: Analyser) {
    const { learned, final } = data;
    const { labels, method } = taskOf(data);
    this.analyser = analyser;
    this.labels = labels;
    this.weights = withRows(
      'counts' in learned ? naiveBayes(learned.counts, learned.settings) : weightsOf(learned.linear),
    );
    this.#alwaysAnswers = method === 'majority';
    this.#decider = new Decider(labels, linkOf(data, final !== undefined), final?.trust ?? UNCALIBRATED);
    this.#scores = new Float64Array(labels.length);
  }

  /** The next call reuses the bag. */
  bagOf(document: Document): Bag {
    this.#vocabulary ??= createVocabulary(this.analyser, this.weights.terms);
    return this.#vocabulary.bagOf(document);
  }

  /** The next call reuses the scores. */
  score(bag: Bag): Scored {
    scoreBag(this.weights, bag, this.#scores);
    const hasEvidence = this.#alwaysAnswers || isEvidence(bag, this.weights.terms, this.analyser.settings);
    return { scores: this.#scores, length: bag.size, hasEvidence };
  }

  decide(bag: Bag, options: DecisionOptions): Prediction {
    return this.#decider.decide(this.score(bag), options);
  }
}
