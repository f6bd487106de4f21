import fc from 'fast-check';
import { expect, it } from 'vitest';
import { COLUMN, LANES, Solver } from './solver.js';

const TERMS = 6;
const tenths = (min, max) => fc.integer({ min, max }).map((value) => value / 10);
const arrayOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const problems = fc.record({
  rows: fc.array(
    fc.record({
      values: arrayOf(fc.oneof(fc.constant(0), tenths(1, 10)), TERMS),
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

/** One lane's problem in dense form. The bias is the first weight, and a row is there as many times as it weighs. */
function laneOf({ rows, scales, cost }, lane) {
  const examples = rows.flatMap(({ values, signs, weight }) =>
    Array(signs[lane] === 0 ? 0 : weight).fill({ x: [1, ...values], y: signs[lane] }),
  );
  const scale = [1, ...scales[lane]];
  const shortfall = (w, { x, y }) => Math.max(0, 1 - y * dot(w, x));
  const overRows = (term) => examples.reduce((sum, example) => sum + term(example), 0);
  return {
    objective: (w) =>
      w.reduce((sum, weight, j) => sum + weight ** 2 / scale[j] / 2, 0) +
      cost * overRows((example) => shortfall(w, example) ** 2),
    gradient: (w) =>
      w.map((weight, j) => weight / scale[j] - 2 * cost * overRows((it) => shortfall(w, it) * it.y * it.x[j])),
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
  const solver = new Solver();
  solver.reserve(rows.length, 1 + TERMS, rows.length * (1 + TERMS));
  const columnOf = Uint32Array.from({ length: TERMS }, (_, term) => 1 + term);
  for (const [row, { values }] of rows.entries()) {
    const ids = Uint32Array.from(values.keys()).filter((term) => values[term] > 0);
    solver.setRow(row, { size: ids.length, ids }, columnOf, Float64Array.from(values.filter((value) => value > 0)));
  }
  solver.clear();
  for (const [lane, scale] of scales.entries())
    for (const [term, value] of scale.entries()) solver.columns[COLUMN * columnOf[term] + LANES + lane] = value;
  const withSign = (sign, lane) => [...rows.keys()].filter((row) => rows[row].signs[lane] === sign);
  const lanes = scales.map((_, lane) => ({ positives: withSign(1, lane), unjudged: withSign(0, lane) }));
  const hasConverged = solver.solve(
    Float32Array.from(rows, ({ weight }) => weight),
    lanes,
    { cost, tolerance, seed },
  );
  return {
    hasConverged,
    weightsOf: (lane) => Array.from({ length: 1 + TERMS }, (_, column) => solver.columns[COLUMN * column + lane]),
    scores: solver.score(0, rows.length),
  };
}

it('reaches the minimum that plain gradient descent finds, in every lane, and scores with those weights', () => {
  fc.assert(
    fc.property(problems, (problem) => {
      const { weightsOf, scores } = solve(problem, 1e-4);
      for (let lane = 0; lane < LANES; lane++) {
        const [dense, weights] = [laneOf(problem, lane), weightsOf(lane)];
        expect((1 + dense.objective(weights)) / (1 + referenceMinimum(dense))).toBeCloseTo(1, 4);
        for (const [row, { values }] of problem.rows.entries())
          expect(scores[LANES * row + lane]).toBeCloseTo(dot(weights, [1, ...values]), 4);
      }
    }),
    { numRuns: 25 },
  );
});

it('says whether it converged', () => {
  const rows = [1, -1].map((sign) => ({ values: Array(TERMS).fill(1), signs: Array(LANES).fill(sign), weight: 1 }));
  const problem = { rows, scales: Array(LANES).fill(Array(TERMS).fill(1)), seed: 0 };
  expect(solve({ ...problem, cost: 1 }, 0.01).hasConverged).toBe(true);
  expect(solve({ ...problem, cost: 1000 }, 0.01).hasConverged).toBe(false);
});
