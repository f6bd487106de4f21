import type { LabelledRow } from '../../learn/data/dataset.js';
import type { Model } from '../../model/model.js';

/** What a model that has not seen a row makes of its labels. */
export interface LabelIssue {
  readonly row: LabelledRow;
  /** Of the given label or, with many labels a document, of the least likely yes or no that was given. */
  readonly probability: number;
  /** The likeliest other label, or the given set with that one yes or no reversed. */
  readonly suggested: readonly string[];
  /** Whether the model prefers its suggestion to what was given. */
  readonly disagrees: boolean;
}

type Ranking = readonly { readonly label: string; readonly probability: number }[];

function doubtOfLabel(row: LabelledRow, ranking: Ranking): LabelIssue {
  const given = ranking.find(({ label }) => label === row.labels[0]);
  const rival = ranking.find((other) => other !== given);
  return {
    row,
    probability: given?.probability ?? 1,
    suggested: rival === undefined ? row.labels : [rival.label],
    disagrees: given !== undefined && given !== ranking[0],
  };
}

function doubtOfSet(row: LabelledRow, ranking: Ranking): LabelIssue {
  const { label, probability } = ranking
    .map(({ label, probability }) => ({
      label,
      probability: row.labels.includes(label) ? probability : 1 - probability,
    }))
    .reduce((least, other) => (other.probability < least.probability ? other : least));
  const suggested = row.labels.includes(label) ? row.labels.filter((own) => own !== label) : [...row.labels, label];
  return { row, probability, suggested, disagrees: probability < 0.5 };
}

/** A model has no ground to doubt a label that it never learned, or a text in which it knows nothing. */
export function labelIssueOf(model: Model, row: LabelledRow): LabelIssue {
  const { top = [], abstained } = model.predict(row, { top: model.labels.length });
  const doubt = model.multiLabel ? doubtOfSet(row, top) : doubtOfLabel(row, top);
  return abstained === 'no-evidence' ? { ...doubt, probability: 1, disagrees: false } : doubt;
}
