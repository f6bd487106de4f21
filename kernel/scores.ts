// Scores the last bag by a table that has a row for each term. `addRows` in src/weights/scorer.ts is the specification:
// the same products are added in the same order, so the sums are the same to the last bit.
import { bagCounts, bagIds } from './bag';
import { u32At } from './memory';

/**
 * Adds each term's row of `width` weights to `scores`, times its occurrences but at most `most` times. Returns the
 * number of rows added. With an odd width, the place after the last score is overwritten.
 */
export function addRows(size: u32, most: u32, rows: usize, width: u32, scores: usize): u32 {
  const ids = bagIds;
  const counts = bagCounts;
  const rowBytes: u32 = 8 * width;
  let total: u32 = 0;
  // Labels go in pairs. The first pair is often the only one, and its sums stay in a register.
  let firstSums = v128.load(scores);
  for (let at: u32 = 0; at < size; at++) {
    const count = min(u32At(counts, at), most);
    const times = f64x2.convert_low_i32x4_s(i32x4.splat(count));
    const row = rows + rowBytes * u32At(ids, at);
    firstSums = f64x2.add(firstSums, f64x2.mul(times, v128.load(row)));
    for (let pair: u32 = 16; pair < rowBytes; pair += 16)
      v128.store(scores + pair, f64x2.add(v128.load(scores + pair), f64x2.mul(times, v128.load(row + pair))));
    total += count;
  }
  v128.store(scores, firstSums);
  return total;
}
