// A file in "long" form has a row for each pair of a text and a label, so a text with three labels comes three times.
// Its first rows need not show that, since it may be sorted by label or shuffled, and reading every row twice would be
// slow. But where repeats are common, a few times √n of n rows hold some, as in the birthday problem.

import { BagwiseError, type Place } from '../../base/errors.js';
import { counted, grouped } from '../../base/phrases.js';
import { spellingKey } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import { SAMPLE_RECORDS } from '../detect/line-formats.js';
import { type Block, rowsIn } from '../pipeline/blocks.js';
import { readableRows } from '../pipeline/parse-block.js';
import type { ParsedRow } from '../pipeline/rows.js';
import { pickRows } from '../pipeline/split-block.js';

const FEWEST_TO_MERGE = 3;
const FEWEST_TO_ASK = 10;
/** An estimate may fall short, and a needless question does less harm than a misread. */
const SHARE_TO_ASK = { exact: 0.2, estimated: 0.16 };

/** Past the first rows, row i has a chance of effort / √i. The effort rises with the share of repeats found so far. */
const EFFORT = { least: 4, byShare: 200, most: 50 };
const PICKS_AT_A_TIME = 64;
const MOST_ROWS_OF_TEXT = 8;

/** A row in the sample, with the chance that it had of being picked. */
type Picked = readonly [label: string, chance: number];

/** A sample as plain data. It has only the texts whose fingerprints are below `bound`. */
export interface SampledTexts {
  readonly bound: number;
  readonly texts: readonly (readonly [fingerprint: number, picks: readonly Picked[]])[];
}

interface SamplePlan {
  /** The sample cannot see the other parts of its data, so it must not wait for repeats to show before it tries hard. */
  readonly isPart?: boolean;
  /** Parts that picked the same positions would find far too many repeats in data that is laid out regularly. */
  readonly seed?: string;
}

/** A hash of 32 bits, and below those the length. It takes two characters a step, since it is much of the sample's cost. */
function fingerprintOf(text: string): number {
  let hash = text.length % 2 === 1 ? Math.imul(text.charCodeAt(0), 0x9e3779b1) : 0;
  for (let at = text.length % 2; at < text.length; at += 2) {
    hash = Math.imul(
      ((hash << 13) | (hash >>> 19)) ^ text.charCodeAt(at) ^ (text.charCodeAt(at + 1) << 16),
      0x9e3779b1,
    );
  }
  return (hash >>> 0) * 2 ** 21 + (text.length % 2 ** 21);
}

const MERGE_OR_KEEP = `Pass ${option('repeats', 'merge')} if a text has all of its labels, or ${option('repeats', 'keep')} if each row stands alone.`;

/** Estimates how many texts come again under another label. Each row counts by the inverse of its chance. */
export class RepeatSample {
  readonly #texts = new Map<number, Picked[]>();
  readonly #mostTexts: number;
  readonly #leastEffort: number;
  #bound = 2 ** 53;
  #random: number;
  /** The rows that have gone by, picked or not. */
  #rows = 0;
  #repeats = 0;
  #firstRepeat: Place | undefined;

  constructor({ isPart = false, seed = '' }: SamplePlan = {}) {
    this.#mostTexts = isPart ? 10_000 : 200_000;
    this.#leastEffort = isPart ? EFFORT.most : EFFORT.least;
    this.#random = (fingerprintOf(seed) / 2 ** 21) | 1;
  }

  /** Takes all of these rows. */
  addAll(rows: readonly ParsedRow[]): this {
    this.#rows += rows.length;
    this.#addRows(rows, 1);
    return this;
  }

