// A linear layer in integers, where nearly all of the time goes. The weights of each output are 8-bit integers on a
// scale of their own. Each token's inputs are rounded to 12 bits on a scale of their own: `dot_i16x8_s` multiplies 16
// bits as fast as 8, and with 12 the sum of 8,192 products still fits in 32.
import { largestLane, multiplyAdd, ROUNDER } from './lanes';

const LARGEST_INPUT: f32 = 2047;

/** Rounds `width` floats to 16-bit integers, and stores the factor that turns them back. */
export function roundRow(floats: usize, integers: usize, scale: usize, width: u32): void {
  const end = floats + (width << 2);
  let low = f32x4.splat(1e-20);
  let high = low;
  for (let at = floats; at < end; at += 32) {
    low = f32x4.pmax(low, f32x4.abs(v128.load(at)));
    high = f32x4.pmax(high, f32x4.abs(v128.load(at, 16)));
  }
  const largest = largestLane(f32x4.pmax(low, high));
  store<f32>(scale, largest / LARGEST_INPUT);
  const factor = f32x4.splat(LARGEST_INPUT / largest);
  const rounder = f32x4.splat(ROUNDER);
  for (let at = floats; at < end; at += 32, integers += 16) {
    const first = i32x4.sub(multiplyAdd(v128.load(at), factor, rounder), rounder);
    const second = i32x4.sub(multiplyAdd(v128.load(at, 16), factor, rounder), rounder);
    v128.store(integers, i16x8.narrow_i32x4_s(first, second));
  }
}

function addDot(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

function addPairs(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
}

/** From `addPairs` of a and b, and of c and d, to the totals of a, b, c and d. */
function totals(ab: v128, cd: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.add(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3)));
}

/** Widens four rows of weights to 16 bits, interleaved in runs of eight, once for all the tokens. */
function widen(weights: usize, panel: usize, width: u32): void {
  for (const end = weights + width; weights < end; weights += 8, panel += 64) {
    v128.store(panel, v128.load8x8_s(weights));
    v128.store(panel, v128.load8x8_s(weights + width), 16);
    v128.store(panel, v128.load8x8_s(weights + 2 * width), 32);
    v128.store(panel, v128.load8x8_s(weights + 3 * width), 48);
  }
}

/**
 * Computes four outputs for every token, two tokens at a time: the eight sums and their operands just fill the
 * registers of x86. An odd count is rounded up, so the buffers need room for one more token.
 */
export function multiplyPanel(
  weights: usize,
  weightScales: usize,
  biases: usize,
  panel: usize,
  inputs: usize,
  inputScales: usize,
  width: u32,
  outputs: usize,
  outputStride: u32,
  tokens: u32,
): void {
  widen(weights, panel, width);
  const end = panel + (width << 3);
  for (let token: u32 = 0; token < tokens; token += 2) {
    let a0 = i32x4.splat(0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let b0 = a0;
    let b1 = a0;
    let b2 = a0;
    let b3 = a0;
    let first = inputs + token * (width << 1);
    let second = first + (width << 1);
    let at = panel;
    do {
      const a = v128.load(first);
      const b = v128.load(second);
      let weight = v128.load(at);
      a0 = addDot(a0, a, weight);
      b0 = addDot(b0, b, weight);
      weight = v128.load(at, 16);
      a1 = addDot(a1, a, weight);
      b1 = addDot(b1, b, weight);
      weight = v128.load(at, 32);
      a2 = addDot(a2, a, weight);
      b2 = addDot(b2, b, weight);
      weight = v128.load(at, 48);
      a3 = addDot(a3, a, weight);
      b3 = addDot(b3, b, weight);
      first += 16;
      second += 16;
      at += 64;
    } while (at < end);
    const sumsA = totals(addPairs(a0, a1), addPairs(a2, a3));
    const sumsB = totals(addPairs(b0, b1), addPairs(b2, b3));
    const scales = v128.load(weightScales);
    const scale = inputScales + (token << 2);
    const output = outputs + token * outputStride;
    v128.store(output, multiplyAdd(sumsA, f32x4.mul(scales, v128.load32_splat(scale)), v128.load(biases)));
    v128.store(
      output + outputStride,
      multiplyAdd(sumsB, f32x4.mul(scales, v128.load32_splat(scale, 4)), v128.load(biases)),
    );
  }
}
