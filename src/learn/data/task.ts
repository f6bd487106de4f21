import type { Dataset, LabelledRow } from './dataset.js';
import { labellingOf } from './dataset.js';

/** Some rows of a dataset, and the labels that occur among them. Rows keep their numbers in the dataset. */
export class Task {
  readonly dataset: Dataset;
  readonly rows: Uint32Array;
  readonly labels: readonly string[];
  readonly labelDocuments: Float64Array;
  readonly multiLabel: boolean;
  readonly #indexOf: ReadonlyMap<string, number>;

  constructor(dataset: Dataset, rows: Uint32Array) {
    this.dataset = dataset;
    this.rows = rows;
    this.multiLabel = dataset.multiLabel;
    ({ labels: this.labels, labelDocuments: this.labelDocuments } = labellingOf(this.examples()));
    this.#indexOf = new Map(this.labels.map((label, index) => [label, index]));
  }

  examples(): LabelledRow[] {
    return Array.from(this.rows, (row) => this.dataset.rows[row]);
  }

  indexOf(label: string): number {
    return this.#indexOf.get(label) as number;
  }

  /** A row's labels, as positions in `labels`. */
  truthOf(row: number): number[] {
    return this.dataset.rows[row].labels.map((label) => this.indexOf(label));
  }
}