  /** Takes some of a block's rows, from the one at `from` on. */
  async addSome(block: Block, from: number = 0): Promise<void> {
    for (let next = from; next < rowsIn(block); ) {
      const [start, chance] = [next, this.#chance()];
      const picked: number[] = [];
      while (picked.length < PICKS_AT_A_TIME && next < rowsIn(block)) {
        next += 1 + Math.floor(Math.log(this.#draw()) / Math.log1p(-chance));
        if (next <= rowsIn(block)) picked.push(next - 1);
      }
      this.#rows += Math.min(next, rowsIn(block)) - start;
      this.#addRows((await readableRows(pickRows(block, picked)))?.entries ?? [], chance);
    }
  }

  get total(): SampledTexts {
    return { bound: this.#bound, texts: [...this.#texts] };
  }

  /** Takes in the sample of another part of the data. */
  merge({ bound, texts }: SampledTexts): void {
    this.#narrow(bound);
    for (const [fingerprint, picks] of texts) for (const pick of picks) this.#add(fingerprint, pick);
  }

  /** Whether most texts have several labels. */
  get isLongForm(): boolean {
    const { texts, several, found } = this.#estimate();
    return found >= FEWEST_TO_MERGE && 2 * several >= texts;
  }

  /** Stops where many texts have several labels, or else were labelled in conflict. */
  check(remedy: string = MERGE_OR_KEEP): void {
    const { texts, several, found } = this.#estimate();
    const isExact = this.#rows > 0 && this.#rows <= SAMPLE_RECORDS;
    if (found < FEWEST_TO_ASK || several < SHARE_TO_ASK[isExact ? 'exact' : 'estimated'] * texts) return;
    const many = isExact ? `${grouped(several)} of ${counted(texts, 'text')}` : 'many texts';
    throw new BagwiseError('bad-input', `${many} come again with another label. ${remedy}`, this.#firstRepeat);
  }

  #chance(): number {
    if (this.#rows < SAMPLE_RECORDS) return 1;
    const effort = Math.min(EFFORT.most, this.#leastEffort + (EFFORT.byShare * this.#repeats) / this.#rows);
    return Math.min(1, effort / Math.sqrt(this.#rows));
  }

  /** A number above 0 and below 1, from Marsaglia's xorshift generator. */
  #draw(): number {
    this.#random ^= this.#random << 13;
    this.#random ^= this.#random >>> 17;
    this.#random ^= this.#random << 5;
    return (this.#random >>> 0) / 2 ** 32;
  }

  #addRows(rows: readonly ParsedRow[], chance: number): void {
    for (const { text, labels, file, line } of rows) {
      if (labels?.length !== 1 || text === '') continue;
      const [first, second, third] = this.#add(fingerprintOf(text), [labels[0], chance]);
      if (second === undefined || third !== undefined || first[0] === second[0]) continue;
      this.#repeats += 1 / (first[1] * chance);
      this.#firstRepeat ??= { file, line };
    }
  }

  #add(fingerprint: number, pick: Picked): readonly Picked[] {
    if (fingerprint >= this.#bound) return [];
    const picks = this.#texts.get(fingerprint) ?? [];
    if (picks.length < MOST_ROWS_OF_TEXT) picks.push(pick);
    if (this.#texts.set(fingerprint, picks).size > this.#mostTexts) this.#narrow(this.#bound / 2);
    return picks;
  }

  /** Leaves out texts by their fingerprints, so that the others keep all their rows. */
  #narrow(bound: number): void {
    if (bound >= this.#bound) return;
    this.#bound = bound;
    for (const fingerprint of this.#texts.keys()) if (fingerprint >= bound) this.#texts.delete(fingerprint);
  }

  /** The numbers of texts, of those with several labels, and of such texts in the sample itself. */
  #estimate(): { texts: number; several: number; found: number } {
    let [texts, several, found, copied] = [0, 0, 0, 0];
    for (const picks of this.#texts.values()) {
      const labels = picks.length === 1 ? 1 : new Set(picks.map(([label]) => spellingKey(label))).size;
      const [first, second] = picks.map(([, chance]) => 1 / chance);
      if (labels > 1) found++;
      if (labels < picks.length) {
        // Such a text, like "thanks", is likely so common that any sample would have it. It stands for no others.
        copied++;
        texts++;
        several += Number(labels > 1);
      } else if (labels === 1) texts += first;
      else {
        texts += first + second - first * second;
        several += first * second;
      }
    }
    // Votes and copies repeat a text under the same label too, which the long form has no reason to.
    return { texts, several, found: 2 * copied > found ? 0 : found };
  }
}
