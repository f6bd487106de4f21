import type { CrossValidation } from '../../evaluate/cross-validation/cross-validate.js';
import type { Findings } from '../../evaluate/test/findings.js';
import { bestOf } from '../../metrics/wording.js';
import { comparisonRows, foldRows, methodRows } from '../../report/result-rows.js';
import { formatEvaluation, paragraphs } from './evaluation.js';
import { table } from './table.js';

/** Each fold, the pooled evaluation of the best method, and how the methods compare. */
export function formatCrossValidation(
  validation: CrossValidation,
  findings: readonly Findings[],
  beta: number,
): string {
  const { results } = validation;
  const best = bestOf(results);
  const hasFolds = best.folds.length > 1;
  const folds = foldRows(validation, beta);
  return paragraphs(
    hasFolds && `${folds.title}\n${table(folds.rows)}`,
    `${best.method}${results.length > 1 ? ', the best here' : ''}, on ${hasFolds ? 'all folds together' : 'the held-out rows'}`,
    formatEvaluation(findings[results.indexOf(best)], { beta }),
    results.length > 1 && table(methodRows(validation, beta)),
    results.length > 1 && table(comparisonRows(validation), { align: 'llrrl' }),
  );
}
