import { CONTROLS, type Controls } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { refuseUnknown } from '../../base/options.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { effectSize, isSignificant } from '../../metrics/share-change.js';
import { Model } from '../../model/model.js';
import type { ExpectedAnswers } from '../../model/model-data.js';
import { columnsToKeep, costOf, type SentModel, sendModel } from '../../model/sharing.js';
import { type NewTerm, newTermsOf } from './new-terms.js';
import { addTraffic, type Traffic, trafficJob } from './traffic.js';

export interface DriftOptions extends Controls {
  /** The texts of an earlier period. Without them, the examples are held against what the model expects. */
  baseline?: Examples;
}

/** A share of the texts, beside what it was expected to be. */
export interface WatchedShare {
  readonly share: number;
  /** Absent where the model has stored no expectation, and there is no baseline. */
  readonly expected?: number;
  /** Whether the change is both large and more than luck. */
  readonly drifted: boolean;
}

/** How a period's texts differ from an earlier period's, or from what a model expects. */
export interface Drift {
  readonly documents: number;
  /** What the expected values come from, and how many rows that had. */
  readonly against: { readonly source: 'baseline' | 'model'; readonly documents: number };
  /** Whether any share or term has drifted. */
  readonly drifted: boolean;
  readonly answered: WatchedShare;
  /** Texts with a familiarity below 0.05 or, for a model without familiarity, with at least half their terms unknown. */
  readonly unfamiliar: WatchedShare;
  /** Each label's share of the texts, whether or not the model would withhold it. */
  readonly labels: readonly (WatchedShare & { readonly label: string })[];
  readonly newTerms: readonly NewTerm[];
}

/** The chance of a false alarm in each of four parts: the share answered, the share unfamiliar, all labels, all terms. */
const LEVEL = 0.001;
/** With enough rows any change is significant, so it must also be this large. See `effectSize`. */
const LEAST_EFFECT = 0.15;

type Expectation = Pick<ExpectedAnswers, 'documents' | 'labels'> & Partial<ExpectedAnswers>;

async function trafficOf(model: Model, examples: Examples, name: string, controls: Controls): Promise<Traffic> {
  const setup = {
    // Only a worker asks for the bytes.
    get model(): SentModel {
      return sendModel(model);
    },
  };
  const needs = {
    labels: false,
    fields: model.usesFields,
    columns: model.columns,
    keep: columnsToKeep(model),
    cost: costOf(model),
  };
  const traffic = addTraffic(
    await toSource(examples, controls).scan(trafficJob(model), setup, { ...controls, ...needs }),
  );
  if (traffic.documents === 0) throw new BagwiseError('too-little-data', `${name} has no rows.`);
  return traffic;
}

/** A model that has stored no answers still knows how common its labels were in training. */
function expectationOf({ data, trainedOn }: Model): Expectation {
  return data.final?.expected ?? { documents: trainedOn.documents, labels: trainedOn.labelDocuments };
}

/**
 * Says whether texts have moved away from an earlier period's, and which words show it. They need no labels.
 *
 * @example
 * const { drifted, newTerms } = await drift(model, read('this-week.jsonl'), { baseline: read('last-week.jsonl') });
 */
export async function drift(model: Model, examples: Examples, options: DriftOptions = {}): Promise<Drift> {
  if (!(model instanceof Model)) throw new BagwiseError('bad-option', 'drift takes a model, then examples.');
  refuseUnknown(options, { baseline: true }, CONTROLS);
  const { baseline: earlier, ...controls } = options;
  const baseline = earlier === undefined ? undefined : await trafficOf(model, earlier, option('baseline'), controls);
  const now = await trafficOf(model, examples, 'the data', controls);
  const expected: Expectation = baseline ?? expectationOf(model);

  function watch(count: number, before: number | undefined, level: number): WatchedShare {
    const share = count / now.documents;
    if (before === undefined) return { share, drifted: false };
    const counts = [
      [count, now.documents],
      [before, expected.documents],
    ] as const;
    const drifted = Math.abs(effectSize(...counts)) >= LEAST_EFFECT && isSignificant(...counts, level);
    return { share, expected: before / expected.documents, drifted };
  }
  const answered = watch(now.answered, expected.answered, LEVEL);
  const unfamiliar = watch(now.unfamiliar, expected.unfamiliar, LEVEL);
  const labels = model.labels.map((label, at, all) => ({
    label,
    ...watch(now.labels[at], expected.labels[at], LEVEL / all.length),
  }));
  const textsOf = ({ sample }: Traffic): string[] => sample.map(([, text]) => text);
  const newTerms = newTermsOf(model.classifier, textsOf(now), baseline && textsOf(baseline), LEVEL);
  return {
    documents: now.documents,
    against: { source: baseline ? 'baseline' : 'model', documents: expected.documents },
    drifted: [answered, unfamiliar, ...labels, ...newTerms].some(({ drifted }) => drifted),
    answered,
    unfamiliar,
    labels,
    newTerms,
  };
}
