// The head as one of the learners that `auto` blends.
import type { Controls } from '../../base/controls.js';
import { dot, HeadComponent, headTypicality, isEncodable, type VectorSource } from '../../model/components/head.js';
import type { Analyser } from '../../text/analyser.js';
import type { MemberFitter } from '../blend/auto.js';
import type { Dataset } from '../data/dataset.js';
import { meaningsOf } from '../data/label-names.js';
import type { Task } from '../data/task.js';
import type { Recipe } from '../recipe.js';
import { type HeadExample, vectorAt } from './head.js';
import { type FittedHead, headJob } from './head-job.js';
import { checkDescriptions, vectorsOf } from './vectors.js';

export const HEAD_COST = 30;
/** The head's scores are log probabilities already, so alone it would have a weight near 1. */
const PRIOR = { mean: 1, deviation: 0.5 };
/** A fit sweeps the rows about 25 times, with two products each. A core does 10 million a millisecond. */
const MILLISECONDS_PER_PRODUCT = 50 / 1e7;

/** Gets the vectors of all the dataset's rows, once, for every task on it. */
export async function headFitter(
  dataset: Dataset,
  source: VectorSource,
  analyser: Analyser,
  { describe }: Recipe,
  controls: Controls,
): Promise<MemberFitter> {
  const { rows, labels, executor } = dataset;
  checkDescriptions(labels, describe);
  const meanings = typeof source === 'string' ? [] : meaningsOf(labels, describe);
  const table = await vectorsOf(
    source,
    analyser,
    rows,
    meanings.map((meaning) => meaning ?? ''),
    executor,
    controls,
  );

  /** A label's name is one more row of that label, which no fold holds out. */
  const namesOf = (task: Task): HeadExample[] =>
    meanings.flatMap((meaning, at) => {
      const label = task.indexOf(labels[at]);
      return meaning === undefined || label < 0 ? [] : { row: rows.length + at, labels: [label] };
    });

  return async (task, plan) => {
    const count = task.labels.length;
    const exampleOf = (row: number): HeadExample => ({
      row,
      labels: task.truthOf(row),
      unjudged: task.unjudgedOf(row),
      weight: rows[row].weight,
    });
    const splits = [{ training: task.rows, heldOut: new Uint32Array() }, ...plan.folds].map(
      ({ training, heldOut }) => ({
        training: [...Array.from(training, exampleOf), ...namesOf(task)],
        heldOut,
      }),
    );
    const numbers = task.rows.length * table.width;
    const fits: FittedHead[] = [];
    await executor.run(headJob, { table, labels: count, multiLabel: task.multiLabel, cost: HEAD_COST }, splits, {
      signal: controls.signal,
      cost: {
        milliseconds: splits.length * numbers * Math.max(8, count) * MILLISECONDS_PER_PRODUCT,
        bytesPerThread: 8 * numbers,
      },
      onOutput(fit) {
        fits.push(fit);
        controls.onProgress?.({ stage: 'fitting the head', done: fits.length, total: splits.length });
      },
    });
    const [whole, ...folds] = fits;
    return {
      prior: PRIOR,
      scoreOf: (fold, position, label) => folds[fold].scores[position * count + label],
      judge(fold, position, scored) {
        const { head, scores } = folds[fold];
        const products = head.bias.map((bias, label) => scores[position * count + label] - bias);
        scored.hasEvidence ||= typeof source === 'string' || isEncodable(analyser.clean(rows[scored.row].text));
        const likenessTo = (label: number): number => dot(head.means, label * table.width, vectorAt(table, scored.row));
        scored.typicality = headTypicality(products, likenessTo, scored.knownShare);
      },
      component: (weight) => HeadComponent.of(whole.head, weight, source),
    };
  };
}
