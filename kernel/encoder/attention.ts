// Scaled dot-product attention (Vaswani et al. 2017), for one head of one text, in floats.
import { multiply } from '../dense';
import { largestLane, multiplyAdd, ROUNDER, sumOfLanes } from './lanes';

/** A score for the padding after a text's last token, whose weight then comes to next to nothing. */
const NEVER: f32 = -1e30;

/** eˣ for x ≤ 0, as 2ⁿ·2ᶠ with an integer n and Taylor's series for 2ᶠ. Its relative error is under 4 × 10⁻⁶. */
function exp(x: v128): v128 {
  // Stopping at 2⁻⁶⁰ keeps later products clear of subnormal numbers, which are slow.
  const power = f32x4.pmax(f32x4.mul(x, f32x4.splat(<f32>Math.LOG2E)), f32x4.splat(-60));
  const rounded = f32x4.add(power, f32x4.splat(ROUNDER));
  const f = f32x4.sub(power, f32x4.sub(rounded, f32x4.splat(ROUNDER)));
  let series = multiplyAdd(f, f32x4.splat(0.0013333558), f32x4.splat(0.0096181291));
  series = multiplyAdd(f, series, f32x4.splat(0.0555041087));
  series = multiplyAdd(f, series, f32x4.splat(0.240226507));
  series = multiplyAdd(f, series, f32x4.splat(<f32>Math.LN2));
  series = multiplyAdd(f, series, f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(rounded, 23));
}

/** Turns a row of scores plus `biases` into weights that add up to 1. */
function softmax(row: usize, biases: usize, tokens: u32, padded: u32): void {
  const bytes = padded << 2;
  for (let token = tokens; token < padded; token++) store<f32>(row + (token << 2), NEVER);
  let largest = f32x4.splat(NEVER);
  for (let at: u32 = 0; at < bytes; at += 16) {
    const score = f32x4.add(v128.load(row + at), v128.load(biases + at));
    v128.store(row + at, score);
    largest = f32x4.pmax(largest, score);
  }
  largest = f32x4.splat(largestLane(largest));
  let sum = f32x4.splat(0);
  for (let at: u32 = 0; at < bytes; at += 16) {
    const weight = exp(f32x4.sub(v128.load(row + at), largest));
    v128.store(row + at, weight);
    sum = f32x4.add(sum, weight);
  }
  const factor = f32x4.splat(1 / sumOfLanes(sum));
  for (let at: u32 = 0; at < bytes; at += 16) v128.store(row + at, f32x4.mul(v128.load(row + at), factor));
}

/**
 * A token's row holds its queries, keys and values, each `width` wide, and `queries` points at this head's part of the
 * first token's. `biases` points at the bias for a key at the query's own position, with those for earlier and later
 * keys on either side. `scratch` needs room for 2 × `size` + 4 rows of the padded length.
 */
export function attend(
  queries: usize,
  outputs: usize,
  biases: usize,
  scratch: usize,
  tokens: u32,
  width: u32,
  size: u32,
): void {
  const stride = 3 * (width << 2);
  const padded = (tokens + 7) & ~7;
  const rowBytes = padded << 2;
  const keys = scratch;
  const values = keys + size * rowBytes;
  const scores = values + size * rowBytes;
  // Copied side by side, the head's keys (transposed) and values stay in the nearest cache.
  const scale: f32 = 1 / sqrt<f32>(<f32>size);
  memory.fill(keys, 0, size * rowBytes);
  for (let token: u32 = 0; token < tokens; token++) {
    const key = queries + token * stride + (width << 2);
    for (let at: u32 = 0; at < size; at++) {
      store<f32>(keys + at * rowBytes + (token << 2), scale * load<f32>(key + (at << 2)));
    }
    for (let at: u32 = 0; at < size << 2; at += 16) {
      v128.store(values + token * (size << 2) + at, v128.load(key + (width << 2) + at));
    }
  }
  for (let first: u32 = 0; first < tokens; first += 4) {
    const rows = min(4, tokens - first);
    multiply(queries + first * stride, stride, 4, keys, rowBytes, scores, rowBytes, rows, padded, size, false);
    for (let row: u32 = 0; row < rows; row++) {
      softmax(scores + row * rowBytes, biases - ((first + row) << 2), tokens, padded);
    }
    const output = outputs + first * (width << 2);
    multiply(scores, rowBytes, 4, values, size << 2, output, width << 2, rows, size, tokens, false);
  }
}
