// Training that learns from a pile of unlabelled rows: from label names alone, or to distill a plain model.

import { type Controls, inform, warn } from '../../base/controls.js';
import type { Row } from '../../base/documents.js';
import { BagwiseError } from '../../base/errors.js';
import { byCodePoint } from '../../base/labels.js';
import { counted, grouped, listed } from '../../base/phrases.js';
import { speltAs } from '../../base/relabelling/spellings.js';
import { option } from '../../base/remedies.js';
import type { Encoder } from '../../encoder/encoder.js';
import { encoderFor } from '../../encoder/lookup.js';
import { HeadComponent } from '../../model/components/head.js';
import { LinearComponent } from '../../model/components/linear.js';
import { Model } from '../../model/model.js';
import { UNCALIBRATED } from '../../model/policy.js';
import { createAnalyser } from '../../text/analyser.js';
import { fromColumns } from '../../weights/columns.js';
import { checkRows } from '../data/checks.js';
import { datasetOf, type RowOrigin } from '../data/dataset.js';
import { meaningsOf } from '../data/label-names.js';
import { shuffle } from '../folds/random.js';
import { type Recipe, textSettingsOf } from '../recipe.js';
import { type Trained, Trainer } from '../trainer.js';
import { distill, distillUnlabelled } from './distill.js';
import { headFromNames } from './names-only.js';
import { namesLabels } from './options.js';
import { checkDescriptions, vectorsOf } from './vectors.js';

/** More texts add little to a head, and each takes time to encode. A plain model goes on gaining for longer. */
const MOST_ROWS = { names: 20_000, distill: 200_000 };
/** The score of every label on every text of the pile is held in memory. */
const MOST_SCORES = 2e7;

/** The distinct texts of the pile that have no label elsewhere, or a sample of them. */
function pileOf(rows: readonly Row[], most: number, seed: number, controls: Controls): Row[] {
  const byText = new Map(rows.map((row) => [row.text, row]));
  for (const { text, labels } of rows) if (labels !== undefined || text.trim() === '') byText.delete(text);
  const pile = [...byText.values()];
  if (pile.length <= most) return pile;
  inform(controls, `Learning from a sample of ${grouped(most)} of the ${counted(pile.length, 'unlabelled text')}.`);
  return shuffle(pile, seed).slice(0, most);
}

/** A pile may have a column that only looks like labels, such as a channel. It shows by having none of the named ones. */
function withoutStrayLabels(
  rows: readonly Row[],
  { labels, encoder }: Recipe,
  { columns }: RowOrigin,
  controls: Controls,
): readonly Row[] {
  const found = new Set(rows.flatMap((row) => row.labels ?? []));
  if (labels === undefined || encoder === undefined || columns.labelColumn !== undefined || found.size === 0)
    return rows;
  if (speltAs([...found], labels).some((label) => found.has(label))) return rows;
  inform(
    controls,
    `The data has ${listed([...found])}, but none of ${option('labels')}, so every row counts as unlabelled.`,
  );
  return rows.map((row) => ({ ...row, labels: undefined }));
}

/** The labels of training without labelled rows, after refusing what such training cannot do. */
function labelsToName(recipe: Recipe, controls: Controls): readonly string[] {
  const { labels = [], describe, multiLabel } = recipe;
  const refusal = (problem: string): BagwiseError => new BagwiseError('bad-option', `no row has a label, ${problem}`);
  if (labels.length < 2)
    throw refusal(`so ${option('labels')} must name at least two. Or name the column with ${option('labelColumn')}.`);
  if (multiLabel)
    throw refusal(
      `and names alone can give only one label a text. Label some rows, or leave out ${option('multiLabel')}.`,
    );
  const target = (['precision', 'recall', 'minFamiliarity', 'outside'] as const).find(
    (name) => recipe[name] !== undefined,
  );
  if (target !== undefined) {
    throw refusal(
      `so nothing can measure ${option(target)}. Train without it, and then give it to \`bagwise calibrate\` with a labelled sample.`,
    );
  }
  checkDescriptions(labels, describe);
  const meanings = meaningsOf(labels, describe);
  const meaningless = labels.filter((_, label) => meanings[label] === undefined);
  if (meaningless.length === 0) return labels;
  const problem = `${listed(meaningless)} would mean little to an encoder. Add ${option('describe', `${meaningless[0]}=what it means`)}.`;
  // One short name among many, such as a tax form's, may well be known.
  if (2 * meaningless.length > labels.length) throw refusal(`and ${problem}`);
  warn(controls, problem);
  return labels;
}

