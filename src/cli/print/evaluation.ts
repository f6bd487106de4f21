import { counted, grouped, percent } from '../../base/phrases.js';
import type { CoveragePoint } from '../../metrics/confidence.js';
import { type Evaluation, isMultiLabel, type LabelEvaluation } from '../../metrics/evaluation.js';
import { commonestConfusions, weakestLabels } from '../../metrics/weaknesses.js';
import { accuracyName, formatInterval } from '../../metrics/wording.js';
import { table } from './table.js';

interface Details {
  /** The β that the evaluation was made with, which names its F. */
  readonly beta?: number;
  readonly coverage?: readonly CoveragePoint[];
}

const WIDEST_LABEL = 60;
const WIDEST_MATRIX = 120;
const MOST_LABELS_IN_MATRIX = 20;
const MOST_LABELS_IN_TABLE = 120;
const SHOWN_THRESHOLDS = [0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 0.999999];

/** Paragraphs with an empty line between them. Those that have nothing to say are left out. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function headline(evaluation: Evaluation, beta: number): string[][] {
  const { documents, accuracy, majorityBaseline, micro, macro, precisionAt1 } = evaluation;
  const scope = `95% interval ${formatInterval(evaluation)}, on ${counted(documents, 'document')}`;
  const commonest = isMultiLabel(evaluation) ? 'set of labels' : 'label';
  const ofSets = [
    [`micro F${beta}`, percent(micro.f)],
    [`macro F${beta}`, percent(macro.f)],
    ['precision at 1', percent(precisionAt1 ?? 0), 'the best label is a true one'],
  ];
  return [
    ...(isMultiLabel(evaluation) ? ofSets : []),
    [accuracyName(evaluation), percent(accuracy), scope],
    ['majority baseline', percent(majorityBaseline), `always giving the commonest ${commonest}`],
  ];
}

function answeredRow({ answered: { coverage, accuracy } }: Evaluation): string[][] {
  return coverage < 1
    ? [['answered', percent(coverage), coverage > 0 ? `${percent(accuracy)} of these are right` : 'it gives no answer']]
    : [];
}

function labelTable(heading: string, labels: readonly LabelEvaluation[], beta: number, below: string[][] = []): string {
  const rows = labels.map(({ label, precision, recall, f, support }) => [
    label,
    ...[precision, recall, f].map(percent),
    grouped(support),
  ]);
  const header = [heading, 'precision', 'recall', `F${beta}`, 'documents'];
  return table([header, ...rows, ...below], { align: 'lrrrr', widest: WIDEST_LABEL });
}

function labelsAndAverages({ labels, micro, macro }: Evaluation, beta: number): string {
  const averages = [
    [],
    ['micro average', ...[micro.precision, micro.recall, micro.f].map(percent)],
    ['macro average', ...[macro.precision, macro.recall, macro.f].map(percent)],
    ['F of the macro averages', '', '', percent(macro.fOfMeans)],
  ];
  if (labels.length <= MOST_LABELS_IN_TABLE) return labelTable('label', labels, beta, averages);
  const largest = labels.toSorted((a, b) => b.support - a.support).slice(0, 30);
  return labelTable('label', largest, beta, [[`and ${grouped(labels.length - 30)} smaller (see --json)`], ...averages]);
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

/** All of an evaluation, for a terminal. */
export function formatEvaluation(evaluation: Evaluation, { beta = 1, coverage = [] }: Details = {}): string {
  const { documents, errorRate, calibrationError } = evaluation;
  const summary = headline(evaluation, beta).toSpliced(-1, 0, [
    'error rate',
    percent(errorRate),
    `${grouped(errorRate * documents)} wrong`,
  ]);
  summary.push(...answeredRow(evaluation));
  if (calibrationError !== undefined) {
    summary.push(['calibration error', percent(calibrationError), 'the mean gap between confidence and accuracy']);
  }
  return paragraphs(
    matrixTable(evaluation) ?? confusionsTable(evaluation, 15),
    labelsAndAverages(evaluation, beta),
    coverageTable(evaluation, coverage),
    table(summary, { header: false }),
  );
}

/** The short form: how good, against what, and where it is weakest. */
export function formatEstimate(evaluation: Evaluation, { beta = 1 }: Details = {}): string {
  const weakest = weakestLabels(evaluation).slice(0, 5);
  return paragraphs(
    table([...headline(evaluation, beta), ...answeredRow(evaluation)], { header: false }),
    weakest.length > 0 && labelTable('weakest labels', weakest, beta),
    confusionsTable(evaluation, 5),
  );
}
