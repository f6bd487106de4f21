export function sumOfLanes(values: v128): f32 {
  const pairs = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

export function largestLane(values: v128): f32 {
  const pairs = f32x4.pmax(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
}

/** Adding 1.5 × 2²³ rounds a small float to the nearest integer, and leaves that integer in the sum's low bits. */
export const ROUNDER: f32 = 12582912;

/** a·b + c, rounded twice. A fused form would give other bits on other processors. */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}
