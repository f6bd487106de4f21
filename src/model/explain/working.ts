// Naive Bayes as it is worked by hand, read back from the weights that the model predicts with.
import type { Document } from '../../base/documents.js';
import { logPriors } from '../../counts/one-of.js';
import { displayTerm } from '../../text/terms.js';
import { termAt } from '../../text/vocabulary/term-list.js';
import { sigmoid, softplus } from '../../weights/probabilities.js';
import { valuesOf, weightOf } from '../../weights/scorer.js';
import { CountsComponent } from '../components/counts.js';
import type { Model } from '../model.js';

/** Every list of numbers has one for each label. */
export interface Working {
  readonly priors: Float64Array;
  /** P(term | label), and how many times it is multiplied in. */
  readonly terms: readonly { readonly term: string; readonly times: number; readonly likelihoods: Float64Array }[];
  /** For Bernoulli: Σ ln(1 - P(term | label)) over the terms that the text lacks. */
  readonly logAbsent?: Float64Array;
  readonly logJoints: Float64Array;
}

const JOINT_METHODS = ['multinomial', 'binary', 'bernoulli'];

/** Nothing for a model whose scores are not joint probabilities. */
export function workingOf({ classifier, data }: Model, document: Document): Working | undefined {
  const [terms] = data.components;
  if (!(terms instanceof CountsComponent && JOINT_METHODS.includes(data.method)) || terms.isAgainstRest)
    return undefined;
  const { counts, settings } = terms;
  const { weights } = classifier.terms;
  const bag = classifier.terms.bagOf(document);
  const logJoints = classifier.score(document, bag).scores.slice();
  const values = valuesOf(weights.valuation, bag);
  const rowOf = (id: number | undefined): Float64Array => weights.bias.map((_, label) => weightOf(weights, id, label));
  const factors = Array.from(bag.ids.subarray(0, bag.size), (id, at) => ({
    term: displayTerm(termAt(weights.terms, id)),
    times: values[at],
    row: rowOf(id),
  }));
  if (weights.chargesUnknown && bag.unknown > 0) {
    factors.push({ term: '(unknown)', times: bag.unknown, row: rowOf(undefined) });
  }
  // A Bernoulli weight is the log odds of the term, and any other its log probability.
  const isBernoulli = settings.method === 'bernoulli';
  const priors = logPriors(counts, settings);
  const absent = (joint: number, label: number): number =>
    factors.reduce((rest, { row }) => rest + softplus(-row[label]), joint - priors[label]);
  return {
    priors: priors.map(Math.exp),
    terms: factors.map(({ term, times, row }) => ({
      term,
      times,
      likelihoods: row.map(isBernoulli ? sigmoid : Math.exp),
    })),
    logAbsent: isBernoulli ? logJoints.map(absent) : undefined,
    logJoints,
  };
}
