import { counted, grouped, percent } from '../../base/phrases.js';
import type { Findings } from '../../evaluate/test/findings.js';
import { type CoveragePoint, coverageOf } from '../../metrics/confidence.js';
import {
  type Evaluation,
  isMultiLabel,
  type LabelEvaluation,
  rowsIn,
  type TestResult,
} from '../../metrics/evaluation.js';
import { commonestConfusions, weakestLabels } from '../../metrics/weaknesses.js';
import { accuracyName, formatInterval, meritName, meritOf } from '../../metrics/wording.js';
import { table } from './table.js';

interface Details {
  /** The β that the evaluation was made with, which names its F. */
  readonly beta?: number;
  /** The column of the evaluation's `by`. */
  readonly by?: string;
}

export const WIDEST_LABEL = 60;
const WIDEST_MATRIX = 120;
const MOST_LABELS_IN_MATRIX = 20;
const MOST_LABELS_IN_TABLE = 120;
const SHOWN_THRESHOLDS = [0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 0.999999];

/** Paragraphs with an empty line between them. Those that have nothing to say are left out. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function headline(evaluation: Evaluation, beta: number): string[][] {
  const { documents, accuracy, majorityBaseline, micro, macro, precisionAt1, sampleF } = evaluation;
  const scope = `95% interval ${formatInterval(evaluation)}, on ${counted(documents, 'document')}`;
  const commonest = isMultiLabel(evaluation) ? 'set of labels' : 'label';
  const ofSets = [
    [`micro F${beta}`, percent(micro.f)],
    [`macro F${beta}`, percent(macro.f)],
    [`sample F${beta}`, percent(sampleF ?? 0), "the mean of each document's F, which is 0 for one without labels"],
    ['precision at 1', percent(precisionAt1 ?? 0), 'the best label is a true one'],
  ];
  return [
    ...(isMultiLabel(evaluation) ? ofSets : []),
    [accuracyName(evaluation), percent(accuracy), scope],
    ['majority baseline', percent(majorityBaseline), `always giving the commonest ${commonest}`],
  ];
}

function answeredRows(evaluation: Evaluation): string[][] {
  const { answered, outside } = evaluation;
  const howRight = `${percent(answered.accuracy)} of these are ${isMultiLabel(evaluation) ? 'exact matches' : 'right'}`;
  const quality =
    answered.documents > 0 ? `${howRight}, 95% interval ${formatInterval(answered)}` : 'it gives no answer';
  const rows = answered.coverage < 1 || outside ? [['answered', percent(answered.coverage), quality]] : [];
  if (outside === undefined) return rows;
  rows.push(['outside refused', percent(outside.refused), `of ${counted(outside.documents, 'row')} that fit no label`]);
  if (outside.rocAuc !== undefined)
    rows.push(['familiarity', percent(outside.rocAuc), 'ROC area, in telling those apart']);
  return rows;
}

/** A column of the table of labels beyond the usual ones. */
type LabelColumn = readonly [heading: string, figure: (label: LabelEvaluation) => number | undefined];

function furtherColumns(labels: readonly LabelEvaluation[]): LabelColumn[] {
  const withholds = labels.some(({ answered, tp, fp }) => answered.documents !== tp + fp);
  const columns: LabelColumn[] = [
    ['precision if answered', ({ answered }) => (withholds && answered.documents > 0 ? answered.precision : undefined)],
    ['average precision', (label) => label.averagePrecision],
    ['ROC area', (label) => label.rocAuc],
  ];
  return columns.filter(([, figure]) => labels.some((label) => figure(label) !== undefined));
}

function labelTable(
  heading: string,
  labels: readonly LabelEvaluation[],
  beta: number,
  further: readonly LabelColumn[] = [],
  below: string[][] = [],
): string {
  const rows = labels.map((label) => [
    label.label,
    ...[label.precision, label.recall, label.f].map(percent),
    grouped(label.support),
    ...further.map(([, figure]) => figure(label)).map((value) => (value === undefined ? '·' : percent(value))),
  ]);
  const header = [heading, 'precision', 'recall', `F${beta}`, 'documents', ...further.map(([name]) => name)];
  return table([header, ...rows, ...below], { align: 'lrrrrrrr', widest: WIDEST_LABEL });
}

function labelsAndAverages({ labels, micro, macro }: Evaluation, beta: number): string {
  const averages = [
    [],
    ['micro average', ...[micro.precision, micro.recall, micro.f].map(percent)],
    ['macro average', ...[macro.precision, macro.recall, macro.f].map(percent)],
    ['F of the macro averages', '', '', percent(macro.fOfMeans)],
  ];
  const further = furtherColumns(labels);
  if (labels.length <= MOST_LABELS_IN_TABLE) return labelTable('label', labels, beta, further, averages);
  const largest = labels.toSorted((a, b) => b.support - a.support).slice(0, 30);
  return labelTable('label', largest, beta, further, [
    [`and ${grouped(labels.length - 30)} smaller (see --json)`],
    ...averages,
  ]);
}

