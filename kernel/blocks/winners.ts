// Finds the best label of each text of a block, where that is beyond doubt. It adds in single precision and in another
// order than the scorer does, so a text whose two best labels lie within the rounding error is left to the scorer.
import { allocate, setU32 } from '../memory';
import { UNKNOWN } from '../vocabulary';
import { ids, listIds, marks, RECORD, startMarking, textNumber } from './ids';

const UNDECIDED: i32 = -1;

/**
 * A row has each later label's lead over the first label. The first row is the bias, the second that of unknown terms, and
 * then each term has one.
 */
let leads: usize = 0;
let width: u32 = 0;
let largestBias: f32 = 0;
let largestLead: f32 = 0;
let countsOnce = false;
let sums: usize = 0;

export function setLeads(rows: usize, rowWidth: u32, bias: f32, lead: f32, once: bool): void {
  leads = rows;
  width = rowWidth;
  largestBias = bias;
  largestLead = lead;
  countsOnce = once;
  sums = allocate(4 * width);
}

/** Keeps the first occurrence of each known term, and all unknown ones. */
function dropRepeats(count: u32): u32 {
  startMarking();
  let kept: u32 = 0;
  for (let at = ids, end = ids + 4 * count; at < end; at += 4) {
    const id = load<u32>(at);
    setU32(ids, kept, id);
    if (id === UNKNOWN) kept++;
    else {
      kept += <u32>(load<u32>(marks + 8 * id) !== textNumber);
      store<u32>(marks + 8 * id, textNumber);
    }
  }
  return kept;
}

function knowsAny(count: u32): bool {
  for (let at = ids, end = ids + 4 * count; at < end; at += 4) if (load<u32>(at) !== UNKNOWN) return true;
  return false;
}

function addLeads(count: u32): void {
  const rowBytes: u32 = 4 * width;
  for (let offset: u32 = 0; offset < rowBytes; offset += 16) {
    // The id of an unknown term is -1, which lands on the row before the first term's.
    const first = leads + 2 * rowBytes + offset;
    let sum = v128.load(leads + offset);
    for (let at = ids, end = ids + 4 * count; at < end; at += 4)
      sum = f32x4.add(sum, v128.load(first + rowBytes * load<u32>(at)));
    v128.store(sums + offset, sum);
  }
}

function winnerOf(count: u32): i32 {
  let winner = 0;
  // Only a vector has a maximum without a branch.
  let best = f32x4.splat(0);
  let second = f32x4.splat(-f32.MAX_VALUE);
  for (let label: u32 = 0; label < width; label++) {
    const sum = v128.load32_splat(sums + 4 * label);
    winner = select<i32>(label + 1, winner, v128.any_true(f32x4.gt(sum, best)));
    second = f32x4.pmax(second, f32x4.pmin(best, sum));
    best = f32x4.pmax(best, sum);
  }
  // Each of the additions is off by at most half an epsilon of the largest possible sum, and two sums are compared.
  const error = <f32>(count + 4) * f32.EPSILON * (1 + largestBias + <f32>count * largestLead);
  return f32x4.extract_lane(f32x4.sub(best, second), 0) > error ? winner : UNDECIDED;
}

/** Writes each record's best label, or -1 for one that is in doubt, has no folded text or has no known term. */
export function findWinners(texts: usize, records: usize, count: u32, winners: usize): void {
  for (let record: u32 = 0; record < count; record++) {
    let terms = load<i32>(records + RECORD * record) < 0 ? 0 : listIds(texts, records, record);
    if (countsOnce) terms = dropRepeats(terms);
    addLeads(terms);
    setU32(winners, record, knowsAny(terms) ? winnerOf(terms) : UNDECIDED);
  }
}
