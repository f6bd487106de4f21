import { type Controls, inform, warn } from '../../base/controls.js';
import { labelsIn } from '../../base/kinds.js';
import { counted, listed } from '../../base/phrases.js';
import { type ColumnChoices, type RowSource, withLabelRules } from '../../base/source.js';
import { keepLabels } from '../../counts/arithmetic.js';
import { learnedFromCounts } from '../../model/components/counts.js';
import type { Model } from '../../model/model.js';
import { OpenModel } from '../../model/open-model.js';
import { openPart } from '../../model/updates.js';
import { createAnalyser } from '../../text/analyser.js';
import type { TextSettings } from '../../text/options.js';
import { checkLabels, checkRows, checkTerms, labelFilter } from '../data/checks.js';
import { checkVocabulary, countSettingsOf, type Recipe, textSettingsOf } from '../recipe.js';
import { type CountSummary, countSource, withOneSpelling } from './count.js';

/** The open model of everything that was counted, on this machine or on a cluster. */
export async function modelFromCounts(
  { counts, unlabelled }: CountSummary,
  { recipe, text, columns }: { recipe: Recipe; text: TextSettings; columns: ColumnChoices },
  controls: Controls,
): Promise<Model> {
  const all = withOneSpelling(counts, columns, controls);
  checkRows(all.documents, unlabelled, controls);
  const multiLabel = all.multiLabel || recipe.multiLabel;
  checkVocabulary(recipe, multiLabel);
  const kept = keepLabels({ ...all, multiLabel }, labelFilter(all.labels, recipe, controls));
  checkLabels(kept, true, controls);
  checkTerms(kept, recipe, controls);
  const learned = learnedFromCounts(kept, countSettingsOf(recipe));
  const reading = { columns, labels: labelsIn(recipe.given.labels, all.labels) };
  return new OpenModel({ text, reading, ...learned }, await createAnalyser(text));
}

/** Trains in one pass, and keeps no row. */
export async function trainOpen(given: RowSource, recipe: Recipe, controls: Controls): Promise<Model> {
  const source = withLabelRules(given, recipe);
  const text = await textSettingsOf(recipe);
  const summary = await countSource(source, { text, allowsManyLabels: true }, controls);
  return modelFromCounts(summary, { recipe, text, columns: source.columns }, controls);
}

/** Adds rows to an open model or, with `sign` -1, takes them out: all of them, or if that fails, none. */
export async function updateFrom(model: Model, source: RowSource, sign: 1 | -1, controls: Controls): Promise<void> {
  const before = openPart(model.data).counts;
  const { multiLabel } = before;
  const { counts, unlabelled } = await countSource(
    source,
    { text: model.data.text, allowsManyLabels: multiLabel, columns: model.columns },
    controls,
  );
  checkRows(counts.documents, unlabelled, controls);
  (model as OpenModel).update(counts, sign);
  const { documents, labels } = openPart(model.data).counts;
  const change = counted(Math.abs(documents - before.documents), 'document');
  inform(controls, `${sign === 1 ? 'Learned' : 'Unlearned'} ${change}.`);
  const known = new Set(before.labels);
  const added = labels.filter((label) => !known.has(label));
  if (added.length === 0) return;
  warn(
    controls,
    `the model has ${counted(added.length, 'new label')}: ${listed(added)}. If that is a slip, unlearn it.`,
  );
}
