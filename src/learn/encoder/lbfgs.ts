// Minimises a smooth convex function by L-BFGS with a backtracking line search (Nocedal and Wright 2006, algorithms
// 7.4 and 3.1).

/** Returns the value at `point`, and writes the gradient. */
export type Objective = (point: Float32Array, gradient: Float32Array) => number;

interface Correction {
  readonly step: Float32Array;
  readonly change: Float32Array;
  readonly curvature: number;
}

const CORRECTIONS = 5;
const MOST_ITERATIONS = 200;
const MOST_HALVINGS = 20;
const SUFFICIENT_DECREASE = 1e-4;

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** target = a + factor·b */
function combine(target: Float32Array, a: Float32Array, factor: number, b: Float32Array): Float32Array {
  for (let at = 0; at < target.length; at++) target[at] = a[at] + factor * b[at];
  return target;
}

/** The gradient times the estimate of the inverse Hessian. The newest correction comes first. */
function newtonStep(
  gradient: Float32Array,
  corrections: readonly Correction[],
  firstScale: number,
  target: Float32Array,
): void {
  target.set(gradient);
  const factors = corrections.map(({ step, change, curvature }) => {
    const factor = dot(step, target) / curvature;
    combine(target, target, -factor, change);
    return factor;
  });
  const [newest] = corrections;
  const scale = newest === undefined ? firstScale : newest.curvature / dot(newest.change, newest.change);
  for (let at = 0; at < target.length; at++) target[at] *= scale;
  for (let at = corrections.length - 1; at >= 0; at--) {
    const { step, change, curvature } = corrections[at];
    combine(target, target, factors[at] - dot(change, target) / curvature, step);
  }
}

/**
 * Starts from 0, and stops when two iterations in a row each lower the value by less than `tolerance` of it. The
 * function must be positive.
 */
export function minimise(objective: Objective, size: number, tolerance: number): Float32Array {
  const fresh = (): Float32Array => new Float32Array(size);
  let [point, gradient, trial, trialGradient] = [fresh(), fresh(), fresh(), fresh()];
  const direction = fresh();
  const corrections: Correction[] = [];
  let value = objective(point, gradient);
  for (let iteration = 0, smallGains = 0; iteration < MOST_ITERATIONS && smallGains < 2; iteration++) {
    // The first step goes to where the tangent is half the value, which needs no knowledge of the function's scale.
    newtonStep(gradient, corrections, value / (2 * dot(gradient, gradient)), direction);
    const slope = dot(gradient, direction);
    if (!(slope > 0)) break;
    let trialValue = value;
    for (let halvings = 0, length = 1; ; halvings++, length /= 2) {
      if (halvings === MOST_HALVINGS) return point;
      trialValue = objective(combine(trial, point, -length, direction), trialGradient);
      if (trialValue <= value - SUFFICIENT_DECREASE * length * slope) break;
    }
    const spare = corrections.length === CORRECTIONS ? corrections.pop() : undefined;
    const step = combine(spare?.step ?? fresh(), trial, -1, point);
    const change = combine(spare?.change ?? fresh(), trialGradient, -1, gradient);
    const curvature = dot(step, change);
    if (curvature > 0) corrections.unshift({ step, change, curvature });
    smallGains = value - trialValue < tolerance * value ? smallGains + 1 : 0;
    [point, gradient, trial, trialGradient, value] = [trial, trialGradient, point, gradient, trialValue];
  }
  return point;
}
