// The digests of an open model's rows: the sets of labels, how many rows each has, and the steps between their digests.
import { sum } from '../../base/arrays.js';
import { integer } from '../../base/kinds.js';
import type { Counts } from '../../counts/counts.js';
import { keyOf, type RowDigests } from '../../counts/row-digests.js';
import { check, decodeJson, encodeJson } from './container.js';
import { decodeNumbers, encodeNumbers } from './numbers.js';
import { array, of } from './shapes.js';

export function encodeDigests(digests: RowDigests, labels: readonly string[]): Uint8Array[] {
  const positions = new Map(labels.map((label, at) => [label, at]));
  const keys = [...digests.keys()].sort();
  const lists = keys.map((key) => digests.get(key) as Uint32Array);
  const sizes = lists.map(({ length }) => length);
  const steps = new Uint32Array(sum(sizes));
  let to = 0;
  for (const list of lists) for (let at = 0; at < list.length; at++) steps[to++] = list[at] - (at && list[at - 1]);
  const sets = keys.map((key) => (JSON.parse(key) as string[]).map((label) => positions.get(label)));
  return [encodeJson(sets), encodeNumbers(sizes), encodeNumbers(steps)];
}

export function decodeDigests(parts: readonly Uint8Array[], { labels, documents }: Counts): RowDigests {
  const sets = array(array(of(integer(0, labels.length - 1))))(decodeJson(parts[0]));
  const sizes = decodeNumbers(parts[1], sets.length, documents);
  const steps = decodeNumbers(parts[2], documents);
  const digests = new Map<string, Uint32Array>();
  check(sum(sizes) === documents && !sizes.includes(0), 'its digests do not fit its rows');
  for (let set = 0, from = 0; set < sets.length; set++) {
    const list = new Uint32Array(sizes[set]);
    let digest = 0;
    for (let at = 0; at < list.length; at++) list[at] = digest += steps[from++];
    digests.set(keyOf(sets[set].map((label) => labels[label])), list);
    check(digest < 2 ** 32 && digests.size > set, 'its digests do not fit its rows');
  }
  return digests;
}
