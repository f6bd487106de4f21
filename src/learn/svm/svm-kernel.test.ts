import fc from 'fast-check';
import { expect, it } from 'vitest';
import { accumulate, indices } from '../../base/arrays.js';
import { toTermList } from '../../text/vocabulary/term-list.js';
import { tfIdfOf } from '../../weights/linear.js';
import { valuesOf } from '../../weights/scorer.js';
import { fillMatrix, spaceOf } from './matrix.js';
import { LANES, SvmKernel } from './svm-kernel.js';

const TERMS = 6;
const BIAS_SCALE = 0.1;
/** Each kind of term, with the commonest first, as the columns are. No document has the last. */
const FREQUENCIES = {
  terms: toTermList(['\x01a', '\x01b', '\x02c', 'd', 'e', 'f']),
  termDocuments: Uint32Array.of(9, 7, 4, 3, 1, 0),
  documents: 10,
  blockLengths: [0.5, 0.3, 0.8],
};
const tenths = (min, max) => fc.integer({ min, max }).map((value) => value / 10);
const arrayOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const problems = fc.record({
  rows: fc.array(
    fc.record({
      counts: arrayOf(fc.constantFrom(0, 0, 1, 1, 2, 100), TERMS),
      signs: arrayOf(fc.constantFrom(1, -1, 1, -1, 0), LANES),
      weight: fc.constantFrom(1, 1, 2, 3),
    }),
    { minLength: 1, maxLength: 15 },
  ),
  scales: arrayOf(arrayOf(tenths(2, 20), TERMS), LANES),
  cost: fc.constantFrom(0.25, 1),
  seed: fc.nat(),
});

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

function bagOf({ counts }) {
  const ids = Uint32Array.from(counts.keys()).filter((term) => counts[term] > 0);
  return { size: ids.length, ids, counts: ids.map((term) => counts[term]), unknown: 0 };
}

/** A row's values by the scorer that answers use, after a 1 for the bias. */
function vectorOf(row) {
  const bag = bagOf(row);
  const values = valuesOf(tfIdfOf(FREQUENCIES), bag);
  return [1, ...row.counts.map((count, term) => (count === 0 ? 0 : values[bag.ids.indexOf(term)]))];
}

/** One lane's problem in dense form. The bias is the first weight, and a row is there as many times as it weighs. */
function laneOf({ rows, scales, cost }, lane) {
  const examples = rows.flatMap((row) =>
    Array(row.signs[lane] === 0 ? 0 : row.weight).fill({ x: vectorOf(row), y: row.signs[lane] }),
  );
  const scale = [BIAS_SCALE, ...scales[lane]];
  const shortfall = (w, { x, y }) => Math.max(0, 1 - y * dot(w, x));
  const overRows = (term) => examples.reduce((sum, example) => sum + term(example), 0);
  const fromPrior = (w) => w.with(0, w[0] - overRows(({ y }) => y) / (examples.length || 1));
  return {
    objective: (w) =>
      fromPrior(w).reduce((sum, weight, j) => sum + weight ** 2 / scale[j] / 2, 0) +
      cost * overRows((example) => shortfall(w, example) ** 2),
    gradient: (w) =>
      fromPrior(w).map(
        (weight, j) => weight / scale[j] - 2 * cost * overRows((it) => shortfall(w, it) * it.y * it.x[j]),
      ),
    steepest: 1 / Math.min(...scale) + 2 * cost * overRows(({ x }) => dot(x, x)),
  };
}

/** Gradient descent on the primal, with a step that cannot overshoot. */
function referenceMinimum({ objective, gradient, steepest }) {
  let w = new Array(1 + TERMS).fill(0);
  for (let slope = gradient(w); dot(slope, slope) > 1e-9; slope = gradient(w))
    w = w.map((weight, j) => weight - slope[j] / steepest);
  return objective(w);
}

function solve({ rows, scales, cost, seed }, tolerance) {
  const kernel = new SvmKernel();
  const { exports, memory } = kernel;
  const bags = rows.map(bagOf);
  const corpus = {
    starts: accumulate(Uint32Array.of(0, ...bags.map(({ size }) => size))),
    ids: Uint32Array.from(bags.flatMap(({ ids }) => [...ids])),
    counts: Uint32Array.from(bags.flatMap(({ counts }) => [...counts])),
  };
  fillMatrix(kernel, corpus, spaceOf(FREQUENCIES), indices(rows.length));
  exports.reserveSolver(rows.length, memory.put(Float32Array.from(rows, ({ weight }) => weight)));
  exports.resetSolver(cost);
  exports.clearColumns();
  const columns = () => memory.view(Float32Array, exports.columns.value, 2 * LANES * TERMS);
  for (const [lane, scale] of scales.entries()) {
    for (const [term, value] of scale.entries()) columns()[2 * LANES * (1 + term) + LANES + lane] = value;
    const [positives, unjudged] = [1, 0].map((sign) =>
      indices(rows.length).filter((at) => rows[at].signs[lane] === sign),
    );
    exports.setSigns(lane, memory.put(positives), positives.length, memory.put(unjudged), unjudged.length);
  }
  const hasConverged = exports.solve(tolerance, seed) === 1;
  const scores = memory.allocate(4 * LANES * rows.length);
  exports.score(0, rows.length, scores);
  return {
    hasConverged,
    weightsOf: (lane) => Array.from({ length: 1 + TERMS }, (_, column) => columns()[2 * LANES * column + lane] ?? 0),
    scores: memory.view(Float32Array, scores, LANES * rows.length),
  };
}

it('reaches the minimum that plain gradient descent finds, in every lane, and scores with those weights', () => {
  fc.assert(
    fc.property(problems, (problem) => {
      const { weightsOf, scores } = solve(problem, 1e-4);
      for (let lane = 0; lane < LANES; lane++) {
        const [dense, weights] = [laneOf(problem, lane), weightsOf(lane)];
        expect((1 + dense.objective(weights)) / (1 + referenceMinimum(dense))).toBeCloseTo(1, 4);
        for (const [at, row] of problem.rows.entries())
          expect(scores[LANES * at + lane]).toBeCloseTo(dot(weights, vectorOf(row)), 4);
      }
    }),
    { numRuns: 25 },
  );
});

it('says whether it converged', () => {
  const rows = [1, -1].map((sign) => ({ counts: Array(TERMS).fill(1), signs: Array(LANES).fill(sign), weight: 1 }));
  const problem = { rows, scales: Array(LANES).fill(Array(TERMS).fill(1)), seed: 0 };
  expect(solve({ ...problem, cost: 1 }, 0.01).hasConverged).toBe(true);
  expect(solve({ ...problem, cost: 1000 }, 0.01).hasConverged).toBe(false);
});
