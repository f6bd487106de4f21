import { counted, grouped, percent } from '../../base/phrases.js';
import type { ModelComparison } from '../../evaluate/compare/compare.js';
import { verdictOf } from '../../evaluate/compare/verdict.js';
import { modelRows } from '../../report/result-rows.js';
import { paragraphs, WIDEST_LABEL } from './evaluation.js';
import { table } from './table.js';

const MOST_LABELS = 15;
const MOST_MOVES = 10;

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
  const figures = modelRows(comparison, beta);
  return paragraphs(
    verdictOf(comparison),
    seen > 0 && `The tables also count the training rows (${grouped(seen)}), which flatter the model that had them.`,
    figures && table(figures, { align: 'lrrrrr' }),
    labelsTable(comparison, beta),
    movesTable(comparison),
    answered.changed !== changed &&
      `With each model's thresholds, the answer changes in ${counted(answered.changed, 'row')}.`,
  );
}
