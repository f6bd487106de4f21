// Linear SVMs with squared hinge loss, by dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan 2008,
// algorithm 3). Four problems on one matrix are solved at once, one in each lane of a vector: the time goes into
// fetching weights, and one fetch brings all four.
//
// Each lane minimises   ½ (Σⱼ wⱼ² / sⱼ + (b − b₀)² / s₀) + C Σᵢ cᵢ max(0, 1 − yᵢ (w·xᵢ + b))²
//
//   xᵢ, yᵢ   row i and its sign, +1 or −1. A row whose sign is 0 is left out of that lane.
//   cᵢ       row i's weight
//   w, b     the weights and the bias
//   b₀, s₀   the weighted mean of the signs, which is the best bias where w = 0, and `BIAS_SCALE`
//   sⱼ       column j's scale. With sⱼ = rⱼ² this is the plain SVM on columns multiplied by rⱼ, with that factor
//            already folded back into w.
//   αᵢ ≥ 0   the dual variables: wⱼ = sⱼ Σᵢ αᵢ yᵢ xᵢⱼ and b = b₀ + s₀ Σᵢ αᵢ yᵢ
//
// The dual's gradient is Gᵢ = yᵢ (w·xᵢ + b) − 1 + αᵢ / (2 C cᵢ). A pass takes a Newton step in each αᵢ, in random order.
// Rows that keep αᵢ = 0 are set aside until the others have settled. It stops when, in a pass over all rows, the projected
// gradients of every lane lie within the tolerance of one another, or else after `MOST_PASSES`, without having converged.
import { allocate, f32At, setU32, u32At } from '../memory';
import { columns, dot, ENTRY, firstEntry, SCALES } from './matrix';

const MOST_PASSES = 200;
/** Every step moves the bias, and so disturbs every other row. A stiff bias saves a third of the passes. */
const BIAS_SCALE: f32 = 0.1;
/** A gradient below this share of the tolerance is not worth a step. */
const LEAST_STEP: f32 = 0.05;
/** A row's state is the four y, the four α, the dual's four second derivatives (0 until they are needed), and 1 / (2 C cᵢ). */
const STATE: u32 = 64;

/** The first rows of the matrix are the ones to learn from. */
export let trainingRows: u32 = 0;
export let rowWeights: usize = 0;
let states: usize = 0;
/** The rows in the order of their visits. The first `active` have not been set aside. */
let order: usize = 0;
let active: u32 = 0;
let random: u32 = 0;

export function reserveSolver(rows: u32, weights: usize): void {
  trainingRows = rows;
  rowWeights = weights;
  states = allocate(<u64>STATE * rows);
  order = allocate(4 * rows);
}

/** Sets every α to 0, and leaves every row out of every lane. */
export function resetSolver(cost: f32): void {
  memory.fill(states, 0, STATE * trainingRows);
  for (let row: u32 = 0; row < trainingRows; row++)
    store<f32>(states + STATE * row, 1 / (2 * cost * f32At(rowWeights, row)), 48);
}

/** Gives a lane its rows. Those that are neither positive nor unjudged are negatives. */
export function setSigns(lane: u32, positives: usize, positiveCount: u32, unjudged: usize, unjudgedCount: u32): void {
  const signs = states + 4 * lane;
  for (let row: u32 = 0; row < trainingRows; row++) store<f32>(signs + STATE * row, -1);
  for (let at: u32 = 0; at < positiveCount; at++) store<f32>(signs + STATE * u32At(positives, at), 1);
  for (let at: u32 = 0; at < unjudgedCount; at++) store<f32>(signs + STATE * u32At(unjudged, at), 0);
}

/** Σⱼ sⱼ xⱼ² */
function scaledSquares(row: u32): v128 {
  let sum = f32x4.splat(0);
  for (let entry = firstEntry(row), end = firstEntry(row + 1); entry < end; entry += ENTRY) {
    const value = v128.load32_splat(entry, 4);
    sum = f32x4.add(sum, f32x4.mul(v128.load(load<usize>(entry), SCALES), f32x4.mul(value, value)));
  }
  return sum;
}

