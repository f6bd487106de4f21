/** 0, 1, … `count` - 1. */
export function indices(count: number): Uint32Array {
  const all = new Uint32Array(count);
  for (let index = 0; index < count; index++) all[index] = index;
  return all;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** The position of the largest value. Ties go to the first. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** Turns counts into offsets, in place. On entry, `starts[i + 1]` holds the size of run i. */
export function accumulate(starts: Uint32Array): Uint32Array {
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  return starts;
}

/** The values at these positions, in this order. A typed array's own `map` takes several times as long. */
export function picked(values: Uint32Array, positions: Uint32Array): Uint32Array {
  const found = new Uint32Array(positions.length);
  for (let at = 0; at < positions.length; at++) found[at] = values[positions[at]];
  return found;
}

export function positionsAboveZero(values: Uint32Array): Uint32Array {
  const positions = new Uint32Array(values.length);
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > 0) positions[count++] = at;
  return positions.subarray(0, count);
}

/** The array itself if it has room for `length` values, and else a copy with room for twice that. */
export function enlarged<Values extends Int32Array | Uint32Array>(array: Values, length: number): Values {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => Values)(2 * length);
  larger.set(array);
  return larger;
}
