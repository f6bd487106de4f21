import type { Job } from '../../base/jobs.js';
import type { Frequencies } from '../../weights/linear.js';
import type { Bags } from '../data/corpus.js';
import { importancesOf, largest } from './importance.js';
import { LabelView } from './label-view.js';
import { fillMatrix, type Matrix } from './matrix.js';
import { BIAS, COLUMN, LANES, type LaneRows, Solver, type SolverSettings } from './solver.js';

/** The plain SVM, the SVM on columns scaled by their log-count ratios, and Naive Bayes. */
export const LEARNERS = 3;

/** Rows to train on, and others to score. */
export interface SolverFold {
  readonly training: Uint32Array;
  readonly heldOut: Uint32Array;
  /** From the training rows. A term that is left out has 0 documents. */
  readonly frequencies: Frequencies;
}

export interface SolveSetup {
  readonly corpus: Bags;
  readonly splits: readonly SolverFold[];
  /** For each label, its rows by their numbers in the corpus. */
  readonly rowsByLabel: readonly LaneRows[];
  /** How much each row of the corpus counts. */
  readonly rowWeights: Float32Array;
  /** Of two labels that exclude each other, only the second is fitted: the first is its mirror image. */
  readonly isBinary: boolean;
  /** Whether the two learners after the plain SVM are wanted. */
  readonly blends: boolean;
  readonly alpha: number;
  readonly solver: SolverSettings;
  /** The most weights that a label keeps. */
  readonly mostWeights: number;
}

/** A label takes one of the solver's lanes for each of its SVMs. */
export function labelsAtOnce({ blends }: SolveSetup): number {
  return blends ? LANES / 2 : LANES;
}

/** As many labels of one split as the solver takes at once, or fewer. */
export interface SolveTask {
  readonly split: number;
  readonly labels: readonly number[];
}

/** What the learners made of one label. Values come in runs of `LEARNERS`. */
export interface LabelFit {
  /** Ids in the corpus. */
  readonly ids: Uint32Array;
  readonly weights: Float32Array;
  readonly biases: readonly number[];
  /** Naive Bayes's weight for every term, beside the term's own. */
  readonly shared: number;
  /** Of the held-out rows. */
  readonly scores: Float32Array;
  readonly hasConverged: boolean;
}

/** One split's matrix, ready for any of its labels. */
class SplitSolver {
  readonly #setup: SolveSetup;
  readonly #solver: Solver;
  readonly #matrix: Matrix;
  readonly #views: readonly LabelView[];
  readonly #positionOf: Int32Array;
  readonly #importance: Float32Array;
  readonly #sizes: Float32Array;
  readonly #bayes: readonly Float32Array[];

