import { type Document, type Example, toDocument } from '../base/documents.js';
import { BagwiseError } from '../base/errors.js';
import { parseOptions, refuseUnknown } from '../base/options.js';
import { option } from '../base/remedies.js';
import type { ColumnChoices } from '../base/source.js';
import type { Analyser } from '../text/analyser.js';
import { usesFields } from '../text/options.js';
import { Classifier } from './classifier.js';
import { describe, type ModelDescription } from './description.js';
import { type Explanation, explain } from './explain/explanation.js';
import { checksumOf } from './file/container.js';
import { encodeModel } from './file/model-file.js';
import type { Estimate, Final, Method, ModelData, TrainingSize } from './model-data.js';
import { PREDICT_OPTIONS, type Prediction, type PredictOptions } from './prediction.js';

const NO_OPTIONS = {};

/** A trained classifier. It comes from `train`, `load` or `loadModel`. */
export class Model {
  readonly #analyser: Analyser;
  #data: ModelData;
  #classifier: Classifier | undefined;
  #id: string | undefined;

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
  learn(example: Example): void;
  learn(): void {
    throw finalModelError(this.#data);
  }

  /**
   * Takes an example out of an open model, exactly as if it had never been learned. If the model did not learn it,
   * or has already unlearned it, it throws and changes nothing.
   *
   * @example
   * model.unlearn({ text, label: 'ham' });
   * model.learn({ text, label: 'spam' });
   */
  unlearn(example: Example): void;
  unlearn(): void {
    throw finalModelError(this.#data);
  }

  /**
   * Adds everything that another open model with the same settings has learned. The other stays as it is.
   *
   * @example
   * model.merge(await train(newExamples, { method: 'multinomial' }));
   */
  merge(other: Model): void;
  merge(): void {
    throw finalModelError(this.#data);
  }

  /** @internal */
  get data(): ModelData {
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
    return (this.#data.final as Final).trainedOn;
  }

  /** @internal */
  protected replace(data: ModelData): void {
    this.#data = data;
    this.#classifier = undefined;
    this.#id = undefined;
  }
}

export function finalModelError({ method, components: [{ kind }] }: ModelData): BagwiseError {
  const why =
    kind === 'counts'
      ? `${option('calibrate')}, ${option('maxSize')} or a target such as ${option('precision')}`
      : option('method', method);
  const remedy = `Train again on all the data, or train an open model: ${option('method', 'multinomial')} or another count model, without ${option('calibrate')}, ${option('maxSize')} or a target.`;
  return new BagwiseError('final-model', `a model trained with ${why} is final, and cannot be updated. ${remedy}`);
}
