import type { Counts } from '../../counts/counts.js';
import { applySelection } from '../../counts/naive-bayes.js';
import { type CountSettings, parseSelection } from '../../counts/options.js';
import { Classifier } from '../../model/classifier.js';
import { learnedFromCounts } from '../../model/components/counts.js';
import type { Learned } from '../../model/model-data.js';
import type { Analyser } from '../../text/analyser.js';
import { termCount } from '../../text/vocabulary/term-list.js';
import { COUNT_LENGTH_POWERS } from '../calibration/calibration.js';
import type { Task } from '../data/task.js';
import { type HeldOutRow, planFolds, UNLEARNED } from '../folds/held-out.js';
import type { Learner } from '../learner.js';
import { countSettingsOf, type Recipe } from '../recipe.js';

const FOLDS = 5;

/** A count model for calibration. Pruning by n keeps each label's best nth of the terms. */
export function countLearner(
  task: Task,
  recipe: Recipe,
  analyser: Analyser,
  countsOf: (rows: Uint32Array) => Counts,
): Learner {
  const plan = planFolds(task, FOLDS, recipe.seed);
  const all = countsOf(task.rows);
  const given = countSettingsOf(recipe);
  const { measure, size } = parseSelection(given.select ?? `mi:${termCount(all.terms)}`);
  function learnedFrom(counts: Counts, pruning: number): Learned {
    const select = `${measure}:${Math.max(1, Math.floor(Math.min(size, termCount(all.terms)) / pruning))}` as const;
    const settings: CountSettings = pruning === 1 ? given : { ...given, select };
    // A final model is never updated, so it needs only the terms that it predicts with.
    return learnedFromCounts(applySelection(counts, settings).counts, settings);
  }
  return {
    plan,
    // The complement method has no prior to undo.
    traits: {
      lengthPowers: COUNT_LENGTH_POWERS,
      shifts: recipe.prior === 'uniform' && recipe.method !== 'complement' ? task.logPriors() : undefined,
    },
    usualPruning: 1,
    learned: (pruning) => learnedFrom(all, pruning),
    heldOut: (pruning) =>
      plan.folds.flatMap(({ training, heldOut }) => {
        const classifier = new Classifier(learnedFrom(countsOf(training), pruning), analyser, { forPolicy: true });
        const positions = classifier.labels.map((label) => task.indexOf(label));
        return Array.from(heldOut, (row): HeldOutRow => {
          const scored = classifier.score(task.dataset.rows[row]);
          const scores = new Float64Array(task.labels.length).fill(UNLEARNED);
          for (const [own, label] of positions.entries()) scores[label] = scored.scores[own];
          return { ...scored, row, scores };
        });
      }),
  };
}
