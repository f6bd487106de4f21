import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { METHODS } from '../../src/model/model-data.ts';

export class Dice {
  constructor(seed) {
    this.generator = mersenne(seed);
  }

  below(bound) {
    return uniformInt(this.generator, 0, Math.max(0, bound - 1));
  }

  pick(items) {
    return items[this.below(items.length)];
  }
}

const EDGE_BYTES = [0, 1, 2, 3, 4, 0x7f, 0x80, 0xc0, 0xed, 0xf4, 0xfe, 0xff];

/** Each gives how many bytes to take out at a position, and what to put there. */
const EDITS = [
  (dice) => [1, [dice.below(256)]],
  (dice) => [1, [dice.pick(EDGE_BYTES)]],
  (dice, rest) => [1, [rest[0] ^ (1 << dice.below(8))]],
  (dice, rest) => [1, [rest[0] + dice.pick([1, -1])]],
  (dice) => [1 + dice.below(dice.pick([1, 8, 200])), []],
  (dice, rest) => [dice.below(4) === 0 ? rest.length : 0, []],
  (dice, rest) => [0, rest.subarray(0, 1 + dice.below(80))],
  (dice, _, words) => [dice.below(3), dice.pick(words)],
  (dice, _, words) => [0, dice.pick(words)],
];

/** `bytes` after a few edits, some of which insert `words`. Now and then one is repeated, to show quadratic time. */
export function mutated(original, dice, words) {
  let bytes = Buffer.from(original);
  for (let edits = dice.pick([1, 1, 1, 2, 3, 8]); edits > 0; edits--) {
    const at = dice.below(bytes.length + 1);
    const [taken, put] = dice.pick(EDITS)(dice, bytes.subarray(at), words);
    const piece = Buffer.from(put);
    const pieces = piece.length > 0 && dice.below(400) === 0 ? Buffer.alloc(300_000, piece) : piece;
    bytes = Buffer.concat([bytes.subarray(0, at), pieces, bytes.subarray(at + taken)]);
  }
  return bytes;
}

const VALUES = [
  ...[undefined, null, true, false, 0, -1, 1, 2, 0.5, 8, 1e-320, 1e-100, 1e100, -1e100, 1e308, 2 ** 32, 2 ** 53 - 1],
  ...['', ' ', 'a', '1', '(', '__proto__', 'constructor', '\ud800', 'chi2:1', 'per-label', 'uniform', ...METHODS],
  ...[[], [0, 0], [1, 8], [0, 0, 0], ['a'], [[]], {}, { toString: 1 }, [{ toString: 1 }]],
];

/** Every place in a JSON value, as its holder and key. */
function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** Puts in an odd value, or what the `other` file has under the same key or any other. */
export function mutatedJson(bytes, other, dice) {
  const value = parse(bytes);
  for (let edits = dice.pick([1, 1, 2, 3]); edits > 0; edits--) {
    const [holder, key] = dice.pick(placesIn(value));
    const [otherHolder, otherKey] = dice.pick(placesIn(parse(other)));
    if (dice.below(4) > 0) holder[key] = structuredClone(dice.pick(VALUES));
    else dice.pick([holder, value])[dice.pick([key, otherKey])] = otherHolder[otherKey];
  }
  return new TextEncoder().encode(JSON.stringify(value));
}
