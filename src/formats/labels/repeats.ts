// A file in "long" form has a row for each pair of a text and a label, so a text with three labels comes three times.

import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { counted, grouped } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { spellingKey } from '../../base/spellings.js';
import type { ParsedRow } from '../pipeline/rows.js';

const FEWEST_TO_MERGE = 3;
const FEWEST_TO_ASK = 10;
const SHARE_TO_ASK = 0.2;

const HELD_LIMIT = {
  most: 500_000_000,
  what: 'characters in a file whose repeated texts are merged',
  remedy: `Give each text one row with a list of labels, or pass ${option('repeats', 'keep')}.`,
};

function rowsByText(rows: readonly Row[]): Row[][] {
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
export function isLongForm(rows: readonly Row[]): boolean {
  const texts = rowsByText(rows);
  const repeated = texts.filter((group) => group.length > 1);
  const labelsIn = (group: readonly Row[]): number =>
    new Set(group.map((row) => spellingKey(row.labels?.[0] ?? ''))).size;
  const several = repeated.filter((group) => labelsIn(group) > 1).length;
  // Votes and copies repeat a text under the same label too, which the long form has no reason to.
  const copied = repeated.filter((group) => labelsIn(group) < group.length).length;
  if (2 * copied > several) return false;
  if (several >= FEWEST_TO_MERGE && 2 * several >= texts.length) return true;
  if (several < FEWEST_TO_ASK || several < SHARE_TO_ASK * texts.length) return false;
  const problem = `${grouped(several)} of ${counted(texts.length, 'text')} come again with another label.`;
  const remedy = `Pass ${option('repeats', 'merge')} if a text has all of its labels, or ${option('repeats', 'keep')} if each row stands alone.`;
  throw new BagwiseError('bad-input', `${problem} ${remedy}`, { file: rows[0].file });
}

/** Joins the rows of each text, wherever in the file they are. */
export class RepeatMerger {
  readonly #rows = new Map<string, ParsedRow>();
  /** Where the rows of a text share an id, two people who wrote the same words stay two rows. */
  readonly #usesIds: boolean;
  #characters = 0;

  constructor(sample: readonly Row[]) {
    this.#usesIds = rowsByText(sample).some(([first, second]) => first.id === second?.id);
  }

  add(row: ParsedRow): void {
    const key = this.#usesIds || row.text === '' ? `${row.id}\n${row.text}` : row.text;
    const earlier = this.#rows.get(key);
    if (earlier === undefined) {
      this.#characters += key.length;
      checkLimit(this.#characters, HELD_LIMIT);
      this.#rows.set(key, row);
    } else if (row.labels !== undefined) {
      this.#rows.set(key, { ...earlier, labels: [...new Set([...(earlier.labels ?? []), ...row.labels])] });
    }
  }

  get rows(): ParsedRow[] {
    return [...this.#rows.values()];
  }
}
