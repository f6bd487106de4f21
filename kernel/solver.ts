// Linear SVMs with squared hinge loss, by dual coordinate descent (Hsieh, Chang, Lin, Keerthi and Sundararajan 2008,
// algorithm 3). Four problems on one matrix are solved at once, one in each lane of a vector: the time goes into
// fetching weights, and one fetch brings all four.
//
// Each lane minimises   ½ (Σⱼ wⱼ² / sⱼ + b²) + C Σᵢ cᵢ max(0, 1 − yᵢ (w·xᵢ + b))²
//
//   xᵢ, yᵢ   row i and its sign, +1 or −1. A row whose sign is 0 is left out of that lane.
//   cᵢ       row i's weight
//   w, b     the weights and the bias
//   sⱼ       column j's scale. With sⱼ = rⱼ² this is the plain SVM on columns multiplied by rⱼ, with that factor
//            already folded back into w.
//   αᵢ ≥ 0   the dual variables: wⱼ = sⱼ Σᵢ αᵢ yᵢ xᵢⱼ and b = Σᵢ αᵢ yᵢ
//
// The dual's gradient is Gᵢ = yᵢ (w·xᵢ + b) − 1 + αᵢ / (2 C cᵢ). A pass takes a little more than a Newton step in each αᵢ, in
// random order. After the first pass, rows that keep αᵢ = 0 are set aside until the others have settled. It stops when,
// in a pass over all rows, the projected gradients of every lane lie within the tolerance of one another, or else after
// `MOST_PASSES`, without having converged.
import { setU32, u32At } from './memory';

export { allocate, releaseAll } from './memory';

const MOST_PASSES = 200;
/** Later steps undo part of each one, so going too far saves passes (over-relaxation). Any factor below 2 converges. */
const OVERSHOOT: f32 = 1.2;

/** An entry is its column's offset in `columns`, then its value. Row i's run from `starts[i]` to `starts[i + 1]`. */
let entries: usize = 0;
let starts: usize = 0;
/** For each column, the four w and then the four s. The bias is a column that every row has. */
let columns: usize = 0;
/** For each row, the four y, the four α, the dual's four second derivatives (0 until they are needed), and 1 / (2 C cᵢ). */
let states: usize = 0;
let order: usize = 0;
let random: u32 = 0;

export function setProblem(entriesAt: usize, startsAt: usize, columnsAt: usize, statesAt: usize, orderAt: usize): void {
  entries = entriesAt;
  starts = startsAt;
  columns = columnsAt;
  states = statesAt;
  order = orderAt;
}

function firstEntry(row: u32): usize {
  return entries + (u32At(starts, row) << 3);
}

function product(base: usize, entry: usize): v128 {
  return f32x4.mul(v128.load(base + load<u32>(entry)), v128.load32_splat(entry, 4));
}

/** w·x + b. Four sums run side by side, so that no addition waits for the one before. */
function dot(row: u32): v128 {
  const base = columns;
  const end = inline.always(firstEntry(row + 1));
  let entry = inline.always(firstEntry(row));
  let first = f32x4.splat(0);
  let second = first;
  let third = first;
  let fourth = first;
  for (; entry + 32 <= end; entry += 32) {
    first = f32x4.add(first, inline.always(product(base, entry)));
    second = f32x4.add(second, inline.always(product(base, entry + 8)));
    third = f32x4.add(third, inline.always(product(base, entry + 16)));
    fourth = f32x4.add(fourth, inline.always(product(base, entry + 24)));
  }
  for (; entry < end; entry += 8) first = f32x4.add(first, inline.always(product(base, entry)));
  return f32x4.add(f32x4.add(first, second), f32x4.add(third, fourth));
}

/** Σⱼ sⱼ xⱼ² */
function scaledSquares(row: u32): v128 {
  let sum = f32x4.splat(0);
  for (let entry = firstEntry(row), end = firstEntry(row + 1); entry < end; entry += 8) {
    sum = f32x4.add(sum, f32x4.mul(inline.always(product(columns + 16, entry)), v128.load32_splat(entry, 4)));
  }
  return sum;
}

/** wⱼ += amount · sⱼ xⱼ */
function addRow(row: u32, amount: v128): void {
  const base = columns;
  for (let entry = firstEntry(row), end = firstEntry(row + 1); entry < end; entry += 8) {
    const column = base + load<u32>(entry);
    const change = f32x4.mul(f32x4.mul(amount, v128.load32_splat(entry, 4)), v128.load(column, 16));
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

/** Fits the first `rows` rows, from w = 0 and α = 0. Returns whether it converged. */
export function solve(rows: u32, tolerance: f32, seed: u32): bool {
  const zero = f32x4.splat(0);
  random = seed;
  for (let row: u32 = 0; row < rows; row++) setU32(order, row, row);
  let active = rows;
  for (let pass = 1; pass < MOST_PASSES; pass++) {
    const isWhole = active === rows;
    let highest = zero;
    let lowest = zero;
    shuffle(active);
    for (let at: u32 = 0; at < active; at++) {
      const row = u32At(order, at);
      const state = states + 64 * row;
      const sign = v128.load(state);
      const alpha = v128.load(state, 16);
      const ridge = v128.load32_splat(state, 48);
      const shortfall = f32x4.sub(f32x4.mul(sign, dot(row)), f32x4.abs(sign));
      const gradient = f32x4.add(shortfall, f32x4.mul(alpha, ridge));
      const isAtBound = f32x4.eq(alpha, zero);
      const projected = v128.bitselect(f32x4.pmin(gradient, zero), gradient, isAtBound);
      if (i32x4.all_true(f32x4.eq(projected, zero))) {
        if (pass > 1 && i32x4.all_true(isAtBound)) swap(at--, --active);
        continue;
      }
      highest = f32x4.pmax(highest, projected);
      lowest = f32x4.pmin(lowest, projected);
      if (load<f32>(state, 32) === 0) v128.store(state, f32x4.add(scaledSquares(row), ridge), 32);
      const step = f32x4.div(f32x4.mul(gradient, f32x4.splat(OVERSHOOT)), v128.load(state, 32));
      const next = f32x4.pmax(f32x4.sub(alpha, step), zero);
      v128.store(state, next, 16);
      addRow(row, f32x4.mul(f32x4.sub(next, alpha), sign));
    }
    if (!i32x4.all_true(f32x4.le(f32x4.sub(highest, lowest), f32x4.splat(tolerance)))) continue;
    if (isWhole) return true;
    active = rows;
  }
  return false;
}

/** Writes the four scores of each row from `first` up to `end`. */
export function score(first: u32, end: u32, scores: usize): void {
  for (let row = first; row < end; row++) v128.store(scores + 16 * (row - first), dot(row));
}
