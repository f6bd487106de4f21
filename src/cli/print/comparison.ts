import { grouped, percent } from '../../base/phrases.js';
import type { ModelComparison } from '../../evaluate/compare/compare.js';
import { points, verdictOf } from '../../evaluate/compare/verdict.js';
import type { PairedTest } from '../../metrics/comparisons.js';
import { type Evaluation, isMultiLabel } from '../../metrics/evaluation.js';
import { accuracyName } from '../../metrics/wording.js';
import { paragraphs, WIDEST_LABEL } from './evaluation.js';
import { table } from './table.js';

const MOST_LABELS = 15;
const MOST_MOVES = 10;

function figuresTable(comparison: ModelComparison, beta: number): string | undefined {
  const { old, new: next, difference, p = 1, answered } = comparison;
  if (old === undefined || next === undefined || difference === undefined) return undefined;
  const row = (
    name: string,
    before: number,
    after: number,
    test?: Pick<PairedTest, 'low' | 'high' | 'p'>,
  ): string[] => [
    name,
    percent(before),
    percent(after),
    points(after - before),
    ...(test ? [`${points(test.low)} to ${points(test.high)}`, test.p < 0.001 ? '<0.001' : test.p.toFixed(3)] : []),
  ];
  const plain = (name: string, figure: (one: Evaluation) => number): string[] => row(name, figure(old), figure(next));
  const { right, wrong } = answered;
  const withholds = [old, next].some((one) => one.answered.coverage < 1 || one.outside !== undefined);
  const rows = [
    ['', 'old', 'new', 'change', '95% interval', 'p'],
    row(accuracyName(old), old.accuracy, next.accuracy, { ...difference, p }),
    isMultiLabel(old) && plain(`micro F${beta}`, ({ micro }) => micro.f),
    plain(`macro F${beta}`, ({ macro }) => macro.f),
    withholds && plain('answered', (one) => one.answered.coverage),
    withholds && right && row('answered rightly', right.old, right.new, right),
    withholds && wrong && row('answered wrongly', wrong.old, wrong.new, wrong),
    old.outside && plain('outside refused', ({ outside }) => outside?.refused ?? 0),
  ];
  return table(rows.filter(Array.isArray), { align: 'lrrrrr' });
}

/** The labels that changed most, with the losses first. */
function labelsTable({ labels = [] }: ModelComparison, beta: number): string | undefined {
  const gain = ({ old, new: next }: (typeof labels)[number]): number => next.f - old.f;
  const rows = labels
    .filter((label) => label.fixed + label.broken > 0 || gain(label) !== 0)
    .sort((a, b) => Math.abs(gain(b)) - Math.abs(gain(a)))
    .slice(0, MOST_LABELS)
    .sort((a, b) => gain(a) - gain(b))
    .map((one) => [
      one.label,
      ...[one.support, one.fixed, one.broken].map(grouped),
      percent(one.old.f),
      percent(one.new.f),
    ]);
  const header = ['label', 'documents', 'fixed', 'broken', `old F${beta}`, `new F${beta}`];
  return rows.length === 0 ? undefined : table([header, ...rows], { align: 'l', widest: WIDEST_LABEL });
}

function movesTable({ moves }: ModelComparison): string | undefined {
  const rows = moves
    .slice(0, MOST_MOVES)
    .map(({ from, to, documents }) => [from ?? '(none)', to ?? '(none)', grouped(documents)]);
  return rows.length === 0
    ? undefined
    : table([['moved from', 'to', 'documents'], ...rows], { align: 'llr', widest: WIDEST_LABEL });
}

export function formatComparison(comparison: ModelComparison, beta: number): string {
  const { changed, answered, old, unseen } = comparison;
  const seen = old && unseen ? old.documents - unseen.documents : 0;
  return paragraphs(
    verdictOf(comparison),
    seen > 0 && `The tables also count the training rows (${grouped(seen)}), which flatter the model that had them.`,
    figuresTable(comparison, beta),
    labelsTable(comparison, beta),
    movesTable(comparison),
    answered.changed !== changed &&
      `With each model's thresholds, the answers that change number ${grouped(answered.changed)}.`,
  );
}
