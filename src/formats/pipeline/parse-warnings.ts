import { type Controls, inform, warn } from '../../base/controls.js';
import { counted } from '../../base/phrases.js';
import { LabelCheck } from '../labels/block-labels.js';
import type { ParseWarnings } from './parse-block.js';

/** Adds up what the blocks of a pass met, to say it once at the end. */
export class WarningTally {
  #skipped: ParseWarnings['skipped'];
  #rejected = 0;
  readonly #labels = new LabelCheck();

  /** Everything that was added, as plain data. */
  get total(): ParseWarnings {
    return { skipped: this.#skipped, rejected: this.#rejected, labels: this.#labels.total };
  }

  add({ skipped, rejected = 0, labels = [] }: ParseWarnings): void {
    if (skipped !== undefined)
      this.#skipped = { first: (this.#skipped ?? skipped).first, count: (this.#skipped?.count ?? 0) + skipped.count };
    this.#rejected += rejected;
    for (const met of labels) this.#labels.add(met);
  }

  /** It throws if the labels of the pass, taken together, could be read in two ways. */
  report(controls: Controls): void {
    this.#labels.check();
    this.#labels.warnOfUnusedRules(controls);
    if (this.#rejected > 0)
      inform(controls, `left out ${counted(this.#rejected, 'row')} that the annotator rejected or ignored.`);
    if (this.#skipped === undefined) return;
    warn(controls, `skipped ${counted(this.#skipped.count, 'bad row')}. The first is ${this.#skipped.first}`);
  }
}
