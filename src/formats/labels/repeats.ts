import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { checkLimit } from '../../base/limits.js';
import { option } from '../../base/remedies.js';
import type { ParsedRow } from '../pipeline/rows.js';

const HELD_LIMIT = {
  most: 500_000_000,
  what: 'characters in a file whose repeated texts are merged',
  remedy: `Give each text one row with a list of labels, or pass ${option('repeats', 'keep')}.`,
};

const FEWEST_TO_JUDGE = 10;

/** Joins the rows of each text, wherever in the file they are. */
export class RepeatMerger {
  readonly #rows = new Map<string, ParsedRow>();
  /** Where the rows of a text share an id, two people who wrote the same words stay two rows. */
  readonly #usesIds: boolean;
  #characters = 0;

  constructor(sample: readonly Row[]) {
    const keys = sample.filter(({ text }) => text !== '').map(({ id, text }) => `${id}\n${text}`);
    this.#usesIds = new Set(keys).size < keys.length;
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

  /** The merged rows. A table that pairs every text with every label has its answers in another column. */
  finish(): ParsedRow[] {
    const rows = [...this.#rows.values()];
    const { size } = new Set(rows.flatMap(({ labels }) => labels ?? []));
    if (rows.length < FEWEST_TO_JUDGE || size < 2 || rows.some(({ labels }) => labels?.length !== size)) return rows;
    const problem = 'every text has a row for every label, so another column must say which of them apply.';
    const remedy = 'Keep only the rows whose label applies, or give each label a column of 0 and 1.';
    throw new BagwiseError('bad-input', `${problem} ${remedy}`, { file: rows[0].file });
  }
}
