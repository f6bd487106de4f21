// Lists of whole numbers up to 2^53, as LEB128: seven bits a byte, lowest first. Most counts take one byte.
import { check } from './container.js';

export function encodeNumbers(numbers: ArrayLike<number>): Uint8Array {
  // Room that is never written costs nothing.
  const bytes = new Uint8Array(8 * numbers.length);
  let to = 0;
  for (let at = 0; at < numbers.length; at++) {
    let rest = numbers[at];
    for (; rest >= 128; rest = Math.floor(rest / 128)) bytes[to++] = 128 | (rest & 127);
    bytes[to++] = rest;
  }
  return bytes.subarray(0, to);
}

/** Reads exactly `count` numbers, none above `most`. A count that the part cannot hold allocates nothing. */
export function decodeNumbers(
  part: Uint8Array | undefined,
  count: number,
  most: number = Number.MAX_SAFE_INTEGER,
): Float64Array {
  check(part !== undefined && count <= part.length, 'a part is too short');
  const numbers = new Float64Array(count);
  let from = 0;
  for (let at = 0; at < count; at++) {
    let number = 0;
    let unit = 1;
    for (; part[from] >= 128; unit *= 128) number += (part[from++] - 128) * unit;
    // Past the part's end this is NaN, which fails the check too.
    numbers[at] = number + part[from++] * unit;
    check(numbers[at] <= most, 'a number is out of range');
  }
  check(from === part.length, 'a part is too long');
  return numbers;
}
