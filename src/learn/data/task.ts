import type { Dataset } from './dataset.js';

const NONE: readonly number[] = [];

/** Some rows of a dataset, and the labels that occur among them. Rows keep their numbers in the dataset. */
export class Task {
  readonly dataset: Dataset;
  /** The rows to learn from. */
  readonly rows: Uint32Array;
  /** Rows that fit no label. They are scored, and never learned from. */
  readonly outsideRows: Uint32Array;
  readonly labels: readonly string[];
  readonly labelDocuments: Float64Array;
  readonly multiLabel: boolean;
  readonly #indexOf: ReadonlyMap<string, number>;
  readonly #truth: (readonly number[])[];

  constructor(dataset: Dataset, rows: Uint32Array) {
    this.dataset = dataset;
    this.rows = rows.filter((row) => !dataset.rows[row].isOutside);
    this.outsideRows = rows.filter((row) => dataset.rows[row].isOutside);
    this.multiLabel = dataset.multiLabel;
    const documents = new Float64Array(dataset.labels.length);
    for (const row of this.rows) for (const label of dataset.labelIds[row]) documents[label]++;
    this.labels = dataset.labels.filter((_, label) => documents[label] > 0);
    this.labelDocuments = documents.filter((count) => count > 0);
    this.#indexOf = new Map(this.labels.map((label, index) => [label, index]));
    const positions = dataset.labels.map((label) => this.indexOf(label));
    this.#truth = dataset.labelIds.map((ids) => ids.map((label) => positions[label]));
  }

  /** -1 for a label that the task lacks. */
  indexOf(label: string): number {
    return this.#indexOf.get(label) ?? -1;
  }

  /** The logarithm of each label's smoothed share of the rows or, with many labels a document, of its odds. */
  logPriors(): number[] {
    const all = this.rows.length;
    return Array.from(this.labelDocuments, (own) => Math.log((own + 1) / (this.multiLabel ? all - own + 1 : all)));
  }

  /** A row's labels, as positions in `labels`. An outside row has none. */
  truthOf(row: number): readonly number[] {
    return this.#truth[row];
  }

  /** The labels that nobody judged for a row, as positions in `labels`. */
  unjudgedOf(row: number): readonly number[] {
    const { unjudged } = this.dataset.rows[row];
    return unjudged?.map((label) => this.indexOf(label)).filter((label) => label >= 0) ?? NONE;
  }
}
