import { grouped } from '../../base/phrases.js';
import type { Measure } from '../../counts/options.js';
import type { LabelTerms } from '../../evaluate/terms.js';
import { bar, table } from './table.js';

const SCORES: Record<Measure, { readonly name: string; format(score: number): string }> = {
  mi: { name: 'bits', format: (score) => score.toFixed(5) },
  chi2: { name: 'χ²', format: (score) => score.toFixed(1) },
  frequency: { name: 'occurrences', format: grouped },
};

/** Each label's terms, with bars that compare them with its best. */
export function formatTerms(labels: readonly LabelTerms[], by: Measure): string {
  const { name, format } = SCORES[by];
  const rows = labels.flatMap(({ label, terms }, at) => [
    ...(at > 0 ? [[]] : []),
    ...(terms.length === 0 ? [[label]] : []),
    ...terms.map(({ term, score, against }, rank) => [
      rank === 0 ? label : '',
      term,
      format(score),
      against ? 'against' : 'for',
      bar(score > 0 ? score / terms[0].score : 0),
    ]),
  ]);
  return table([['label', 'term', name, 'speaks'], ...rows], { align: 'llrll', widest: 60 });
}