/** wⱼ += amount · sⱼ xⱼ */
export function addRow(row: u32, amount: v128): void {
  for (let entry = firstEntry(row), end = firstEntry(row + 1); entry < end; entry += ENTRY) {
    const column = load<usize>(entry);
    const change = f32x4.mul(f32x4.mul(amount, v128.load32_splat(entry, 4)), v128.load(column, SCALES));
    v128.store(column, f32x4.add(v128.load(column), change));
  }
}

function swap(first: u32, second: u32): void {
  const row = u32At(order, first);
  setU32(order, first, u32At(order, second));
  setU32(order, second, row);
}

/** Fisher and Yates, on the high bits of a linear congruential generator. */
function shuffle(count: u32): void {
  for (let left = count; left > 1; left--) {
    random = random * 1664525 + 1013904223;
    swap(left - 1, <u32>((<u64>random * left) >> 32));
  }
}

/**
 * One pass over the active rows. Returns whether their projected gradients were within the tolerance. It is exported so
 * that it stays a function of its own, which the engine can optimise between two calls.
 */
export function sweep(tolerance: f32): bool {
  const zero = f32x4.splat(0);
  let highest = zero;
  let lowest = zero;
  shuffle(active);
  for (let at: u32 = 0; at < active; at++) {
    const row = u32At(order, at);
    const state = states + STATE * row;
    const sign = v128.load(state);
    const alpha = v128.load(state, 16);
    const ridge = v128.load32_splat(state, 48);
    const shortfall = f32x4.sub(f32x4.mul(sign, dot(row)), f32x4.abs(sign));
    const gradient = f32x4.add(shortfall, f32x4.mul(alpha, ridge));
    const isAtBound = f32x4.eq(alpha, zero);
    const projected = v128.bitselect(f32x4.pmin(gradient, zero), gradient, isAtBound);
    if (i32x4.all_true(f32x4.le(f32x4.abs(projected), f32x4.splat(LEAST_STEP * tolerance)))) {
      if (i32x4.all_true(isAtBound)) swap(at--, --active);
      continue;
    }
    highest = f32x4.pmax(highest, projected);
    lowest = f32x4.pmin(lowest, projected);
    if (load<f32>(state, 32) === 0) v128.store(state, f32x4.add(scaledSquares(row), ridge), 32);
    const step = f32x4.div(gradient, v128.load(state, 32));
    const next = f32x4.pmax(f32x4.sub(alpha, step), zero);
    v128.store(state, next, 16);
    addRow(row, f32x4.mul(f32x4.sub(next, alpha), sign));
  }
  return i32x4.all_true(f32x4.le(f32x4.sub(highest, lowest), f32x4.splat(tolerance)));
}

function startBias(): void {
  let signs = f32x4.splat(0);
  let weights = f32x4.splat(0);
  for (let row: u32 = 0; row < trainingRows; row++) {
    const weighted = f32x4.mul(v128.load(states + STATE * row), v128.load32_splat(rowWeights + 4 * row));
    signs = f32x4.add(signs, weighted);
    weights = f32x4.add(weights, f32x4.abs(weighted));
  }
  v128.store(columns, f32x4.div(signs, f32x4.pmax(weights, f32x4.splat(f32.MIN_NORMAL_VALUE))));
  v128.store(columns, f32x4.splat(BIAS_SCALE), SCALES);
}

/** Starts from w = 0 and α = 0. Returns whether it converged. */
export function solve(tolerance: f32, seed: u32): bool {
  random = seed;
  startBias();
  for (let row: u32 = 0; row < trainingRows; row++) setU32(order, row, row);
  active = trainingRows;
  for (let pass = 1; pass < MOST_PASSES; pass++) {
    const isWhole = active === trainingRows;
    if (!sweep(tolerance)) continue;
    if (isWhole) return true;
    active = trainingRows;
  }
  return false;
}
