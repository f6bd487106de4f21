import type { Scored } from '../../model/components/component.js';
import type { Link } from '../../weights/probabilities.js';
import type { LabelledRow } from '../data/dataset.js';

/** A labelled row, as scored by a model that had not seen it. Labels are positions among the sample's. */
export interface SampleRow extends Scored {
  readonly source: LabelledRow;
  readonly truth: readonly number[];
  readonly unjudged: readonly number[];
  /** Rows of one group, such as near copies, count as one piece of evidence. */
  readonly group: number;
}

/** What calibration and thresholds are fitted on: training's held-out rows, or a sample of live traffic. */
export interface Sample {
  readonly labels: readonly string[];
  readonly link: Link;
  /** Outside rows among them. */
  readonly rows: readonly SampleRow[];
  /** What one of its rows is called in a message. */
  readonly origin: 'held-out' | 'sample';
  /** Called for a target that is out of reach, in place of failing. An experiment must go on after such a fold. */
  readonly onUnmet?: () => void;
}

export function validRows({ rows }: Sample): SampleRow[] {
  return rows.filter(({ source }) => !source.isOutside);
}

export function groupsIn(rows: readonly SampleRow[]): number {
  return new Set(rows.map(({ group }) => group)).size;
}
