import type { Controls } from '../../base/controls.js';
import type { FoldedBlock, Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job, Runner } from '../../base/jobs.js';
import { noteRespellings, respellings } from '../../base/relabelling/spellings.js';
import type { ColumnChoices, RowSource } from '../../base/source.js';
import { addCounts, renameLabels } from '../../counts/arithmetic.js';
import { type CountedLabel, Counter } from '../../counts/counter.js';
import type { Counts } from '../../counts/counts.js';
import { labelsToCount } from '../../model/updates.js';
import { type Analyser, createAnalyser, takesFoldedText } from '../../text/analyser.js';
import { hasOnlyWords, type TextSettings, usesFields } from '../../text/options.js';
import {
  type BlockVocabulary,
  type GrowingVocabulary,
  growingVocabulary,
} from '../../text/vocabulary/block-vocabulary.js';
import { termCount } from '../../text/vocabulary/term-list.js';

export interface CountSetup {
  readonly text: TextSettings;
  /** False where a model has already fixed the task at one label a document. */
  readonly allowsManyLabels: boolean;
  /** Those of a model that is being updated. */
  readonly columns?: ColumnChoices;
}

export interface CountSummary {
  readonly counts: Counts;
  /** Rows that were passed over. */
  readonly unlabelled: number;
}

/** The kernel has tallies for every term under each label that it counts. It leaves later labels to `Counter`. */
const KERNEL_TALLIES = { most: 2 ** 23, fewestLabels: 2, mostLabels: 255 };

/** Counts the rows that one thread gets. Its memory follows the vocabulary, not the input. */
class CountRunner implements Runner<readonly Row[], void, CountSummary> {
  readonly takesFoldedText: boolean;
  readonly #vocabulary: GrowingVocabulary;
  readonly #counter: Counter;
  readonly #allowsManyLabels: boolean;
  #unlabelled = 0;

  constructor(analyser: Analyser, allowsManyLabels: boolean) {
    this.takesFoldedText = analyser.takesFoldedText;
    this.#vocabulary = growingVocabulary(analyser, (term, column, occurrences, documents) =>
      this.#counter.addCell(term, column, occurrences, documents),
    );
    this.#counter = new Counter(this.#vocabulary);
    this.#allowsManyLabels = allowsManyLabels;
  }

  step(rows: readonly Row[]): void {
    for (const row of rows) {
      try {
        const labels = labelsToCount(row.labels, this.#allowsManyLabels, row.unjudged);
        if (labels === undefined) this.#unlabelled++;
        else this.#counter.add(this.#vocabulary.bagOf(row), labels);
      } catch (error) {
        throw locate(error, row);
      }
    }
  }

  stepFolded(block: FoldedBlock): void {
    const { length, records } = block;
    const tallied = this.#talliedLabelsOf(block);
    const columnOf = Uint8Array.from(tallied, (label) => label?.column ?? 0);
    // Folded blocks are made only where the kernel runs.
    const digests = (this.#vocabulary as BlockVocabulary).tally(block, columnOf);
    const others: Row[] = [];
    for (let at = 0; at < length; at++) {
      const label = records[3 * at] < 0 ? undefined : tallied[records[3 * at]];
      const row = label === undefined ? block.rowAt(at) : undefined;
      if (label !== undefined) this.#counter.addDocument(label, digests[at]);
      else if (row !== undefined) others.push(row);
    }
    this.step(others);
  }

  finish(): CountSummary {
    return { counts: this.#counter.finish(this.#vocabulary.finish()), unlabelled: this.#unlabelled };
  }

  /** For each of a block's lists of labels, its one label, if the kernel is to count that. */
  #talliedLabelsOf({ labels }: FoldedBlock): (CountedLabel | undefined)[] {
    const { most, fewestLabels, mostLabels } = KERNEL_TALLIES;
    const lastColumn = Math.min(mostLabels, Math.max(fewestLabels, most / termCount(this.#vocabulary.terms())));
    return labels.map((list) => {
      const isTallied = list?.length === 1 && this.#counter.columnOf(list[0]) <= lastColumn;
      return isTallied ? this.#counter.labelOf(list[0]) : undefined;
    });
  }
}

export const countJob: Job<CountSetup, readonly Row[], void, CountSummary> = {
  name: 'count',
  start: async ({ text, allowsManyLabels }) => new CountRunner(await createAnalyser(text), allowsManyLabels),
};

export function addSummaries(parts: readonly CountSummary[]): CountSummary {
  const unlabelled = parts.reduce((total, part) => total + part.unlabelled, 0);
  return { counts: addCounts(parts.map((part) => part.counts)), unlabelled };
}

export async function countSource(source: RowSource, setup: CountSetup, controls: Controls): Promise<CountSummary> {
  return addSummaries(
    await source.scan(countJob, setup, {
      ...controls,
      cost: { isLight: takesFoldedText(setup.text) && hasOnlyWords(setup.text) },
      labels: true,
      columns: setup.columns,
      fields: usesFields(setup.text),
    }),
  );
}

/** The counts with each label in its commonest spelling. Doing this here costs the rows nothing. */
export function withOneSpelling(counts: Counts, { exactLabels }: ColumnChoices, controls: Controls): Counts {
  if (exactLabels) return counts;
  const changes = respellings(counts.labels, counts.labelDocuments);
  noteRespellings(changes, controls);
  return renameLabels(counts, changes);
}
