import { sum } from '../base/arrays.js';
import { number } from '../base/kinds.js';
import type { Declarations } from '../base/options.js';
import { calibrationErrorOf } from './confidence.js';
import { type RankingFigures, rankingFigures } from './ranking.js';
import { cohensKappa, fBeta, mean, ratio, wilsonInterval } from './statistics.js';
import type { LabelCounts, TallyData } from './tally.js';

export const BETA_OPTION = {
  beta: {
    kind: number('a number from 0 to 1000', (value) => value >= 0 && value <= 1000),
    argument: 'B',
    default: 1,
    help: 'in F, recall counts B times as much as precision',
  },
} as const satisfies Declarations;

interface Counts {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

interface Rates {
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
}

/** One label against the rest. */
export interface LabelEvaluation extends Counts, Rates {
  readonly label: string;
  /** The documents that truly have the label. */
  readonly support: number;
  readonly accuracy: number;
  /** Cohen's kappa of the yes-or-no decision. */
  readonly kappa: number;
  /** The answers that gave this label and were not withheld: how many, how often right, and of the label's documents. */
  readonly answered: { readonly documents: number; readonly precision: number; readonly recall: number };
  /** How well the label's probability ranks its documents. Only where some documents have it and some lack it. */
  readonly averagePrecision?: number;
  readonly rocAuc?: number;
}

/** How good a classifier's answers are. Rates are fractions, and 0/0 is 0. */
export interface Evaluation {
  /** Without the rows that fit no label, which only `answered` and `outside` count. */
  readonly documents: number;
  /** Of every row's label, whether or not the classifier would withhold it. With many labels a document: exact match. */
  readonly accuracy: number;
  readonly errorRate: number;
  /** Wilson's 95% interval of the accuracy. */
  readonly interval: readonly [low: number, high: number];
  /** The accuracy of always giving the commonest true label, or set of labels. */
  readonly majorityBaseline: number;
  /** Cohen's kappa: agreement beyond chance. With many labels a document, the mean of the labels' kappas. */
  readonly kappa: number;
  /** Those that occur in the truth or in the answers, by code point. */
  readonly labels: readonly LabelEvaluation[];
  readonly micro: Counts & Rates;
  /** `f` is the mean of the labels' F; `fOfMeans` is the F of this precision and recall. */
  readonly macro: Rates & { readonly fOfMeans: number };
  /** Rows are the truth. Only with one label a document, and up to 2,000 labels. */
  readonly confusion?: { readonly labels: readonly string[]; readonly matrix: readonly (readonly number[])[] };
  /** The rows that get a label: how many, their share of all rows, and how often the answer is right. */
  readonly answered: {
    readonly documents: number;
    readonly coverage: number;
    readonly accuracy: number;
    readonly interval: readonly [low: number, high: number];
  };
  /** The rows that fit no label, the share of them that got no answer, and how well familiarity tells them apart. */
  readonly outside?: { readonly documents: number; readonly refused: number; readonly rocAuc?: number };
  /** The mean gap between the best label's probability and its accuracy, over 15 bins of equal width. */
  readonly calibrationError?: number;
  /** How often the best label is a true one. Only with many labels a document. */
  readonly precisionAt1?: number;
  /** The mean of each document's F, which is 0 for one without labels. Only with many labels a document. */
  readonly sampleF?: number;
}

/** An evaluation, and those of some parts of its rows. */
export interface TestResult extends Evaluation {
  /** The figures of the rows that were not in the training data. Only from a model that knows which were. */
  readonly unseen?: Evaluation;
  /** The figures for each value of the column that the `by` option names. */
  readonly by?: readonly (Evaluation & { readonly value: string })[];
}

/** The matrix grows with the square of the labels. */
const MOST_LABELS_IN_MATRIX = 2000;

function ratesOf({ tp, fp, fn }: Counts, beta: number): Rates {
  const precision = ratio(tp, tp + fp);
  const recall = ratio(tp, tp + fn);
  return { precision, recall, f: fBeta(precision, recall, beta) };
}

function confusionOf(labels: readonly LabelEvaluation[], { confusions }: TallyData): Evaluation['confusion'] {
  const indexOf = new Map(labels.map(({ label }, index) => [label, index]));
  const matrix = labels.map(({ tp }, row) => labels.map((_, column) => (column === row ? tp : 0)));
  for (const [truth, answer, count] of confusions) {
    matrix[indexOf.get(truth) as number][indexOf.get(answer) as number] = count;
  }
  return { labels: [...indexOf.keys()], matrix };
}

function labelEvaluations({ labels, totals, rankings }: TallyData, beta: number): LabelEvaluation[] {
  const scoresOf = new Map(rankings.labels.map(([label, ...sides]) => [label, sides]));
  function rankingOf(label: string, positives: number, negatives: number): RankingFigures | undefined {
    const sides = scoresOf.get(label);
    return sides && positives * negatives > 0
      ? rankingFigures(sides, rankings.binned, positives, negatives)
      : undefined;
  }
  function evaluate(label: string, { tp, fp, fn, unjudged, answered, answeredRight }: LabelCounts): LabelEvaluation {
    const documents = totals.documents - unjudged;
    const counts = { tp, fp, fn, tn: documents - tp - fp - fn };
    const [support, given] = [tp + fn, tp + fp];
    const byChance = support * given + (documents - support) * (documents - given);
    return {
      label,
      support,
      ...counts,
      accuracy: ratio(tp + counts.tn, documents),
      ...ratesOf(counts, beta),
      kappa: cohensKappa(tp + counts.tn, byChance, documents),
      answered: {
        documents: answered,
        precision: ratio(answeredRight, answered),
        recall: ratio(answeredRight, support),
      },
      ...rankingOf(label, support, documents - support),
    };
  }
  return labels.filter(([, { tp, fp, fn }]) => tp + fp + fn > 0).map(([label, counts]) => evaluate(label, counts));
}

function sampleFOf({ totals, overlaps }: TallyData, beta: number): number {
  const partial = overlaps.map(([key, count]) => {
    const [hits, given, truths]: number[] = JSON.parse(key);
    return count * fBeta(hits / given, hits / truths, beta);
  });
  return ratio(totals.rightWithLabels + sum(partial), totals.documents);
}

function outsideOf({ totals: { documents, outside, outsideRefused }, familiarity }: TallyData): Evaluation['outside'] {
  const figures = { documents: outside, refused: outsideRefused / outside };
  if (documents === 0 || familiarity.rows < documents + outside) return figures;
  const [[, ...sides]] = familiarity.labels;
  return { ...figures, rocAuc: rankingFigures(sides, familiarity.binned, documents, outside).rocAuc };
}

/**
 * The figures of a tally. Rows of one group, such as near copies, tend to be right or wrong together. `groups` says how
 * many independent rows the tally is worth, which widens the intervals.
 */
export function evaluationOf(tally: TallyData, beta: number = 1, groups?: number): Evaluation {
  const { documents, right, bestJudged, bestRight, answered, answeredRight, outside } = tally.totals;
  const worth = groups === undefined ? 1 : Math.min(1, ratio(groups, documents + outside));
  const intervalOf = (part: number, whole: number): [number, number] => wilsonInterval(worth * part, worth * whole);
  const labels = labelEvaluations(tally, beta);
  const sumOf = (count: keyof Counts): number => sum(labels.map((label) => label[count]));
  const meanOf = (rate: keyof Rates | 'kappa'): number => mean(labels.map((label) => label[rate]));
  const pooled = { tp: sumOf('tp'), fp: sumOf('fp'), fn: sumOf('fn'), tn: sumOf('tn') };
  const macro = { precision: meanOf('precision'), recall: meanOf('recall'), f: meanOf('f') };
  const commonest = [...tally.singles, ...tally.sets].reduce((most, [, count]) => Math.max(most, count), 0);
  const byChance = sum(labels.map(({ support, tp, fp }) => support * (tp + fp)));
  const hasMatrix = !tally.multiLabel && labels.length <= MOST_LABELS_IN_MATRIX;
  const calibrationError = calibrationErrorOf(tally);
  return {
    documents,
    accuracy: ratio(right, documents),
    errorRate: ratio(documents - right, documents),
    interval: intervalOf(right, documents),
    majorityBaseline: ratio(commonest, documents),
    kappa: tally.multiLabel ? meanOf('kappa') : cohensKappa(right, byChance, documents),
    labels,
    micro: { ...pooled, ...ratesOf(pooled, beta) },
    macro: { ...macro, fOfMeans: fBeta(macro.precision, macro.recall, beta) },
    ...(hasMatrix && { confusion: confusionOf(labels, tally) }),
    answered: {
      documents: answered,
      coverage: ratio(answered, documents + outside),
      accuracy: ratio(answeredRight, answered),
      interval: intervalOf(answeredRight, answered),
    },
    ...(outside > 0 && { outside: outsideOf(tally) }),
    ...(calibrationError !== undefined && { calibrationError }),
    ...(tally.multiLabel && { precisionAt1: ratio(bestRight, bestJudged), sampleF: sampleFOf(tally, beta) }),
  };
}

export function isMultiLabel({ precisionAt1 }: Evaluation): boolean {
  return precisionAt1 !== undefined;
}

/** All rows that were scored, with those that fit no label. */
export function rowsIn({ documents, outside }: Evaluation): number {
  return documents + (outside?.documents ?? 0);
}