/** Every model has a table of terms. This one is empty, so the head decides alone. */
function withoutTerms(labels: number): LinearComponent {
  return new LinearComponent({
    terms: { bytes: new Uint8Array(), starts: new Uint32Array(1) },
    documents: 1,
    termDocuments: new Uint32Array(),
    blockLengths: [0, 0, 1],
    bias: new Float64Array(labels),
    perLabel: new Float64Array(labels),
    sparse: fromColumns([], 0),
    step: 1,
  });
}

async function trainFromNames(
  pile: readonly Row[],
  labels: readonly string[],
  encoder: Encoder,
  recipe: Recipe,
  { columns, executor }: RowOrigin,
  controls: Controls,
): Promise<Model> {
  const analyser = await createAnalyser(await textSettingsOf(recipe));
  const meanings = meaningsOf(labels, recipe.describe).map((meaning, label) => meaning ?? labels[label]);
  const table = await vectorsOf(encoder, analyser, pile, meanings, executor, controls);
  controls.onProgress?.({ stage: 'fitting the head', done: 0 });
  const head = HeadComponent.of(headFromNames(table, pile.length, labels.length), 1, encoder);
  const none = labels.map(() => 0);
  const final = {
    policy: UNCALIBRATED,
    trainedOn: { documents: pile.length, labelDocuments: none, labelTokens: none },
  };
  const learned = {
    method: 'auto',
    labels,
    multiLabel: false,
    components: [withoutTerms(labels.length), head],
  } as const;
  return new Model({ ...learned, text: analyser.settings, reading: { columns }, final }, analyser);
}

async function trainWithoutLabels(
  rows: readonly Row[],
  encoder: Encoder,
  recipe: Recipe,
  source: RowOrigin,
  controls: Controls,
): Promise<Trained> {
  const described = [...new Set(recipe.describe?.map((entry) => entry.split('=')[0]))].sort(byCodePoint);
  const labels = labelsToName({ ...recipe, labels: recipe.labels ?? described }, controls);
  const most = Math.min(MOST_ROWS.names, Math.floor(MOST_SCORES / labels.length));
  const pile = pileOf(rows, recipe.distill ? MOST_ROWS.distill : most, recipe.seed, controls);
  if (pile.length < 2)
    throw new BagwiseError('too-little-data', 'learning from names needs a pile of unlabelled texts. Add more.');
  const sample = pile.length > most ? shuffle([...pile], recipe.seed).slice(0, most) : pile;
  const teacher = await trainFromNames(sample, labels, encoder, recipe, source, controls);
  warn(
    controls,
    'no row has a label, so the model has no estimate, and its confidence is not calibrated. ' +
      'Label a random sample of the texts, and run `bagwise calibrate` on it.',
  );
  return {
    model: recipe.distill ? await distillUnlabelled(teacher, pile, recipe, source.executor, controls) : teacher,
  };
}

/** Trains with an encoder or with given vectors, where the rows without labels may have a use. */
export async function trainWithPile(
  all: readonly Row[],
  given: Recipe,
  source: RowOrigin,
  controls: Controls,
  onLabels?: (labels: readonly string[]) => void,
): Promise<Trained> {
  const found = given.encoder === undefined ? undefined : await encoderFor(given.encoder, controls);
  const encoder = given.distill ? found?.remembering() : found;
  const recipe = { ...given, encoder };
  const rows = withoutStrayLabels(all, recipe, source, controls);
  const labelled = rows.filter(({ labels }) => labels !== undefined).length;

  if (labelled === 0 && encoder !== undefined && namesLabels(recipe))
    return trainWithoutLabels(rows, encoder, recipe, source, controls);

  checkRows(labelled, recipe.distill && labelled > 0 ? 0 : rows.length - labelled, controls);
  const dataset = datasetOf(rows, recipe, source, controls);
  onLabels?.(dataset.labels);
  if (!recipe.distill) return new Trainer(dataset, controls).train(recipe);
  const pile = pileOf(rows, MOST_ROWS.distill, recipe.seed, controls);
  if (pile.length > 0) return distill(dataset, pile, recipe, controls);
  const remedy = 'Add unlabelled texts: rows with an empty label, or a second file without labels.';
  throw new BagwiseError(
    'too-little-data',
    `${option('distill')} learns from rows without labels, and there are none. ${remedy}`,
  );
}
