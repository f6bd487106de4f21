import { sum } from '../../base/arrays.js';
import { CONTROLS, type Controls, inform } from '../../base/controls.js';
import { BagwiseError } from '../../base/errors.js';
import { refuseUnknown } from '../../base/options.js';
import { counted, grouped } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { type Count, effectSize, fisherTest, shareOf } from '../../metrics/share-change.js';
import { Model } from '../../model/model.js';
import type { ExpectedAnswers } from '../../model/model-data.js';
import { knowsItsRows } from '../../model/seen.js';
import { columnsToKeep, costOf, type SentModel, sendModel } from '../../model/sharing.js';
import { labelLevels } from './label-levels.js';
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

/** The chance of a false alarm from each part: less than 1% in all. */
const LEVELS = { answered: 0.001, unfamiliar: 0.002, labels: 0.004, terms: 0.002 };
/** With enough rows any change is significant, so it must also be this large. See `effectSize`. */
const LEAST_EFFECT = 0.15;
/** A rare label can triple and stay below that. It is enough that its share doubles or halves, and moves this far. */
const LEAST_LABEL_MOVE = 0.005;

const isLarge = (now: Count, before: Count): boolean => Math.abs(effectSize(now, before)) >= LEAST_EFFECT;

function isLargeForLabel(now: Count, before: Count): boolean {
  const [low, high] = [now, before].map(shareOf).sort((a, b) => a - b);
  return isLarge(now, before) || high - low >= Math.max(low, LEAST_LABEL_MOVE);
}

function watch(now: Count, before: Count, level: number, isLargeEnough: typeof isLarge): WatchedShare {
  const drifted = isLargeEnough(now, before) && fisherTest(now, before) < level;
  return { share: shareOf(now), expected: shareOf(before), drifted };
}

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

type LabelCounts = Pick<ExpectedAnswers, 'documents' | 'labels'>;

const countsOf = ({ documents, labels }: LabelCounts): Count[] => labels.map((count) => [count, documents]);

function trainingLabelsOf({ trainedOn }: Model): LabelCounts {
  return { documents: trainedOn.documents, labels: trainedOn.labelDocuments };
}

/** A model that was learned from label names alone has no shares to expect, until it is calibrated. */
function expectsAnything({ data, trainedOn }: Model): boolean {
  return data.final?.expected !== undefined || sum(trainedOn.labelDocuments) > 0;
}

/** The part of the training rows that may be among the periods' rows, for training still to count as separate evidence. */
const MOST_SHARED = 0.1;

function isApartFromTraining(model: Model, periods: readonly Traffic[]): boolean {
  const shared = sum(periods.map(({ documents, unseen }) => documents - unseen.documents));
  return knowsItsRows(model) && shared < MOST_SHARED * model.trainedOn.documents;
}

function watchLabels(
  model: Model,
  now: LabelCounts,
  before: LabelCounts,
  training: LabelCounts | undefined,
): Drift['labels'] {
  const [found, expected] = [now, before].map(countsOf);
  const totals = now.labels.map((count, at): Count => [count + before.labels[at], now.documents + before.documents]);
  const levels = labelLevels(LEVELS.labels, totals, training && countsOf(training));
  return model.labels.map((label, at) => ({ label, ...watch(found[at], expected[at], levels[at], isLargeForLabel) }));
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
  if (earlier === undefined && !expectsAnything(model)) {
    const problem = 'this model has seen no labelled row, so it expects nothing of traffic.';
    throw new BagwiseError('too-little-data', `${problem} Give an earlier period as ${option('baseline')}.`);
  }
  const baseline = earlier === undefined ? undefined : await trafficOf(model, earlier, option('baseline'), controls);
  const now = await trafficOf(model, examples, 'the data', controls);
  const answers = answersToExpect(model, now, baseline, controls);
  const [answered, unfamiliar] = (['answered', 'unfamiliar'] as const).map((name): WatchedShare => {
    const found: Count = [now[name], now.documents];
    if (answers === undefined) return { share: shareOf(found), drifted: false };
    return watch(found, [answers[name], answers.documents], LEVELS[name], isLarge);
  });
  // A model that has stored no answers still knows how common its labels were in training.
  const training = trainingLabelsOf(model);
  const expected = baseline ?? model.data.final?.expected ?? training;
  const hasThirdSample = baseline !== undefined && isApartFromTraining(model, [baseline, now]);
  const labels = watchLabels(model, now, expected, hasThirdSample ? training : undefined);
  const textsOf = ({ sample }: Traffic): string[] => sample.map(([, text]) => text);
  // A model that was learned from label names has no terms, so no word is new to it.
  const hasReference = baseline !== undefined || model.termCount > 0;
  const newTerms = hasReference
    ? newTermsOf(model.classifier, textsOf(now), baseline && textsOf(baseline), LEVELS.terms)
    : [];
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
