import { type Document, type Example, toDocument } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import { parseOptions, refuseUnknown } from '../base/options.js';
import { Relabeller } from '../base/relabelling/rules.js';
import { type ColumnChoices, toRow } from '../base/source.js';
import { Counter } from '../counts/counter.js';
import { type Counts, sumByLabel } from '../counts/counts.js';
import type { Analyser } from '../text/analyser.js';
import { usesFields } from '../text/options.js';
import type { Vocabulary } from '../text/vocabulary/bag.js';
import { createVocabulary } from '../text/vocabulary/vocabulary.js';
import { Classifier } from './classifier.js';
import { describe, type ModelDescription } from './description.js';
import { type Explanation, explain } from './explanation.js';
import { checksumOf } from './file/container.js';
import { encodeModel } from './file/model-file.js';
import type { Estimate, Method, ModelData, TrainingSize } from './model-data.js';
import { PREDICT_OPTIONS, type Prediction, type PredictOptions } from './prediction.js';
import { labelsToCount, merged, openPart, updated } from './updates.js';

/** Examples that have been counted, but not yet added to the model. */
interface PendingCounts {
  readonly vocabulary: Vocabulary;
  readonly counter: Counter;
  readonly relabeller: Relabeller;
}

const NO_OPTIONS = {};

/** A trained classifier. It comes from `train`, `load` or `loadModel`. */
export class Model {
  readonly #analyser: Analyser;
  #data: ModelData;
  #classifier: Classifier | undefined;
  #id: string | undefined;
  /** Adding to the counts takes time in proportion to the vocabulary, so `learn` leaves it until they are needed. */
  #pending: PendingCounts | undefined;

  /** @internal */
  constructor(data: ModelData, analyser: Analyser) {
    this.#data = data;
    this.#analyser = analyser;
  }

  get method(): Method {
    return this.#data.method;
  }

  /** In code point order. */
  get labels(): readonly string[] {
    return [...this.data.labels];
  }

  /** Whether a document may get any number of labels. */
  get multiLabel(): boolean {
    return this.#data.multiLabel;
  }

  /** Whether `learn`, `unlearn` and `merge` work. Any other model has an `estimate`, unless it has seen no labelled row. */
  get open(): boolean {
    return this.#data.final === undefined;
  }

  get estimate(): Estimate | undefined {
    return structuredClone(this.#data.final?.estimate);
  }

  /**
   * Labels one text.
   *
   * @example
   * const { predicted, confidence } = model.predict('my card has not arrived');
   */
  predict(text: string | Document, options?: PredictOptions): Prediction {
    if (options !== undefined) refuseUnknown(options, PREDICT_OPTIONS);
    const checked = options === undefined ? NO_OPTIONS : parseOptions(PREDICT_OPTIONS, options);
    return this.classifier.predict(toDocument(text), checked);
  }

  /**
   * Says what each word adds for the best label and against the runner-up and, with many labels a document, for each
   * label that is given.
   *
   * @example
   * for (const { term, contribution } of model.explain('my card has not arrived').terms) console.log(term, contribution);
   */
  explain(text: string | Document): Explanation {
    return explain(this.classifier, toDocument(text)).explanation;
  }

  /**
   * The model's labels, size, settings and estimate, as plain data.
   *
   * @example
   * const { id, labels, estimate } = model.describe();
   */
  describe(): ModelDescription {
    return describe(this.data, this.id, this.trainedOn.documents);
  }

  /**
   * The model's file. Equal models give equal bytes.
   *
   * @example
   * const copy = await load(model.toBytes());
   */
  toBytes(): Uint8Array<ArrayBuffer> {
    return encodeModel(this.data);
  }

  /**
   * Adds an example to an open model, exactly as if it had been in the training data.
   *
   * @example
   * model.learn({ text: 'claim your prize', label: 'spam' });
   */
  learn(example: Example): void {
    this.#pending = this.#count(example, this.#pending);
  }

  /**
   * Takes an example out of an open model, exactly as if it had never been learned. If the model did not learn it,
   * or has already unlearned it, it throws and changes nothing.
   *
   * @example
   * model.unlearn({ text, label: 'ham' });
   * model.learn({ text, label: 'spam' });
   */
  unlearn(example: Example): void {
    this.update(countsOf(this.#count(example)), -1);
  }

  /**
   * Adds everything that another open model with the same settings has learned. The other stays as it is.
   *
   * @example
   * model.merge(await train(newExamples, { method: 'multinomial' }));
   */
  merge(other: Model): void {
    if (!(other instanceof Model)) throw new BagwiseError('bad-option', 'merge takes a model.');
    this.#replace(merged(this.data, other.data));
  }

  /** @internal */
  update(change: Counts, sign: 1 | -1): void {
    this.#replace(updated(this.data, change, sign));
  }

  /** @internal */
  get data(): ModelData {
    if (this.#pending !== undefined) this.#replace(updated(this.#data, countsOf(this.#pending), 1));
    return this.#data;
  }

  /** @internal A short digest of the model's bytes. */
  get id(): string {
    const { data } = this;
    this.#id ??= checksumOf(encodeModel(data)).toString(16).padStart(8, '0');
    return this.#id;
  }

  /** @internal */
  get classifier(): Classifier {
    const { data } = this;
    this.#classifier ??= new Classifier(data, this.#analyser);
    return this.#classifier;
  }

  /** @internal The terms that it predicts with. */
  get termCount(): number {
    return this.data.components[0].termCount;
  }

  /** @internal */
  get calibrated(): boolean {
    return this.#data.final?.estimate !== undefined;
  }

  /** @internal */
  get usesFields(): boolean {
    return usesFields(this.#data.text);
  }

  /** @internal The options for columns and labels that it was trained with, and its labels. Later data is read by them. */
  get columns(): ColumnChoices {
    const { reading, labels, final } = this.#data;
    return { ...reading.columns, knownLabels: labels.concat(final?.policy.outside ?? []) };
  }

  /** @internal The `labels` option that it was trained with. */
  get chosenLabels(): readonly string[] | undefined {
    return this.#data.reading.labels;
  }

  /** @internal Tokens are as `tokensIn` counts them. */
  get trainedOn(): TrainingSize {
    return this.data.final?.trainedOn ?? sizeOf(openPart(this.data).counts);
  }

  #replace(data: ModelData): void {
    this.#data = data;
    this.#classifier = undefined;
    this.#id = undefined;
    this.#pending = undefined;
  }

  #count(example: Example, earlier?: PendingCounts): PendingCounts {
    const { multiLabel } = openPart(this.#data).counts;
    const relabeller = earlier?.relabeller ?? new Relabeller(this.columns);
    const row = toRow(example, relabeller);
    const labels = labelsToCount(row.labels, multiLabel, row.unjudged);
    if (labels === undefined) throw new BagwiseError('bad-row', 'the example has no label. Pass { text, label }.');
    const vocabulary = earlier?.vocabulary ?? createVocabulary(this.#analyser);
    const batch = earlier ?? { vocabulary, counter: new Counter(vocabulary), relabeller };
    batch.counter.add(batch.vocabulary.bagOf(row), labels);
    return batch;
  }
}

function countsOf({ counter, vocabulary }: PendingCounts): Counts {
  return counter.finish(vocabulary.terms());
}

function sizeOf(counts: Counts): TrainingSize {
  const labelTokens = [...sumByLabel(counts, counts.cells.occurrences)];
  return { documents: counts.documents, labelDocuments: [...counts.labelDocuments], labelTokens };
}
