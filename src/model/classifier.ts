import type { Document } from '../base/documents.js';
import type { Analyser } from '../text/analyser.js';
import type { Bag } from '../text/vocabulary/bag.js';
import type { Link } from '../weights/probabilities.js';
import { typicalityOf } from '../weights/typicality.js';
import type { Scored, Scorer } from './components/component.js';
import type { TermScorer } from './components/terms.js';
import { Decider, type DecisionOptions } from './decision.js';
import type { Learned, ModelData } from './model-data.js';
import { UNCALIBRATED } from './policy.js';
import type { Prediction } from './prediction.js';

export function linkOf({ multiLabel, components }: Learned, isCalibrated: boolean): Link {
  if (multiLabel) return 'sigmoid';
  return components[0].isAgainstRest && !isCalibrated ? 'shared-sigmoid' : 'softmax';
}

/** A model's data made ready to answer: a document to scores, and scores to a prediction. */
export class Classifier {
  readonly analyser: Analyser;
  readonly labels: readonly string[];
  /** The first of `scorers`. */
  readonly terms: TermScorer;
  readonly scorers: readonly Scorer[];
  readonly decider: Decider;
  readonly #scored: Scored;
  readonly #measuresTypicality: boolean;

  /** Typicality takes time, so it is measured only where the policy uses it, or for fitting a policy. */
  constructor(
    data: Learned & Pick<ModelData, 'final'>,
    analyser: Analyser,
    { forPolicy = false }: { forPolicy?: boolean } = {},
  ) {
    const { labels, final } = data;
    const [first, ...others] = data.components;
    this.#measuresTypicality = forPolicy || final?.policy.typicalities !== undefined;
    this.analyser = analyser;
    this.labels = labels;
    this.terms = first.createScorer(analyser);
    this.scorers = [this.terms, ...others.map((component) => component.createScorer(analyser))];
    this.decider = new Decider(labels, linkOf(data, final !== undefined), final?.policy ?? UNCALIBRATED);
    this.#scored = {
      scores: new Float64Array(labels.length),
      length: 0,
      hasEvidence: false,
      knownShare: 0,
      typicality: 0,
    };
  }

  /** A caller that has the document's `bag` saves tokenising it. The next call reuses the result. */
  score(document: Document, bag: Bag = this.terms.bagOf(document)): Scored {
    const scored = this.#scored;
    scored.scores.fill(0);
    scored.hasEvidence = false;
    this.terms.addBag(bag, scored);
    if (this.#measuresTypicality) scored.typicality = typicalityOf(this.terms.weights.valuation, scored);
    for (let at = 1; at < this.scorers.length; at++) this.scorers[at].addScores(document, scored);
    return scored;
  }

  predict(document: Document, options: DecisionOptions, bag?: Bag): Prediction {
    return this.decider.decide(this.score(document, bag), options);
  }
}
