import { CONTROLS, type Controls, inform } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError, locate } from '../../base/errors.js';
import { type Given, parseOptions, pickOptions, refuseUnknown } from '../../base/options.js';
import { counted, listed, quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { type Examples, toSource } from '../../base/source.js';
import { Classifier, linkOf } from '../../model/classifier.js';
import { Model } from '../../model/model.js';
import { hasSeen } from '../../model/seen.js';
import { columnsToKeep } from '../../model/sharing.js';
import { type LabelledRow, readRows } from '../data/dataset.js';
import { checkRoleColumns, rolesOf } from '../data/row-roles.js';
import { findGroups } from '../folds/groups.js';
import { REMEMBERED_OPTIONS, ROW_OPTIONS, TARGET_OPTIONS, type Targets } from '../options.js';
import { changedOptions, type Recipe, toRecipe } from '../recipe.js';
import { tellOfTargets } from '../thresholds/notes.js';
import { type Assessment, assess, summaryOf } from './assessment.js';
import { COUNT_LENGTH_POWERS } from './calibration.js';
import { fitPolicy } from './policy.js';
import { type Sample, type SampleRow, validRows } from './sample.js';

const { groupColumn, learnOnlyColumn } = ROW_OPTIONS;
export const CALIBRATE_OPTIONS = { ...TARGET_OPTIONS, groupColumn, learnOnlyColumn } as const;

export interface CalibrateOptions extends Given<typeof CALIBRATE_OPTIONS>, Controls {}

const FEWEST_ROWS = 10;
/** With fewer valid rows, the familiarity that training measured on all its rows is the better one. */
const ROWS_FOR_FAMILIARITY = 200;
/** Names the rows whose labels the model lacks, where no option names such a label. */
const UNKNOWN_LABELS = '(unknown labels)';

/** The targets that are given or, without any, those that the model has, so that calibrating drops no promise. */
function targetsFor(model: Model, options: CalibrateOptions): Targets {
  const { precision, recall, ...others } = pickOptions(TARGET_OPTIONS, model.data.final?.trainedWith ?? {});
  const given = pickOptions(TARGET_OPTIONS, options);
  const keepsTargets = (given.precision ?? given.recall) === undefined;
  return parseOptions(TARGET_OPTIONS, { ...others, ...(keepsTargets && { precision, recall }), ...given });
}

/** The rows that say something of live traffic: those that training did not have, and that nobody picked for being hard. */
function freshRows(model: Model, all: readonly Row[], recipe: Recipe, controls: Controls): LabelledRow[] {
  checkRoleColumns(all, recipe, controls);
  const unseen = all.filter((row) => !hasSeen(model, row));
  const rows = unseen
    .map((row) => ({ ...(row as LabelledRow), ...rolesOf(row, recipe) }))
    .filter(({ learnOnly }) => !learnOnly);
  if (unseen.length < all.length)
    inform(controls, `Left out ${counted(all.length - unseen.length, 'row')} that the model was trained on.`);
  if (rows.length < unseen.length)
    inform(controls, `Left out ${counted(unseen.length - rows.length, 'row')} for learning only.`);
  return rows;
}

/** The label for "none of these": the one that was named, or else the sample's only label that the model lacks. */
function outsideLabelOf(
  model: Model,
  rows: readonly LabelledRow[],
  named: string | undefined,
  controls: Controls,
): string | undefined {
  const known = new Set(model.labels);
  if (named !== undefined && known.has(named)) {
    const problem = `the model has learned ${quoted(named)} as a label.`;
    throw new BagwiseError(
      'mismatch',
      `${problem} Leave out ${option('outside')}, or train again with ${option('outside', named)}.`,
    );
  }
  const lacking = [...new Set(rows.flatMap(({ labels }) => labels))].filter((label) => !known.has(label));
  const others = lacking.filter((label) => label !== named);
  if (others.length === 0) return named;
  if (lacking.length === 1 && !model.multiLabel) {
    inform(
      controls,
      `The model lacks ${quoted(lacking[0])}, so it is taken as ${option('outside', lacking[0])}: any answer to such a row is wrong.`,
    );
    return lacking[0];
  }
  inform(controls, `The model lacks ${listed(others)}, so any answer in their place counts as wrong.`);
  return named;
}

/** Marks the rows that the model cannot answer rightly: those of the `outside` label, and of labels that it lacks. */
function withOutside(model: Model, rows: readonly LabelledRow[], outside: string | undefined): LabelledRow[] {
  const known = new Set(model.labels);
  return rows.map((row) => {
    const labels = row.labels.filter((label) => known.has(label));
    const isOutside = labels.length === 0 && (row.labels.length > 0 || !model.multiLabel);
    return { ...row, isOutside, labels: isOutside ? [outside ?? UNKNOWN_LABELS] : labels };
  });
}

function sampleOf(model: Model, rows: readonly LabelledRow[]): Sample {
  const { labels } = model;
  const classifier = new Classifier(model.data, model.classifier.analyser, { forPolicy: true });
  const { groupOf } = findGroups(rows);
  const indexOf = new Map(labels.map((label, at) => [label, at]));
  const positionsOf = (names: readonly string[] = []): number[] => names.flatMap((name) => indexOf.get(name) ?? []);
  for (const scorer of classifier.scorers) scorer.expect?.(rows);
  const scored = rows.map((source, row): SampleRow => {
    try {
      if (!model.multiLabel && source.labels.length > 1) {
        throw new BagwiseError(
          'mismatch',
          `this row has the labels ${listed(source.labels)}, but the model gives one a document. Keep one.`,
        );
      }
      const found = classifier.score(source);
      const known = { truth: positionsOf(source.labels), unjudged: positionsOf(source.unjudged) };
      return { ...found, scores: found.scores.slice(), source, ...known, group: groupOf[row] };
    } catch (error) {
      throw locate(error, source);
    }
  });
  return { labels, link: linkOf(model.data, true), rows: scored, origin: 'sample' };
}

/** @internal `calibrate`, with all that it measured. */
export async function calibrateAndAssess(
  model: Model,
  examples: Examples,
  options: CalibrateOptions,
): Promise<{ model: Model; assessment: Assessment }> {
  if (!(model instanceof Model)) throw new BagwiseError('bad-option', 'calibrate takes a model, and then examples.');
  refuseUnknown(options, CALIBRATE_OPTIONS, CONTROLS);
  const { onNote, onProgress, signal } = options;
  const controls = { onNote, onProgress, signal };
  const { data, classifier, labels, trainedOn, columns } = model;
  const asked = targetsFor(model, options);
  const recipe = toRecipe({ ...options, fields: data.text.fields, rules: data.text.rules });
  const all = await readRows(toSource(examples, options), recipe, controls, { columns, keep: columnsToKeep(model) });
  const fresh = freshRows(model, all, recipe, controls);
  const targets = { ...asked, outside: outsideLabelOf(model, fresh, asked.outside, controls) };
  const sample = sampleOf(model, withOutside(model, fresh, targets.outside));
  const valid = validRows(sample).length;
  if (valid < FEWEST_ROWS) {
    const problem = `calibrating needs at least ${FEWEST_ROWS} new rows with the model's labels, and there are ${valid}.`;
    throw new BagwiseError(
      'too-little-data',
      `${problem} Label a random sample of live traffic; a few hundred rows do well.`,
    );
  }
  const { calibration, parents, typicalities } = data.final?.policy ?? {};
  const basis = {
    lengthPowers: data.components[0].kind === 'counts' ? COUNT_LENGTH_POWERS : [0],
    shifts: calibration?.shifts,
    hasOnlyTerms: data.components.length === 1,
    parents,
    typicalities: valid < ROWS_FOR_FAMILIARITY ? typicalities : undefined,
  };
  const policy = fitPolicy(sample, basis, targets);
  const method = `Estimated on a sample of ${counted(sample.rows.length, 'row')}. Only the calibration and thresholds saw them.`;
  const assessment = assess(sample, { ...policy, outside: targets.outside ?? UNKNOWN_LABELS }, method);
  tellOfTargets(sample, targets, policy, assessment, controls);
  const trainedWith = changedOptions(REMEMBERED_OPTIONS, { ...data.final?.trainedWith, ...targets });
  const final = { ...data.final, policy, ...summaryOf(assessment, labels), trainedOn, trainedWith, hasSample: true };
  return { model: new Model({ ...data, final }, classifier.analyser), assessment };
}

/**
 * Fits a model's calibration and thresholds afresh on labelled texts, such as a random sample of live traffic. It
 * returns a new, final model with the same weights.
 *
 * @example
 * const live = await calibrate(model, sample, { precision: 0.9, outside: 'other' });
 */
export async function calibrate(model: Model, examples: Examples, options: CalibrateOptions = {}): Promise<Model> {
  return (await calibrateAndAssess(model, examples, options)).model;
}
