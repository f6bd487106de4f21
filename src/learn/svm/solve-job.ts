import type { Job } from '../../base/jobs.js';
import type { Bags } from '../data/corpus.js';
import { NEGLIGIBLE } from './importance.js';
import { FIGURES, fillMatrix, type TermSpace } from './matrix.js';
import { LANES, type LaneRows, SvmKernel } from './svm-kernel.js';

/** The plain SVM, the SVM on columns scaled by their log-count ratios, and Naive Bayes. */
const LEARNERS = 3;

/** Rows to train on, and others to score. */
interface SolverFold {
  readonly training: Uint32Array;
  readonly heldOut: Uint32Array;
  /** From the training rows. */
  readonly space: TermSpace;
}

export interface SolveSetup {
  readonly corpus: Bags;
  readonly splits: readonly SolverFold[];
  /** For each label, its rows by their numbers in the corpus. */
  readonly rowsByLabel: readonly { readonly positives: readonly number[]; readonly unjudged: readonly number[] }[];
  /** How much each row of the corpus counts. */
  readonly rowWeights: Float32Array;
  /** Of two labels that exclude each other, only the second is fitted: the first is its mirror image. */
  readonly isBinary: boolean;
  /** Whether the two learners after the plain SVM are wanted. */
  readonly blends: boolean;
  readonly alpha: number;
  /** The SVM's C: the price of a row's squared shortfall. */
  readonly cost: number;
  readonly tolerance: number;
  readonly seed: number;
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

/** What the learners made of one label. */
export interface LabelFit {
  /** Ids in the corpus. */
  readonly ids: Uint32Array;
  /** For each of those terms, a weight from each learner. */
  readonly weights: Float32Array;
  readonly biases: readonly number[];
  /** Naive Bayes's weight for every term, beside the term's own. */
  readonly shared: number;
  /** Each learner's scores of the held-out rows. */
  readonly scores: readonly Float32Array[];
  readonly hasConverged: boolean;
}

/** One split's matrix, ready for any of its labels. */
class SplitSolver {
  readonly #setup: SolveSetup;
  readonly #kernel: SvmKernel;
  readonly #split: SolverFold;
  readonly #heldOutFigures: Float64Array;
  readonly #positionOf: Int32Array;
  /** Addresses in the kernel's memory. */
  readonly #at: Record<'importances' | 'ids' | 'weights' | 'scores', number>;

  constructor(setup: SolveSetup, kernel: SvmKernel, split: SolverFold) {
    const { exports, memory } = kernel;
    const { training, heldOut, space } = split;
    this.#setup = setup;
    this.#kernel = kernel;
    this.#split = split;
    const rows = new Uint32Array(training.length + heldOut.length);
    rows.set(training);
    rows.set(heldOut, training.length);
    this.#heldOutFigures = fillMatrix(kernel, setup.corpus, space, rows).subarray(FIGURES.length * training.length);
    this.#positionOf = new Int32Array(setup.corpus.starts.length).fill(-1);
    const rowWeights = new Float32Array(training.length);
    for (let position = 0; position < training.length; position++) {
      this.#positionOf[training[position]] = position;
      rowWeights[position] = setup.rowWeights[training[position]];
    }
    exports.reserveSolver(training.length, memory.put(rowWeights));
    exports.reserveLabels(setup.blends);
    const columns: number = exports.columnCount.value;
    this.#at = {
      importances: memory.put(space.importances),
      ids: memory.allocate(4 * columns),
      weights: memory.allocate(4 * LEARNERS * columns),
      scores: memory.allocate(4 * LANES * heldOut.length),
    };
  }

  fit(labels: readonly number[]): LabelFit[] {
    const { exports } = this.#kernel;
    const { blends, isBinary, alpha, cost, tolerance, seed } = this.#setup;
    const laneOf = (at: number): number => (blends ? 2 * at : at);
    const release = this.#kernel.mark();
    exports.clearColumns();
    exports.resetSolver(cost);
    const shared = labels.map((label, at) => {
      const rows = this.#rowsOf(label);
      exports.setSigns(laneOf(at), ...rows);
      if (!blends) return 0;
      exports.setSigns(laneOf(at) + 1, ...rows);
      return exports.prepareLabel(laneOf(at), ...rows, alpha, isBinary);
    });
    const hasConverged = exports.solve(tolerance, seed) === 1;
    release();

    const svms = this.#scoreHeldOut(exports.score);
    const fits = labels.map((_, at) => ({ ...this.#collect(laneOf(at)), shared: shared[at], hasConverged }));
    if (!blends) return fits.map((fit, at) => ({ ...fit, scores: [svms[at]] }));
    const bayes = this.#scoreHeldOut(exports.scoreBayes);
    return fits.map((fit, at) => {
      for (let row = 0; row < bayes[at].length; row++)
        bayes[at][row] += fit.shared * this.#heldOutFigures[FIGURES.length * row + FIGURES.total];
      return { ...fit, scores: [svms[2 * at], svms[2 * at + 1], bayes[at]] };
    });
  }

  #rowsOf(label: number): LaneRows {
    const place = (rows: readonly number[]): [number, number] => {
      const positions = rows.map((row) => this.#positionOf[row]).filter((position) => position >= 0);
      return [this.#kernel.memory.put(new Uint32Array(positions)), positions.length];
    };
    const { positives, unjudged } = this.#setup.rowsByLabel[label];
    return [...place(positives), ...place(unjudged)];
  }

  /** Each lane's scores. */
  #scoreHeldOut(score: SvmKernel['exports']['score']): Float32Array[] {
    const { training, heldOut } = this.#split;
    score(training.length, training.length + heldOut.length, this.#at.scores);
    const all = this.#kernel.memory.view(Float32Array, this.#at.scores, LANES * heldOut.length);
    return Array.from({ length: LANES }, (_, lane) => {
      const own = new Float32Array(heldOut.length);
      for (let row = 0; row < own.length; row++) own[row] = all[LANES * row + lane];
      return own;
    });
  }

  /** Takes a label's weights out of the kernel, without those that are too small to matter under any blend. */
  #collect(lane: number): Pick<LabelFit, 'ids' | 'weights' | 'biases'> {
    const { exports, memory } = this.#kernel;
    const { blends, mostWeights } = this.#setup;
    const { importances, ids, weights } = this.#at;
    const count = exports.collect(lane, blends, importances, NEGLIGIBLE, mostWeights, ids, weights);
    const biases = memory.view(Float32Array, exports.columns.value, LANES);
    return {
      ids: memory.view(Uint32Array, ids, count).slice(),
      weights: memory.view(Float32Array, weights, LEARNERS * count).slice(),
      biases: [...biases.subarray(lane, lane + (blends ? 2 : 1))],
    };
  }
}

/** Tasks come split by split, so a thread builds each matrix at most once. */
export const solveJob: Job<SolveSetup, SolveTask, LabelFit[], void> = {
  name: 'solve',
  start(setup) {
    const kernel = new SvmKernel();
    let current: { split: number; solver: SplitSolver } | undefined;
    return {
      step({ split, labels }) {
        if (current?.split !== split) current = { split, solver: new SplitSolver(setup, kernel, setup.splits[split]) };
        return current.solver.fit(labels);
      },
      finish() {},
      buffersOfOutput: (fits) => fits.flatMap(({ ids, weights }) => [ids.buffer, weights.buffer] as ArrayBuffer[]),
    };
  },
};
