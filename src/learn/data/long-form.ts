// A file in "long" form has a row for each pair of a text and a label, so a text with three labels comes three times.

import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { counted, grouped } from '../../base/phrases.js';
import { spellingKey } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';

const FEWEST_TO_MERGE = 3;
const FEWEST_TO_ASK = 10;
const SHARE_TO_ASK = 0.2;

export function rowsByText(rows: readonly Row[]): Row[][] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    if (row.labels?.length !== 1 || row.text === '') continue;
    const group = groups.get(row.text);
    if (group === undefined) groups.set(row.text, [row]);
    else group.push(row);
  }
  return [...groups.values()];
}

/** Whether these rows are in long form. It throws where they could as well be texts that were labelled in conflict. */
export function isLongForm(rows: readonly Row[], mayMerge: boolean = true): boolean {
  const texts = rowsByText(rows);
  const repeated = texts.filter((group) => group.length > 1);
  const labelsIn = (group: readonly Row[]): number =>
    new Set(group.map((row) => spellingKey(row.labels?.[0] ?? ''))).size;
  const several = repeated.filter((group) => labelsIn(group) > 1).length;
  // Votes and copies repeat a text under the same label too, which the long form has no reason to.
  const copied = repeated.filter((group) => labelsIn(group) < group.length).length;
  if (2 * copied > several) return false;
  if (mayMerge && several >= FEWEST_TO_MERGE && 2 * several >= texts.length) return true;
  if (several < FEWEST_TO_ASK || several < SHARE_TO_ASK * texts.length) return false;
  const problem = `${grouped(several)} of ${counted(texts.length, 'text')} come again with another label.`;
  const remedy = `Pass ${option('repeats', 'merge')} if a text has all of its labels, or ${option('repeats', 'keep')} if each row stands alone.`;
  throw new BagwiseError('bad-input', `${problem} ${remedy}`, { file: rows[0].file });
}

/** A reader judges a file by its first rows. One that is sorted by label shows its long form only as a whole. */
export function checkLongForm(rows: readonly Row[]): void {
  for (let from = 0, to = 0; from < rows.length; from = to) {
    while (to < rows.length && rows[to].file === rows[from].file) to++;
    if (rows[from].file !== undefined && to - from > FEWEST_TO_ASK) isLongForm(rows.slice(from, to), false);
  }
}
