// A page that runs a final model does not load this file, nor anything else that counts.

import type { Example } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import { Relabeller } from '../base/relabelling/rules.js';
import { toRow } from '../base/source.js';
import { Counter } from '../counts/counter.js';
import { type Counts, sumByLabel } from '../counts/counts.js';
import type { Analyser } from '../text/analyser.js';
import type { Vocabulary } from '../text/vocabulary/bag.js';
import { sortTerms } from '../text/vocabulary/term-order.js';
import { createVocabulary } from '../text/vocabulary/vocabulary.js';
import { Model } from './model.js';
import type { ModelData, TrainingSize } from './model-data.js';
import { labelsToCount, merged, openPart, updated } from './updates.js';

/** Examples that have been counted, but not yet added to the model. */
interface PendingCounts {
  readonly vocabulary: Vocabulary;
  readonly counter: Counter;
  readonly relabeller: Relabeller;
}

const countsOf = ({ counter, vocabulary }: PendingCounts): Counts => counter.finish(sortTerms(vocabulary.terms()));

/** A count model that can learn, unlearn and merge. */
export class OpenModel extends Model {
  readonly #analyser: Analyser;
  /** Adding to the counts takes time in proportion to the vocabulary, so `learn` leaves it until they are needed. */
  #pending: PendingCounts | undefined;

  constructor(data: ModelData, analyser: Analyser) {
    super(data, analyser);
    this.#analyser = analyser;
  }

  override learn(example: Example): void {
    this.#pending = this.#count(example, this.#pending);
  }

  override unlearn(example: Example): void {
    this.update(countsOf(this.#count(example)), -1);
  }

  override merge(other: Model): void {
    if (!(other instanceof Model)) throw new BagwiseError('bad-option', 'merge takes a model.');
    this.replace(merged(this.data, other.data));
  }

  update(change: Counts, sign: 1 | -1): void {
    this.replace(updated(this.data, change, sign));
  }

  override get data(): ModelData {
    if (this.#pending !== undefined) this.replace(updated(super.data, countsOf(this.#pending), 1));
    this.#pending = undefined;
    return super.data;
  }

  override get trainedOn(): TrainingSize {
    const { counts } = openPart(this.data);
    const labelTokens = [...sumByLabel(counts, counts.cells.occurrences)];
    return { documents: counts.documents, labelDocuments: [...counts.labelDocuments], labelTokens };
  }

  #count(example: Example, earlier?: PendingCounts): PendingCounts {
    const relabeller = earlier?.relabeller ?? new Relabeller(this.columns);
    const row = toRow(example, relabeller);
    const labels = labelsToCount(row.labels, this.multiLabel, row.unjudged);
    if (labels === undefined) throw new BagwiseError('bad-row', 'the example has no label. Pass { text, label }.');
    const vocabulary = earlier?.vocabulary ?? createVocabulary(this.#analyser);
    const batch = earlier ?? { vocabulary, counter: new Counter(vocabulary), relabeller };
    batch.counter.add(batch.vocabulary.bagOf(row), labels);
    return batch;
  }
}