/** The matrix, if it fits a terminal. Its columns are numbered where the labels are too long to head them. */
function matrixTable({ confusion, labels }: Evaluation): string | undefined {
  if (confusion === undefined || labels.length > MOST_LABELS_IN_MATRIX) return undefined;
  const unanswered = confusion.matrix.map((counts, row) =>
    counts.reduce((rest, count) => rest - count, labels[row].support),
  );
  const hasUnanswered = unanswered.some((count) => count > 0);
  const drawn = (heads: readonly string[], names: readonly string[]): string => {
    const header = ['truth \\ answer', ...heads, ...(hasUnanswered ? ['(none)'] : [])];
    const rows = confusion.matrix.map((counts, row) => [
      names[row],
      ...[...counts, ...(hasUnanswered ? [unanswered[row]] : [])].map((count) => (count === 0 ? '·' : grouped(count))),
    ]);
    return table([header, ...rows], { align: 'l', widest: WIDEST_LABEL });
  };
  const numbers = labels.map((_, index) => String(index + 1));
  const numbered = labels.map(
    ({ label }, index) => `${numbers[index].padStart(String(labels.length).length)} ${label}`,
  );
  const forms = [drawn(confusion.labels, confusion.labels), drawn(numbers, numbered)];
  return forms.find((form) => form.indexOf('\n') <= WIDEST_MATRIX);
}

function confusionsTable(evaluation: Evaluation, most: number): string | undefined {
  const rows = commonestConfusions(evaluation)
    .slice(0, most)
    .map(({ truth, answer, count, share }) => [truth, answer, grouped(count), percent(share)]);
  const header = ['most confused', 'taken for', 'documents', 'of the label'];
  return rows.length === 0 ? undefined : table([header, ...rows], { align: 'llrr', widest: WIDEST_LABEL });
}

function coverageTable(evaluation: Evaluation, points: readonly CoveragePoint[]): string | undefined {
  const rows = points
    .filter(({ threshold }) => SHOWN_THRESHOLDS.includes(threshold))
    .filter(({ documents }, index, shown) => documents !== shown[index - 1]?.documents)
    .map(({ threshold, coverage, accuracy }) => [String(threshold), percent(coverage), percent(accuracy)]);
  const header = ['--min-confidence', 'coverage', accuracyName(evaluation)];
  return rows.length < 2 ? undefined : table([header, ...rows], { align: 'l' });
}

function slicesTable({ by }: TestResult, beta: number, column: string = ''): string | undefined {
  if (by === undefined) return undefined;
  const ofSets = by.some(isMultiLabel);
  const rows = by.map((slice) => [
    slice.value || '(empty)',
    grouped(slice.documents),
    percent(slice.accuracy),
    formatInterval(slice),
    ...(ofSets ? [percent(slice.micro.f)] : []),
    percent(slice.macro.f),
    slice.kappa.toFixed(3),
    percent(slice.answered.coverage),
  ]);
  const scores = ofSets ? ['exact match', '95% interval', `micro F${beta}`] : ['accuracy', '95% interval'];
  const header = [column, 'documents', ...scores, `macro F${beta}`, 'kappa', 'answered'];
  return table([header, ...rows], { align: 'lrrrrrrr', widest: WIDEST_LABEL });
}

function summaryTable(evaluation: Evaluation, beta: number): string {
  const { documents, errorRate, kappa, calibrationError } = evaluation;
  if (documents === 0) return table(answeredRows(evaluation), { header: false });
  const errors = ['error rate', percent(errorRate), `${grouped(errorRate * documents)} wrong`];
  const rows = headline(evaluation, beta).toSpliced(-1, 0, errors);
  rows.push(['kappa', kappa.toFixed(3), 'agreement beyond chance'], ...answeredRows(evaluation));
  if (calibrationError !== undefined) {
    rows.push(['calibration error', percent(calibrationError), 'the mean gap between confidence and accuracy']);
  }
  return table(rows, { header: false });
}

/** All of an evaluation, for a terminal. Where some of its rows were in the training data, it shows the others'. */
export function formatEvaluation({ evaluation: whole, tally, unseen }: Findings, { beta = 1, by }: Details): string {
  const coverage = coverageOf(unseen?.totals.documents ? unseen : tally);
  const evaluation = whole.unseen?.documents ? whole.unseen : whole;
  const seen = rowsIn(whole) - rowsIn(evaluation);
  const overlap = `${grouped(seen)} of the ${counted(rowsIn(whole), 'row')} ${seen === 1 ? 'was' : 'were'} in the training data.`;
  return paragraphs(
    seen > 0 &&
      `${overlap} On the other ${grouped(rowsIn(evaluation))}, ${meritName(whole, beta)} is ${percent(meritOf(evaluation))}. These are their figures.`,
    evaluation.documents > 0 && (matrixTable(evaluation) ?? confusionsTable(evaluation, 15)),
    evaluation.documents > 0 && labelsAndAverages(evaluation, beta),
    coverageTable(evaluation, coverage),
    summaryTable(evaluation, beta),
    seen > 0 && `With the training rows, which flatter it, ${meritName(whole, beta)} is ${percent(meritOf(whole))}.`,
    slicesTable(whole, beta, by),
  );
}

/** The short form: how good, against what, and where it is weakest. */
export function formatEstimate(evaluation: Evaluation, { beta = 1 }: Details = {}): string {
  const weakest = weakestLabels(evaluation).slice(0, 5);
  return paragraphs(
    table([...headline(evaluation, beta), ...answeredRows(evaluation)], { header: false }),
    weakest.length > 0 && labelTable('weakest labels', weakest, beta),
    confusionsTable(evaluation, 5),
  );
}
