// The steps that work on one token's row of floats.
import { multiplyAdd, sumOfLanes } from './lanes';

/** Layer normalisation of `row + addend`, into `row`. `norm` holds the gains and then the biases. */
export function addAndNormalise(row: usize, addend: usize, norm: usize, width: u32, epsilon: f32): void {
  const bytes = width << 2;
  let sum = f32x4.splat(0);
  for (let at: u32 = 0; at < bytes; at += 16) {
    const value = f32x4.add(v128.load(row + at), v128.load(addend + at));
    v128.store(row + at, value);
    sum = f32x4.add(sum, value);
  }
  const mean = f32x4.splat(sumOfLanes(sum) / <f32>width);
  let squares = f32x4.splat(0);
  for (let at: u32 = 0; at < bytes; at += 16) {
    const deviation = f32x4.sub(v128.load(row + at), mean);
    squares = multiplyAdd(deviation, deviation, squares);
  }
  const factor = f32x4.splat(1 / sqrt<f32>(sumOfLanes(squares) / <f32>width + epsilon));
  for (let at: u32 = 0; at < bytes; at += 16) {
    const standard = f32x4.mul(f32x4.sub(v128.load(row + at), mean), factor);
    v128.store(row + at, multiplyAdd(standard, v128.load(norm + at), v128.load(norm + bytes + at)));
  }
}

/**
 * x·Φ(x), which is max(x, 0) − |x|·Φ(−|x|). Φ(−t) is ½ (1 + d₁t + … + d₆t⁶)⁻¹⁶ to within 1.5 × 10⁻⁷ (Abramowitz and
 * Stegun 1964, formula 26.2.19).
 */
export function gelu(row: usize, width: u32): void {
  const one = f32x4.splat(1);
  for (const end = row + (width << 2); row < end; row += 16) {
    const x = v128.load(row);
    const t = f32x4.pmin(f32x4.abs(x), f32x4.splat(6));
    let power = multiplyAdd(t, f32x4.splat(0.000005383), f32x4.splat(0.0000488906));
    power = multiplyAdd(t, power, f32x4.splat(0.0000380036));
    power = multiplyAdd(t, power, f32x4.splat(0.0032776263));
    power = multiplyAdd(t, power, f32x4.splat(0.0211410061));
    power = multiplyAdd(t, power, f32x4.splat(0.049867347));
    power = multiplyAdd(t, power, one);
    power = f32x4.mul(power, power);
    power = f32x4.mul(power, power);
    power = f32x4.mul(power, power);
    power = f32x4.mul(power, power);
    v128.store(row, f32x4.sub(f32x4.pmax(x, f32x4.splat(0)), f32x4.div(t, f32x4.add(power, power))));
  }
}
