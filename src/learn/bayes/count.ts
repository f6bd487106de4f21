import type { Controls } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { locate } from '../../base/errors.js';
import type { Job } from '../../base/jobs.js';
import { noteRespellings, respellings } from '../../base/relabelling/spellings.js';
import type { ColumnChoices, RowSource } from '../../base/source.js';
import { addCounts, renameLabels } from '../../counts/arithmetic.js';
import { Counter } from '../../counts/counter.js';
import type { Counts } from '../../counts/counts.js';
import { labelsToCount } from '../../model/updates.js';
import { createAnalyser } from '../../text/analyser.js';
import { type TextSettings, usesFields } from '../../text/options.js';
import { createVocabulary } from '../../text/vocabulary/vocabulary.js';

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

/** Counts the rows that one thread gets. Its memory follows the vocabulary, not the input. */
export const countJob: Job<CountSetup, readonly Row[], void, CountSummary> = {
  name: 'count',
  async start({ text, allowsManyLabels }) {
    const analyser = await createAnalyser(text);
    const vocabulary = createVocabulary(analyser);
    const counter = new Counter(vocabulary);
    let unlabelled = 0;
    return {
      takesFoldedText: analyser.takesFoldedText,
      step(rows) {
        for (const row of rows) {
          try {
            const labels = labelsToCount(row.labels, allowsManyLabels, row.unjudged);
            if (labels === undefined) unlabelled++;
            else counter.add(vocabulary.bagOf(row), labels);
          } catch (error) {
            throw locate(error, row);
          }
        }
      },
      finish: () => ({ counts: counter.finish(vocabulary.terms()), unlabelled }),
    };
  },
};

export function addSummaries(parts: readonly CountSummary[]): CountSummary {
  const unlabelled = parts.reduce((total, part) => total + part.unlabelled, 0);
  return { counts: addCounts(parts.map((part) => part.counts)), unlabelled };
}

export async function countSource(source: RowSource, setup: CountSetup, controls: Controls): Promise<CountSummary> {
  return addSummaries(
    await source.scan(countJob, setup, {
      ...controls,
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
