import { locate } from '../../base/errors.js';
import type { Job, Runner } from '../../base/jobs.js';
import { printableJson } from '../../base/printable.js';
import type { ParsedRow } from '../../formats/pipeline/rows.js';
import type { Model } from '../../model/model.js';
import { columnsToKeep, costOf, receiveModel, type SentModel, sendModel } from '../../model/sharing.js';
import type { Write } from '../store/output-file.js';
import type { Files } from './files.js';

/** Explaining takes several times as long as predicting. */
const COST = { millisecondsPerMegabyte: 200 };

/** Turns rows into their explanations, a line of JSON each. */
function explainer(model: Model): Runner<readonly ParsedRow[], string, void> {
  function lineFor(row: ParsedRow): string {
    try {
      return `${printableJson({ id: row.id, ...model.explain(row) })}\n`;
    } catch (error) {
      throw locate(error, row);
    }
  }
  return { step: (rows) => rows.map(lineFor).join(''), finish() {} };
}

export const explainJob: Job<{ readonly model: SentModel }, readonly ParsedRow[], string, void> = {
  name: 'explain',
  start: async ({ model }) => explainer(await receiveModel(model)),
};

/** Writes an explanation for each row of the files, in their order. */
export async function explainFiles(model: Model, files: Files, write: Write): Promise<void> {
  const needs = { labels: 'unused', fields: model.usesFields, keep: columnsToKeep(model) } as const;
  const { blocks } = await files.begin(needs, model.columns);
  const job = { ...explainJob, start: () => explainer(model) };
  // The model is turned into bytes only if a worker starts.
  const setup = {
    get model() {
      return sendModel(model);
    },
  };
  await files.run(job, setup, blocks, needs, { cost: costOf(model) ?? COST, onOutput: write });
}
