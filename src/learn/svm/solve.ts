import { type Controls, warn } from '../../base/controls.js';
import { listed } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { Frequencies } from '../../weights/linear.js';
import type { ScoreTable } from '../blend/blend.js';
import { entriesIn } from '../data/corpus.js';
import type { Task } from '../data/task.js';
import type { Fold } from '../folds/held-out.js';
import { type Features, frequenciesOfFolds } from './frequencies.js';
import { spaceOf, type TermSpace } from './matrix.js';
import { type LabelFit, labelsAtOnce, type SolveSetup, type SolveTask, solveJob } from './solve-job.js';

const COST = 1;
/** Which label is best settles long before the scores do. With many labels a document, each score faces a threshold. */
const LOOSEST_TOLERANCE = { oneLabel: 0.9, manyLabels: 0.4 };
const TIGHTEST_TOLERANCE = 0.1;
/** The tolerance bounds the worst row, and the worst of many is far worse than most. So it grows with the rows. */
const TOLERANCE_PER_ROW = 3e-4;
const ALPHA = 0.03;
/** Over all labels of one split. It bounds memory and the model's file. */
const MOST_WEIGHTS = 4_000_000;
/** About how long an entry of a matrix takes: to build and first solve for a split, and to solve for each task. */
const MILLISECONDS = { split: 120e-6, task: 15e-6 };
/** What a thread holds for each entry of its matrix, and for each column. */
const BYTES = { entry: 8, column: 128 };

/** What the learners made of some training rows. */
export interface Solved {
  readonly frequencies: Frequencies;
  readonly space: TermSpace;
  /** By label. A label that the rows lack, or a mirror image, has none. */
  readonly fits: readonly (LabelFit | undefined)[];
}

/** What the blend's weights of the plain SVM, the scaled SVM and Naive Bayes are near where there is little data. */
const PRIORS = [
  { mean: 1.5, deviation: 2, floor: 0.3 },
  { mean: 1.5, deviation: 2 },
  { mean: 0.1, deviation: 0.3 },
];

/** The held-out scores of the three sparse learners. */
export function sparseScoreTables(folds: readonly Solved[]): ScoreTable[] {
  return PRIORS.map((prior, learner) => ({
    prior,
    scoreOf: (fold, position, label) => folds[fold].fits[label]?.scores[learner]?.[position] ?? 0,
  }));
}

/** Runs the learners on each fold, for every label that it has. */
export async function solveFolds(
  task: Task,
  features: Features,
  folds: readonly Fold[],
  controls: Controls,
): Promise<Solved[]> {
  const { onProgress, signal } = controls;
  const { corpus, recipe, dataset } = features;
  const isBinary = !task.multiLabel && task.labels.length === 2;
  const rowsByLabel = task.labels.map(() => ({ positives: [] as number[], unjudged: [] as number[] }));
  for (const row of task.rows) {
    for (const label of task.truthOf(row)) rowsByLabel[label].positives.push(row);
    for (const label of task.unjudgedOf(row)) rowsByLabel[label].unjudged.push(row);
  }
  const frequencies = frequenciesOfFolds(features, task, folds);
  const splits = folds.map(({ training, heldOut }, at) => ({ training, heldOut, space: spaceOf(frequencies[at]) }));
  const setup: SolveSetup = {
    corpus: { starts: corpus.starts, ids: corpus.ids, counts: corpus.counts },
    splits,
    rowsByLabel,
    rowWeights: Float32Array.from(dataset.rows, ({ weight = 1 }) => weight),
    isBinary,
    blends: recipe.method === 'auto',
    alpha: recipe.given.alpha === undefined ? ALPHA : recipe.alpha,
    cost: COST,
    tolerance: Math.min(
      LOOSEST_TOLERANCE[task.multiLabel ? 'manyLabels' : 'oneLabel'],
      TIGHTEST_TOLERANCE + TOLERANCE_PER_ROW * task.rows.length,
    ),
    seed: recipe.seed,
    mostWeights: Math.ceil(MOST_WEIGHTS / (isBinary ? 1 : task.labels.length)),
  };

  // Labels of like size take a like number of passes, so they share the solver's lanes well.
  const bySize = [...task.labels.keys()].sort((a, b) => task.labelDocuments[b] - task.labelDocuments[a]);
  const atOnce = labelsAtOnce(setup);
  const tasks: SolveTask[] = [];
  for (const [split, { isLearned }] of folds.entries()) {
    const labels = isBinary ? [1] : bySize.filter((label) => isLearned[label]);
    for (let at = 0; at < labels.length; at += atOnce) tasks.push({ split, labels: labels.slice(at, at + atOnce) });
  }
  const fits = folds.map(() => task.labels.map((): LabelFit | undefined => undefined));
  let done = 0;
  function onOutput(solved: LabelFit[]): void {
    const { split, labels } = tasks[done++];
    for (const [at, label] of labels.entries()) fits[split][label] = solved[at];
    onProgress?.({ stage: 'training', done, total: tasks.length });
  }
  const entries = entriesIn(corpus, task.rows);
  const cost = {
    milliseconds: entries * (MILLISECONDS.split * splits.length + MILLISECONDS.task * tasks.length),
    bytesPerThread: BYTES.entry * entries + BYTES.column * frequencies[0].termDocuments.length,
  };
  await dataset.executor.run(solveJob, setup, tasks, { onOutput, signal, cost });
  const unsolved = task.labels.filter((_, label) => fits[0][label]?.hasConverged === false);
  if (unsolved.length > 0) {
    const remedy =
      recipe.weightColumn === undefined
        ? 'Look for copies whose labels differ with `bagwise audit`.'
        : `Scale the values of ${option('weightColumn')} to a mean near 1.`;
    warn(
      controls,
      `the solver stopped before it converged for ${listed(unsolved)}, so the model may be weaker than it could be. ${remedy}`,
    );
  }
  return fits.map((own, at) => ({ frequencies: frequencies[at], space: splits[at].space, fits: own }));
}
