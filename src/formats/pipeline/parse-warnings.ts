import { type Controls, warn } from '../../base/controls.js';
import { placed } from '../../base/errors.js';
import { counted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import type { ParseWarnings } from './parse-block.js';

/** Adds up what the blocks of a pass met, to say it once at the end. */
export class WarningTally {
  #skipped: ParseWarnings['skipped'];
  readonly #spilled = new Map<string | undefined, NonNullable<ParseWarnings['spilled']>>();

  get skipped(): ParseWarnings['skipped'] {
    return this.#skipped;
  }

  add({ skipped, spilled }: ParseWarnings): void {
    if (skipped !== undefined)
      this.#skipped = { first: (this.#skipped ?? skipped).first, count: (this.#skipped?.count ?? 0) + skipped.count };
    if (spilled === undefined) return;
    const { count, first, columns } = this.#spilled.get(spilled.first.file) ?? { ...spilled, count: 0 };
    this.#spilled.set(first.file, {
      count: count + spilled.count,
      first,
      columns: [...new Set([...columns, ...spilled.columns])],
    });
  }

  report(controls: Controls): void {
    for (const { count, first, columns } of this.#spilled.values()) {
      const flag = option(
        'textColumn',
        columns
          .toSorted((a, b) => a - b)
          .map((column) => column + 1)
          .join(','),
      );
      const problem = `text in unnamed columns is left out, in ${counted(count, 'row')} from here on.`;
      warn(controls, placed(`${problem} To keep it, pass ${flag}.`, first));
    }
    if (this.#skipped === undefined) return;
    warn(controls, `skipped ${counted(this.#skipped.count, 'bad row')}. The first is ${this.#skipped.first}`);
  }
}
