// `auto` and `svm` from start to end: draw folds, fit each learner on them, blend the learners, and prune.
import type { Controls } from '../../base/controls.js';
import type { Component } from '../../model/components/component.js';
import { LinearComponent } from '../../model/components/linear.js';
import { entriesIn } from '../data/corpus.js';
import type { Task } from '../data/task.js';
import { type Fold, type HeldOutPlan, type HeldOutRow, planFolds, UNLEARNED } from '../folds/held-out.js';
import type { Learner } from '../learner.js';
import { scoreFold } from '../svm/fold-scores.js';
import { type Features, withoutRareTerms } from '../svm/frequencies.js';
import { harmlessPruning } from '../svm/harmless-pruning.js';
import { blendAndPrune } from '../svm/pruning.js';
import { foldCountFor } from '../svm/scale.js';
import { solveFolds, sparseScoreTables } from '../svm/solve.js';
import { storedLinear } from '../svm/stored-linear.js';
import { SvmKernel } from '../svm/svm-kernel.js';
import { fitBlends, type ScoreTable } from './blend.js';

/** A learner that joins the sparse ones in the blend, and becomes a component of its own. */
export interface BlendMember extends ScoreTable {
  /** Sets a held-out row's evidence and typicality, as its component would. */
  judge(fold: number, position: number, scored: HeldOutRow): void;
  /** What it has learned from all rows, with its scores multiplied by `weight`. */
  component(weight: number): Component;
}

/** Fits a member to the task and to each fold. */
export type MemberFitter = (task: Task, plan: HeldOutPlan) => Promise<BlendMember>;

/** Fits `auto` or `svm`. */
export async function blendedLearner(
  task: Task,
  all: Features,
  fitters: readonly MemberFitter[],
  controls: Controls,
): Promise<Learner> {
  const features = withoutRareTerms(all, task);
  const { recipe, corpus, text } = features;
  const { labels, multiLabel, rows } = task;
  const foldCount = foldCountFor(rows.length, entriesIn(corpus, rows), labels.length);
  const plan = planFolds(task, Math.min(foldCount, recipe.mostFolds ?? foldCount), recipe.seed);
  const whole = { training: rows, heldOut: new Uint32Array(), isLearned: labels.map(() => true) };
  // The longest task goes first, so that threads finish together.
  const [final, ...folds] = await solveFolds(task, features, [whole, ...plan.folds], controls);
  const members: BlendMember[] = [];
  for (const fitter of fitters) members.push(await fitter(task, plan));
  controls.onProgress?.({ stage: 'calibrating', done: 0 });
  const sparse = sparseScoreTables(folds);
  const blends = fitBlends(task, plan, [...sparse, ...members]);
  // A uniform prior takes each label's share of the rows back out of its score (Menon et al. 2021).
  const shifts = recipe.prior === 'uniform' ? task.logPriors() : undefined;
  const lifts = Float64Array.from(labels, (_, label) => -(shifts?.[label] ?? 0));
  const kernel = new SvmKernel();
  const scoreUnder = (fold: number, pruning: number, rows: Fold = plan.folds[fold]): HeldOutRow[] =>
    scoreFold(kernel, blendAndPrune(kernel, folds[fold], blends.byFold[fold], lifts, pruning), rows, features);
  const components = members.map((member, at) => member.component(blends.whole.weights[sparse.length + at]));

  const storedAt = (pruning: number): LinearComponent =>
    new LinearComponent(storedLinear(blendAndPrune(kernel, final, blends.whole, lifts, pruning), Boolean(text.mask)));

  function heldOutOf(fold: number, pruning: number): HeldOutRow[] {
    const heldOut = scoreUnder(fold, pruning);
    for (const [at, member] of members.entries()) {
      const weight = blends.byFold[fold].weights[sparse.length + at];
      for (const [position, scored] of heldOut.entries()) {
        const { scores } = scored;
        member.judge(fold, position, scored);
        for (let label = 0; label < scores.length; label++)
          if (scores[label] !== UNLEARNED) scores[label] += weight * member.scoreOf(fold, position, label);
      }
    }
    return heldOut;
  }
  return {
    plan,
    traits: { lengthPowers: [0], shifts },
    usualPruning: harmlessPruning(plan.folds[0], (pruning, probe) => scoreUnder(0, pruning, probe)),
    learned: (pruning) => ({
      method: recipe.method,
      labels,
      multiLabel,
      components: [storedAt(pruning), ...components],
    }),
    heldOut: (pruning) => plan.folds.flatMap((_, fold) => heldOutOf(fold, pruning)),
  };
}