  constructor(setup: SolveSetup, solver: Solver, { training, heldOut, frequencies }: SolverFold) {
    const matrix = fillMatrix(solver, setup.corpus, frequencies, training, heldOut, setup.rowWeights);
    this.#setup = setup;
    this.#solver = solver;
    this.#matrix = matrix;
    this.#views = Array.from({ length: setup.isBinary ? 1 : labelsAtOnce(setup) }, () => new LabelView(solver, matrix));
    this.#bayes = this.#views.map(() => solver.scratch.take(Float32Array, matrix.columns));
    this.#importance = importancesOf(
      matrix.documents,
      training.length,
      solver.scratch.take(Float32Array, matrix.columns),
    );
    this.#sizes = solver.scratch.take(Float32Array, matrix.columns);
    this.#positionOf = new Int32Array(setup.corpus.starts.length).fill(-1);
    for (const [position, row] of training.entries()) this.#positionOf[row] = position;
  }

  fit(labels: readonly number[]): LabelFit[] {
    const { rowsByLabel, blends, solver: settings } = this.#setup;
    const solver = this.#solver;
    const { trainingRows, allRows, rowWeights } = this.#matrix;
    const positionsOf = (rows: readonly number[]): number[] =>
      rows.map((row) => this.#positionOf[row]).filter((position) => position >= 0);
    const views = labels.map((label, at) => {
      const view = this.#views[at];
      view.turnTo({
        positives: positionsOf(rowsByLabel[label].positives),
        unjudged: positionsOf(rowsByLabel[label].unjudged),
      });
      return view;
    });
    // Lanes without a label of their own repeat the last label's, and so add no work.
    const lanes = Array.from(
      { length: LANES },
      (_, lane) => views[Math.min(blends ? lane >> 1 : lane, views.length - 1)],
    );
    solver.clear();
    for (let lane = 1; blends && lane < LANES; lane += 2) lanes[lane].scaleColumns(lane);
    const hasConverged = solver.solve(rowWeights, lanes, settings);

    const fits = views.map((view, at) => ({ ...this.#collect(view, at), hasConverged }));
    const copyScores = (from: Float32Array, lane: number, to: LabelFit, learner: number): void => {
      for (let row = 0; row < allRows - trainingRows; row++)
        to.scores[LEARNERS * row + learner] = from[LANES * row + lane];
    };
    const svmScores = solver.score(trainingRows, allRows);
    for (const [at, fit] of fits.entries()) copyScores(svmScores, blends ? 2 * at : at, fit, 0);
    if (!blends || allRows === trainingRows) return fits;
    for (const [at, fit] of fits.entries()) copyScores(svmScores, 2 * at + 1, fit, 1);
    this.#loadBayes(fits);
    const bayesScores = solver.score(trainingRows, allRows);
    for (const [at, fit] of fits.entries()) copyScores(bayesScores, at, fit, 2);
    return fits;
  }

  /** Takes a label's weights out of the solver, without those that are too small to matter under any blend. */
  #collect(view: LabelView, at: number): Omit<LabelFit, 'hasConverged'> {
    const { blends, isBinary, alpha, mostWeights } = this.#setup;
    const { columns, termOf, trainingRows, allRows } = this.#matrix;
    const solved = this.#solver.columns.subarray(blends ? 2 * at : at);
    // Without a blend, the next lane is another label's.
    const scaled = blends ? 1 : 0;
    const [bayes, sizes, importance] = [this.#bayes[at], this.#sizes, this.#importance];
    const shared = blends ? view.writeBayes(bayes, alpha) + (isBinary ? view.subtractRest(bayes, alpha) : 0) : 0;
    for (let column = 1; column < columns; column++) {
      const svms = Math.abs(solved[COLUMN * column]) + scaled * Math.abs(solved[COLUMN * column + 1]);
      sizes[column] = (svms + Math.abs(bayes[column]) / 8) * importance[column];
    }
    const chosen = largest(sizes, mostWeights);
    const ids = new Uint32Array(chosen.length);
    const weights = new Float32Array(LEARNERS * chosen.length);
    for (let index = 0; index < chosen.length; index++) {
      const column = chosen[index];
      ids[index] = termOf[column];
      weights[LEARNERS * index] = solved[COLUMN * column];
      weights[LEARNERS * index + 1] = scaled * solved[COLUMN * column + 1];
      weights[LEARNERS * index + 2] = bayes[column];
    }
    const biases = [solved[COLUMN * BIAS], scaled * solved[COLUMN * BIAS + 1], 0];
    return { ids, weights, biases, shared, scores: new Float32Array(LEARNERS * (allRows - trainingRows)) };
  }

  /** Puts Naive Bayes's weights in the solver's lanes, so that it scores them too. */
  #loadBayes(fits: readonly LabelFit[]): void {
    const { columns } = this.#solver;
    for (const [lane, { shared }] of fits.entries()) {
      const bayes = this.#bayes[lane];
      for (let column = 1; column < bayes.length; column++) columns[COLUMN * column + lane] = bayes[column] + shared;
      columns[COLUMN * BIAS + lane] = 0;
    }
  }
}

/** Tasks come split by split, so a thread builds each matrix at most once. */
export const solveJob: Job<SolveSetup, SolveTask, LabelFit[], void> = {
  name: 'solve',
  start(setup) {
    const solver = new Solver();
    let current: { split: number; solver: SplitSolver } | undefined;
    return {
      step({ split, labels }) {
        if (current?.split !== split) current = { split, solver: new SplitSolver(setup, solver, setup.splits[split]) };
        return current.solver.fit(labels);
      },
      finish() {},
      buffersOfOutput: (fits) => fits.flatMap(({ ids, weights }) => [ids.buffer, weights.buffer] as ArrayBuffer[]),
    };
  },
};
