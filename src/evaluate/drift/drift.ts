import { CONTROLS, type Controls, inform } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { refuseUnknown } from '../../base/options.js';
import { counted, grouped } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { type Count, effectSize, isSignificant } from '../../metrics/share-change.js';
import { Model } from '../../model/model.js';
import { columnsToKeep, costOf, type SentModel, sendModel } from '../../model/sharing.js';
import { type NewTerm, newTermsOf } from './new-terms.js';
import { type AnswerCounts, addTraffic, type Traffic, trafficJob } from './traffic.js';

export interface DriftOptions extends Controls {
  /** The texts of an earlier period. Without them, the examples are held against what the model expects. */
  baseline?: Examples;
}

/** A share of the texts, beside what it was expected to be. */
export interface WatchedShare {
  readonly share: number;
  /** Absent where neither a baseline nor the model gives one. */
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
const LEVEL = 0.002;
/** With enough rows any change is significant, so it must also be this large. See `effectSize`. */
const LEAST_EFFECT = 0.15;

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

/** How much more of the baseline than of the data the model may have been trained on, before that skews the comparison. */
const MOST_EXTRA_SEEN = 0.1;

/** A model answers its own training rows too readily, so a baseline that it was trained on would make any traffic look strange. */
function answersToExpect(
  model: Model,
  now: Traffic,
  baseline: Traffic | undefined,
  controls: Controls,
): AnswerCounts | undefined {
  const stored = model.data.final?.expected;
  if (baseline === undefined) return stored;
  const { documents, unseen } = baseline;
  if (now.unseen.documents / now.documents - unseen.documents / documents <= MOST_EXTRA_SEEN) return baseline;
  const hasEnough = unseen.documents >= Math.min(documents / 2, 200);
  const overlap = `the model was trained on ${grouped(documents - unseen.documents)} of the baseline's ${counted(documents, 'text')}`;
  const fallback = stored === undefined ? 'are not judged' : 'are held against what the model expects';
  inform(
    controls,
    `${overlap}, so the shares answered and unfamiliar ${hasEnough ? 'are held against the others' : fallback}.`,
  );
  return hasEnough ? unseen : stored;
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
  const answers = answersToExpect(model, now, baseline, controls);
  // A model that has stored no answers still knows how common its labels were in training.
  const { documents, labelDocuments } = model.trainedOn;
  const expected = baseline ?? model.data.final?.expected ?? { documents, labels: labelDocuments };

  function watch(count: number, before: Count | undefined, level: number): WatchedShare {
    const share = count / now.documents;
    if (before === undefined) return { share, drifted: false };
    const found: Count = [count, now.documents];
    const drifted = Math.abs(effectSize(found, before)) >= LEAST_EFFECT && isSignificant(found, before, level);
    return { share, expected: before[0] / before[1], drifted };
  }
  const answered = watch(now.answered, answers && [answers.answered, answers.documents], LEVEL);
  const unfamiliar = watch(now.unfamiliar, answers && [answers.unfamiliar, answers.documents], LEVEL);
  const labels = model.labels.map((label, at, all) => ({
    label,
    ...watch(now.labels[at], [expected.labels[at], expected.documents], LEVEL / all.length),
  }));
  const textsOf = ({ sample }: Traffic): string[] => sample.map(([, text]) => text);
  // A model that was learned from label names has no terms, so no word is new to it.
  const hasReference = baseline !== undefined || model.termCount > 0;
  const newTerms = !hasReference
    ? []
    : newTermsOf(model.classifier, textsOf(now), baseline && textsOf(baseline), LEVEL);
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
