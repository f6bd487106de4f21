import type { Controls } from '../../base/controls.js';
import type { Linear } from '../../weights/linear.js';
import { entriesIn } from '../data/corpus.js';
import type { Task } from '../data/task.js';
import { type Fold, type HeldOutRow, planFolds } from '../folds/held-out.js';
import type { Learner } from '../learner.js';
import { blend, fitBlends } from './blend.js';
import { changedShare, scoreFold } from './fold-scores.js';
import { type Features, withoutRareTerms } from './frequencies.js';
import { NEGLIGIBLE } from './importance.js';
import { compact, prune } from './pruning.js';
import { foldCountFor } from './scale.js';
import { solveFolds } from './solve.js';

/** The default pruning may change this share of best labels. It is below the promised 0.2%, since it is an estimate. */
const MOST_CHANGED = 0.001;
const PROBED_ROWS = 1000;
const PROBED_SCORES = 300_000;
const HARDEST_PRUNING = 256 * NEGLIGIBLE;

/** The hardest pruning that leaves a fold's answers as they are, by bisection on a logarithmic scale. */
function harmlessPruning(linear: Linear, fold: Fold, { corpus, text }: Features): number {
  const stride = Math.ceil(fold.heldOut.length / Math.min(PROBED_ROWS, PROBED_SCORES / fold.isLearned.length));
  const probe = { ...fold, heldOut: fold.heldOut.filter((_, at) => at % stride === 0) };
  const before = scoreFold(linear, probe, corpus, text);
  let [harmless, harmful] = [NEGLIGIBLE, HARDEST_PRUNING];
  for (let round = 0; round < 4; round++) {
    const pruning = Math.sqrt(harmless * harmful);
    const changed = changedShare(before, scoreFold(prune(linear, pruning), probe, corpus, text));
    if (changed < MOST_CHANGED) harmless = pruning;
    else harmful = pruning;
  }
  return harmless;
}

/** `prior: 'uniform'` takes each label's share of the rows back out of its score (Menon et al. 2021). */
function liftsOf({ labelDocuments, rows, multiLabel }: Task, isUniform: boolean): Float64Array {
  const logOdds = (own: number): number => Math.log((own + 1) / (multiLabel ? rows.length - own + 1 : rows.length));
  return labelDocuments.map((own) => (isUniform ? -logOdds(own) : 0));
}

/** Fits `auto` or `svm`. */
export async function linearLearner(task: Task, all: Features, controls: Controls): Promise<Learner> {
  const features = withoutRareTerms(all, task.rows);
  const { recipe, corpus, text } = features;
  const { labels, multiLabel, rows } = task;
  const foldCount = foldCountFor(rows.length, entriesIn(corpus, rows), labels.length);
  const plan = planFolds(task, Math.min(foldCount, recipe.mostFolds ?? foldCount), recipe.seed);
  const whole = { training: rows, heldOut: new Uint32Array(), isLearned: labels.map(() => true) };
  // The longest task goes first, so that threads finish together.
  const [final, ...folds] = await solveFolds(task, features, [whole, ...plan.folds], controls);
  controls.onProgress?.({ stage: 'calibrating', done: 0 });
  const blends = fitBlends(
    task,
    plan,
    folds.map(({ fits }) => fits),
  );
  const lifts = liftsOf(task, recipe.prior === 'uniform');
  const linear = blend(final.fits, blends.whole, lifts, final.frequencies);
  const linearOf = (fold: number): Linear =>
    blend(folds[fold].fits, blends.byFold[fold], lifts, folds[fold].frequencies);
  return {
    plan,
    lengthPowers: [0],
    usualPruning: harmlessPruning(linearOf(0), plan.folds[0], features),
    learned: (pruning) => ({
      method: recipe.method as 'auto' | 'svm',
      labels,
      multiLabel,
      linear: compact(prune(linear, pruning)),
    }),
    heldOut: (pruning) =>
      plan.folds.flatMap((fold, at): HeldOutRow[] => scoreFold(prune(linearOf(at), pruning), fold, corpus, text)),
  };
}
